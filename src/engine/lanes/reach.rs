//! From which cells red could reach the hole in a given number of tilts, at best ([`runs`]).
//!
//! The sets grow backwards from the hole as bit masks. Each step is the same few shifts for
//! every board, in loops that the compiler turns into vector code.

use super::BATCH;
use super::batch::Batch;
use crate::engine::runs;
use crate::puzzle::Axis;
use crate::puzzle::inner::{bits, transpose};

/// The most tilts that can be left after the opening.
const MOST_TILTS_LEFT: usize = 6;
/// Boards are worked on in groups that fill whole vectors.
const GROUP: usize = 8;

pub struct Reach {
    /// The boards that the sets are for. They are stored without gaps.
    boards: u64,
    /// By tilts left, axis of the first of them, and board: the cells, a byte for each line, with
    /// rows counted from the bottom. With no tilts left the sets stay empty, which ends the search.
    cells: [[[u64; BATCH]; 2]; MOST_TILTS_LEFT + 1],
}

impl Reach {
    pub fn new() -> Reach {
        Reach { boards: 0, cells: [[[0; _]; _]; _] }
    }

    /// Works out the sets of the chosen boards, for up to `tilts_left` tilts.
    #[inline(always)]
    pub fn compute(&mut self, batch: &Batch, chosen: u64, tilts_left: usize) {
        let (mut open, mut hole) = ([0; BATCH], [0; BATCH]);
        for (place, board) in bits(chosen).enumerate() {
            let board = usize::from(board) % BATCH;
            open[place % BATCH] = u64::from_le_bytes(batch.rows[board]);
            hole[place % BATCH] = 1u64 << (batch.pieces[board][2] % 64);
        }
        self.boards = chosen;
        let boards = (chosen.count_ones() as usize).next_multiple_of(GROUP).min(BATCH);
        // The targets of the next horizontal and vertical tilt.
        let (mut across, mut along) = (hole, hole);
        for [vertical, horizontal] in &mut self.cells[1..=tilts_left] {
            for board in 0..boards {
                let (open, hole) = (open[board], hole[board]);
                let (rows, columns) = runs::rows_and_columns(open);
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
        let (cells, board) =
            (&self.cells[tilts_left], (self.boards & !(u64::MAX << board)).count_ones() as usize);
        [cells[axis as usize][board % BATCH], cells[axis.other() as usize][board % BATCH]]
    }
}
