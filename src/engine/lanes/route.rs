//! Sequences of tilts as numbers, which sort as their letters do.

use super::{MAX_TILTS, OPENING_TILTS};
use crate::puzzle::Tilt;

/// The first tilt's rank in the alphabet, and for each further one whether it is the *late* one of
/// its axis, `U` or `R`:
///
/// ```text
/// bit      10 9   8   7   6   5   4   3   2   1   0
/// tilt       1    2   3   4   5   6   7   8   9   10
///           0 1   1   0   0   ...                        L, U, L, D
///          |-- opening -|  |-------- later ---------|
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route(pub u16);

const ROUTES: usize = 2 << MAX_TILTS;

/// The tilts of each route, whatever its length.
static SPELLINGS: [[Tilt; MAX_TILTS]; ROUTES] = {
    let (mut table, mut entry) = ([[Tilt::Down; _]; _], 0);
    while entry < ROUTES * MAX_TILTS {
        let (route, tilt) = (entry / MAX_TILTS, entry % MAX_TILTS);
        table[route][tilt] = Route(route as u16).tilt(tilt);
        entry += 1;
    }
    table
};

impl Route {
    /// Worse than any solution.
    pub const NONE: Route = Route(u16::MAX);

    /// `opening` is the lane that played the first three tilts, and `later` has the bits of the
    /// others.
    #[inline(always)]
    pub const fn new(opening: u8, later: u8) -> Route {
        Route((opening as u16) << (MAX_TILTS - OPENING_TILTS) | later as u16)
    }

    /// The bit for a tilt after the opening, counted from 1.
    pub const fn later_bit(tilt: usize) -> u8 {
        1 << (MAX_TILTS - tilt)
    }

    /// The tilt at an index, which counts from 0.
    pub const fn tilt(self, index: usize) -> Tilt {
        let bits = self.0 as usize >> (MAX_TILTS - 1 - index);
        if index == 0 {
            Tilt::ALL[bits]
        } else {
            self.tilt(index - 1).axis().other().tilts()[bits % 2]
        }
    }

    /// All ten tilts of the route. Only as many as the board's answer are its solution.
    #[inline(always)]
    pub fn spelling(self) -> [Tilt; MAX_TILTS] {
        SPELLINGS[usize::from(self.0) % ROUTES]
    }
}
