//! Positions of sixteen boards side by side, two lanes each, and the slide tables that tilt them.
//!
//! ```text
//!              even lane     odd lane
//! position     bb rrrrrr     BB llllll     board BBbb, red's inner cell and blue's
//! entry        bb cccccc     000000 BB     where a slide table has a marble's cell
//! ends         0d cccccc     0d cccccc     where it stops backward and forward, and if it drops
//! ```

use crate::engine::lanes::lines::{Flight, IN_ROW};
use crate::simd::{Block, LANES, Simd, Vector, block};

pub type Pair = [u8; 2];
/// The pairs in a block.
pub const PAIRS: usize = LANES / 2;
pub const BOARDS: usize = 16;

const CELLS: usize = 64;
const CELL: u8 = CELLS as u8 - 1;
const DROPS: u8 = 0x40;
const IS_ODD: Block = block!(|lane| lane % 2 * 0xFF);
/// By axis, how far apart neighbouring cells are.
const STEPS: [u8; 2] = [8, 1];

/// By axis, the [spot](crate::engine::lanes::lines) of each cell.
static SPOTS: [[Block; CELLS / LANES]; 2] = {
    let (mut spots, mut cell) = ([[[0; _]; _]; _], 0);
    while cell < CELLS {
        let (row, column) = (cell as u8 / 8, cell as u8 % 8);
        spots[0][cell / LANES][cell % LANES] = row << 4 | column;
        spots[1][cell / LANES][cell % LANES] = column << 4 | IN_ROW | row;
        cell += 1;
    }
    spots
};

/// For each axis, a table from the entry of a cell to the ends of a marble that starts there alone.
/// The tables are so large that no index needs a check.
pub struct Slides([Box<[Pair; 1 << 16]>; 2]);

impl Slides {
    pub fn new() -> Slides {
        Slides([zeros(), zeros()])
    }

    /// Fills in a board of the flight, for one axis.
    #[inline(always)]
    pub fn fill<S: Simd, const AXIS: usize>(
        &mut self,
        simd: S,
        flight: &Flight,
        board: usize,
        hole: u8,
    ) {
        let lines = flight.lines(simd, |_| board);
        let along = simd.repeat(block!(|offset| offset % 8 * STEPS[AXIS]));
        let across = simd.repeat(block!(|line| line % 8 * STEPS[1 - AXIS]));
        let mut ends = [[0; CELLS]; 2];
        for first in simd.vectors(CELLS / LANES) {
            let spots = simd.load(&SPOTS[AXIS][first..]);
            let stops = lines.stops(spots);
            for (ends, stop) in ends.iter_mut().zip([stops.backward, stops.forward]) {
                let cell = along.shuffle(stop) + across.shuffle(spots);
                let drops = cell.equals(simd.splat(hole)) & simd.splat(DROPS);
                (cell | drops).store(&mut ends.as_chunks_mut().0[first..]);
            }
        }
        for (cell, entry) in self.0[AXIS][board * CELLS..][..CELLS].iter_mut().enumerate() {
            *entry = [ends[0][cell], ends[1][cell]];
        }
    }

    /// Looks up each entry in the table of an axis, and puts its ends where it stood.
    #[inline(always)]
    pub fn replace_by_ends(&self, axis: usize, entries: [&mut Block; 2]) {
        let table = &*self.0[axis];
        for block in entries {
            // On AMD's cores, a load that follows a store to the pair beside it has to wait.
            let entries = *block;
            for (ends, &entry) in block.as_chunks_mut().0.iter_mut().zip(entries.as_chunks().0) {
                *ends = table[index(entry)];
            }
        }
    }

    /// Ends a board's search: from now on every tilt loses.
    #[inline(always)]
    pub fn close(&mut self, board: usize) {
        self.0.iter_mut().for_each(|table| table[board * CELLS..][..CELLS].fill([DROPS; 2]));
    }
}

/// An array of zeros on the heap, of which the pages that are never touched cost nothing.
pub fn zeros<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("it has that length")
}

#[inline(always)]
pub fn index(pair: Pair) -> usize {
    u16::from_le_bytes(pair).into()
}

#[inline(always)]
pub fn position(board: usize, red: u8, blue: u8) -> Pair {
    [(board as u8) << 6 | red, (board as u8) >> 2 << 6 | blue]
}

#[inline(always)]
pub fn board([red, blue]: Pair) -> usize {
    usize::from(blue >> 6 << 2 | red >> 6)
}

/// Where the slide tables have red's cell, and where they have blue's.
#[inline(always)]
pub fn entries<S: Simd>(simd: S, positions: S::Vector) -> [S::Vector; 2] {
    let (is_odd, cell) = (simd.repeat(IS_ODD), simd.splat(CELL));
    let high = simd.repeat(block!(|nibble| nibble >> 2)).shuffle(positions.high_nibbles());
    let blue = swapped(simd, positions) & cell | positions.without(cell);
    [is_odd.select(high, positions), is_odd.select(high, blue)]
}

/// The positions after a tilt backward and after one forward, and a mask of the lanes that win. A
/// tilt that drops a marble leaves its position as it was, and so among those that were seen.
#[inline(always)]
pub fn tilted<S: Simd>(
    simd: S,
    axis: usize,
    positions: S::Vector,
    [red, blue]: [S::Vector; 2],
) -> ([S::Vector; 2], S::Vector) {
    let (is_odd, cell) = (simd.repeat(IS_ODD), simd.splat(CELL));
    let (cells, board) = (positions & cell, positions.without(cell));
    let (red_drops, blue_drops) = (red.greater_than(cell), blue.greater_than(cell));
    // Of marbles that meet, the one behind steps back: backward the higher, and forward the lower.
    let steps = is_odd.select(simd.splat(STEPS[axis].wrapping_neg()), simd.splat(STEPS[axis]));
    let step = red.equals(blue) & steps;
    let red_is_behind = cells.greater_than(swapped(simd, cells));
    let (red, blue) = (red + (step & red_is_behind), blue + step.without(red_is_behind));
    let is_over = red_drops | blue_drops;
    let red = is_over.select(cells.shuffle(simd.repeat(block!(|lane| lane & !1))), red);
    let blue = is_over.select(cells.shuffle(simd.repeat(block!(|lane| lane | 1))), blue);
    let backward = is_odd.select(swapped(simd, blue), red);
    let forward = is_odd.select(blue, swapped(simd, red));
    ([backward | board, forward | board], red_drops.without(blue_drops))
}

#[inline(always)]
fn swapped<S: Simd>(simd: S, pairs: S::Vector) -> S::Vector {
    pairs.shuffle(simd.repeat(block!(|lane| lane ^ 1)))
}
