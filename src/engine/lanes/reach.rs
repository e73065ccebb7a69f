//! From which cells red could reach the hole in a given number of tilts, at best ([`runs`]).
//!
//! The sets grow backwards from the hole as bit masks. Each step is the same few shifts for
//! every board, in loops that the compiler turns into vector code.

use super::batch::Batch;
use super::{BATCH, boards_in};
use crate::engine::runs;
use crate::puzzle::Axis;
use crate::simd::Simd;

/// The most tilts that can be left after the opening.
const MOST_TILTS_LEFT: usize = 6;
/// Boards are worked on in groups that fill whole vectors.
const GROUP: usize = 8;

pub struct Reach {
    /// By tilts left, axis of the first of them, and place: the cells.
    /// With no tilts left the sets stay empty.
    cells: [[[u64; BATCH]; 2]; MOST_TILTS_LEFT + 1],
}

impl Reach {
    pub fn new() -> Reach {
        Reach { cells: [[[0; _]; _]; _] }
    }

    /// Works out the sets of the chosen boards, for up to `tilts_left` tilts. A board's *place* is
    /// its rank among them.
    #[inline(always)]
    pub fn compute(&mut self, batch: &Batch<impl Simd>, chosen: u64, tilts_left: usize) {
        let (mut open, mut hole) = ([0; BATCH], [0; BATCH]);
        for (place, board) in boards_in(chosen).enumerate() {
            (open[place % BATCH], hole[place % BATCH]) = (batch.open[board], batch.holes[board]);
        }
        let places = (chosen.count_ones() as usize).next_multiple_of(GROUP).min(BATCH);
        // The targets of the next horizontal and vertical tilt.
        let (mut row_targets, mut column_targets) = (hole, hole);
        for [vertical, horizontal] in &mut self.cells[1..=tilts_left] {
            for place in 0..places {
                let (open, hole) = (open[place], hole[place]);
                let (rows, columns) = runs::rows_and_columns(open);
                let (by_row, by_column) =
                    (rows.fill(row_targets[place]), columns.fill(column_targets[place]));
                (horizontal[place], vertical[place]) = (by_row, by_column);
                row_targets[place] = hole | rows.stops(by_column);
                column_targets[place] = hole | columns.stops(by_row);
            }
        }
    }

    /// The sets for a node's two halves, when the first half's next tilt is along `axis`.
    #[inline(always)]
    pub fn cells(&self, place: usize, tilts_left: usize, axis: Axis) -> [u64; 2] {
        let cells = &self.cells[tilts_left];
        [cells[axis as usize][place % BATCH], cells[axis.other() as usize][place % BATCH]]
    }
}
