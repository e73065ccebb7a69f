//! Per-cell slide tables for the `bitboard` engine, built eight cells at a time.
//!
//! A row of the left and right tables depends on that row's walls alone, so it is one of 256
//! precomputed words. A row of the up table is the row above where that is open, and the cell
//! itself elsewhere; likewise down.

use crate::puzzle::inner::{FIRST_COLUMN, row_as_bytes, run_around};
use crate::puzzle::{Board, Cell, Tilt};

/// The entry of a marble that drops. It is the index of a corner, where no marble can be.
pub const DROPPED: u8 = 0;

/// For each tilt and cell, the index of the cell where a lone marble stops, or [`DROPPED`].
/// The entries of walls mean nothing.
#[derive(Clone, Debug)]
pub struct SlideTables([[u8; 256]; 4]);

/// The place of each tilt in [`Tilt::ALL`].
const DOWN: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
const UP: usize = 3;

/// For each pattern of open cells, the inner column where each slide ends: left, then right.
static ROW_ENDS: [[u64; 2]; 256] = {
    let (mut table, mut entry) = ([[0; 2]; 256], 0);
    while entry < 256 * 8 {
        let (open, column) = (entry / 8, entry % 8);
        let (left, right) = run_around(open as u8, column as u8);
        table[open][0] |= (left as u64) << (8 * column);
        table[open][1] |= (right as u64) << (8 * column);
        entry += 1;
    }
    table
};

impl Default for SlideTables {
    fn default() -> SlideTables {
        SlideTables([[DROPPED; 256]; 4])
    }
}

impl SlideTables {
    /// Rebuilds the tables for a board.
    #[inline]
    pub fn build(&mut self, board: &Board) {
        const COLUMNS: u64 = 0x0706_0504_0302_0100;
        let inner = board.inner();
        let (open, hole) = (inner.open.to_le_bytes(), (1u64 << inner.hole).to_le_bytes());
        let row_start = |row: usize| FIRST_COLUMN * Cell::new(row + 1, 1).index() as u64;

        for (row, open) in open.into_iter().enumerate() {
            let [left, right] = ROW_ENDS[usize::from(open)];
            self.set_row(LEFT, row, row_start(row) + left);
            self.set_row(RIGHT, row, row_start(row) + right);
        }
        let row = usize::from(inner.hole / 8 % 8);
        let (first, last) = run_around(open[row], inner.hole % 8);
        let [left, right] = ROW_ENDS[usize::from(open[row])];
        let (from_first, to_last) = (0xFF << first, 0xFF >> (7 - last));
        let before_hole = hole[row].wrapping_sub(1);
        self.set_row(LEFT, row, (row_start(row) + left) & !row_as_bytes(to_last & !before_hole));
        self.set_row(
            RIGHT,
            row,
            (row_start(row) + right) & !row_as_bytes(from_first & before_hole),
        );

        for (tilt, rows) in [(UP, [0, 1, 2, 3, 4, 5, 6, 7]), (DOWN, [7, 6, 5, 4, 3, 2, 1, 0])] {
            let (mut ends, mut open_ahead) = (0, 0);
            for row in rows {
                ends = ends & open_ahead | (row_start(row) + COLUMNS) & !open_ahead;
                ends &= !row_as_bytes(hole[row]);
                self.set_row(tilt, row, ends);
                open_ahead = row_as_bytes(open[row]);
            }
        }
    }

    /// Where a lone marble on `cell` ends after the tilt at this place in [`Tilt::ALL`].
    #[inline(always)]
    pub(super) fn end(&self, tilt: usize, cell: u8) -> u8 {
        self.0[tilt % Tilt::ALL.len()][usize::from(cell)]
    }

    #[inline(always)]
    fn set_row(&mut self, tilt: usize, row: usize, ends: u64) {
        self.0[tilt][Cell::new(row + 1, 1).index()..][..8].copy_from_slice(&ends.to_le_bytes());
    }
}
