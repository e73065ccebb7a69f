//! From which cells red could reach the hole in a given number of tilts, at best.
//!
//! Imagine that blue never drops and is always where it helps. A tilt then takes red to an end of
//! its run of open cells, or to the cell before that end. Red can do no better in the real game,
//! so a position whose red marble is outside these sets cannot be won in time.
//!
//! The sets grow backwards from the hole as inner masks. Each step is the same few shifts for
//! every board, in loops that the compiler turns into vector code.

use super::BATCH;
use crate::puzzle::Axis;
use crate::puzzle::inner::{LAST_COLUMN, transpose};

/// The most tilts that can be left after the opening.
const MOST_TILTS_LEFT: usize = 6;
/// Boards are worked on in groups that fill whole vectors.
const GROUP: usize = 8;

pub struct Reach {
    open: [u64; BATCH],
    hole: [u64; BATCH],
    /// By tilts left, axis of the first of them, and board: the cells, a byte for each line.
    cells: [[[u64; BATCH]; 2]; MOST_TILTS_LEFT + 1],
}

impl Reach {
    pub fn new() -> Reach {
        Reach { open: [0; _], hole: [0; _], cells: [[[0; _]; _]; _] }
    }

    #[inline(always)]
    pub fn set_board(&mut self, board: usize, open: u64, hole: u8) {
        (self.open[board], self.hole[board]) = (open, 1 << hole);
    }

    /// Works out the sets of the first `boards` boards, for up to `tilts_left` tilts.
    #[inline(always)]
    pub fn compute(&mut self, boards: usize, tilts_left: usize) {
        let boards = boards.next_multiple_of(GROUP).min(BATCH);
        // The targets of the next horizontal and vertical tilt.
        let (mut across, mut along) = (self.hole, self.hole);
        for [vertical, horizontal] in &mut self.cells[1..=tilts_left] {
            for board in 0..boards {
                let (open, hole) = (self.open[board], self.hole[board]);
                let rows = Runs::<1>::new(open & open >> 1 & !LAST_COLUMN);
                let columns = Runs::<8>::new(open & open >> 8);
                let (by_row, by_column) = (rows.fill(across[board]), columns.fill(along[board]));
                (horizontal[board], vertical[board]) = (by_row, transpose(by_column));
                across[board] = hole | rows.stops(by_column);
                along[board] = hole | columns.stops(by_row);
            }
        }
    }

    /// The sets for a node's two halves, when the first half's next tilt is along `axis`.
    #[inline(always)]
    pub fn cells(&self, board: usize, tilts_left: usize, axis: Axis) -> [u64; 2] {
        let cells = &self.cells[tilts_left];
        [cells[axis as usize][board % BATCH], cells[axis.other() as usize][board % BATCH]]
    }
}

/// The runs of open cells along one axis, whose neighbours are `STEP` bits apart: the cells from
/// which the run goes on for one, two and four more cells.
struct Runs<const STEP: u32>([u64; 3]);

impl<const STEP: u32> Runs<STEP> {
    #[inline(always)]
    fn new(one: u64) -> Self {
        let two = one & one >> STEP;
        Runs([one, two, two & two >> (2 * STEP)])
    }

    /// The whole runs that hold one of the cells.
    #[inline(always)]
    fn fill(&self, mut cells: u64) -> u64 {
        for (doublings, goes_on) in self.0.into_iter().enumerate() {
            let distance = STEP << doublings;
            cells |= (cells & goes_on) << distance | cells >> distance & goes_on;
        }
        cells
    }

    /// Those of the cells that are at an end of their run, or next to one.
    #[inline(always)]
    fn stops(&self, cells: u64) -> u64 {
        let [_, two, _] = self.0;
        cells & !(two & two << (2 * STEP))
    }
}
