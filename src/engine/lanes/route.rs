//! Solutions as 16-bit numbers, in which the best is the least.

use std::hint::select_unpredictable;

use super::MAX_TILTS;
use crate::puzzle::{Axis, Tilt};

/// From the top: the number of tilts, the first tilt's place in the alphabet (two bits), and for
/// each of nine further tilts whether it goes forward.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route(u16);

const TILT_BITS: usize = MAX_TILTS + 1;
const LATER_TILTS: usize = MAX_TILTS - 1;

/// The tilts of each route, whatever its length.
static SPELLINGS: [[Tilt; MAX_TILTS]; 1 << TILT_BITS] = {
    let (mut table, mut entry) = ([[Tilt::Down; _]; _], 0);
    while entry < MAX_TILTS << TILT_BITS {
        let (bits, tilt) = (entry / MAX_TILTS, entry % MAX_TILTS);
        table[bits][tilt] = match tilt {
            0 => Tilt::ALL[bits >> LATER_TILTS],
            _ => table[bits][tilt - 1].axis().other().tilts()[bits >> (LATER_TILTS - tilt) & 1],
        };
        entry += 1;
    }
    table
};

/// For each tilt of the opening, `0xFF` in the lanes that go forward.
pub const fn opening_directions(lanes: usize) -> [[u8; 64]; 5] {
    let (mut table, mut entry) = ([[0; 64]; 5], 0);
    while entry < opening_tilts(lanes) * lanes {
        let (tilt, lane) = (entry / lanes, entry % lanes);
        table[tilt][lane] = if lane & lanes >> (tilt + 2) == 0 { 0 } else { 0xFF };
        entry += 1;
    }
    table
}

/// How many tilts it takes for the sequences to fill a vector.
pub const fn opening_tilts(lanes: usize) -> usize {
    lanes.ilog2() as usize - 1
}

/// The axis of the first half's `tilt`th tilt, counted from 1.
pub const fn first_half_axis(tilt: usize) -> Axis {
    if tilt % 2 == 1 { Axis::Vertical } else { Axis::Horizontal }
}

impl Route {
    /// Worse than any solution. Its number of tilts is 0 in the four bits that count.
    pub const NONE: Route = Route(0x8000);

    /// A solution of which only the length is wanted, or [`Route::NONE`].
    #[inline(always)]
    pub fn of_length(won: bool, tilts: usize) -> Route {
        select_unpredictable(won, Route((tilts << TILT_BITS) as u16), Route::NONE)
    }

    /// The first in the alphabet among the winning lanes of a node, or [`Route::NONE`].
    #[inline(always)]
    pub fn first_of(winners: u64, lanes: usize, path: usize, tilts: usize) -> Route {
        // The quarters of a vector start with D, U, L and R: move U to the end.
        let quarter = lanes / 4;
        let first_quarter = (1 << quarter) - 1;
        let (down, up) = (winners & first_quarter, winners >> quarter & first_quarter);
        let sorted = down | winners >> (2 * quarter) << quarter | up << (3 * quarter);
        let opening =
            (sorted.trailing_zeros() as usize % lanes) << (MAX_TILTS - opening_tilts(lanes));
        let branches = (path as u16).reverse_bits() >> (16 - (MAX_TILTS - opening_tilts(lanes)));
        let route = Route((tilts << TILT_BITS | opening) as u16 | branches);
        select_unpredictable(winners != 0, route, Route::NONE)
    }

    /// The number of tilts, or 0 for [`Route::NONE`].
    #[inline(always)]
    pub fn length(self) -> u16 {
        self.0 >> TILT_BITS & 0xF
    }

    /// The tilts, and others behind them.
    #[inline(always)]
    pub fn spelling(self) -> &'static [Tilt; MAX_TILTS] {
        &SPELLINGS[usize::from(self.0) % SPELLINGS.len()]
    }
}
