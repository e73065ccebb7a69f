//! For every cell and tilt, where a lone marble stops, and whether it passes the hole on its way.
//!
//! ```text
//! column    0  1  2  3  4  5  6  7
//! row       #  .  O  .  #  .  .  #
//! left         1  1! 1!    5  5        ! is the bit DROPS
//! right        3! 3  3     6  6
//! ```
//!
//! The tables are filled from the `u128` of a board's walls, eight cells at a time. A row of the left
//! and right tables depends on that row's walls alone, so it is one of 256 precomputed words. In the
//! table for up, a cell has the entry of the cell above if that is open, and else its own index. The
//! table for down is filled likewise, from the bottom.

use crate::puzzle::inner::{FIRST_COLUMN, row_as_bytes, run_around};
use crate::puzzle::{Board, Cell};

/// The bit of an entry that says that the marble drops on its way.
pub const DROPS: u8 = 0x80;

/// For each axis, tilt and cell, the index of the cell where a lone marble would stop if the hole
/// were floor, and `DROPS`. The entries of walls mean nothing.
#[derive(Clone, Debug)]
pub struct SlideTables([[[u8; 256]; 2]; 2]);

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
        SlideTables([[[0; _]; _]; _])
    }
}

impl SlideTables {
    /// Rebuilds the tables for a board.
    #[inline]
    pub fn build(&mut self, board: &Board) {
        const COLUMNS: u64 = 0x0706_0504_0302_0100;
        let (cells, hole_bit) = (board.wall_cells().complement(), board.inner().hole);
        let open: [u8; 8] = std::array::from_fn(|row| cells.inner_row(row));
        let hole = (1u64 << hole_bit).to_le_bytes();
        let row_start = |row: usize| FIRST_COLUMN * first_cell(row) as u64;
        let drops = |cells: u8| row_as_bytes(cells) & (FIRST_COLUMN * u64::from(DROPS));
        let [[down, up], [left, right]] = &mut self.0;

        let row_ends =
            |row: usize| ROW_ENDS[usize::from(open[row])].map(|ends| row_start(row) + ends);
        for row in 0..8 {
            set_row(left, row, row_ends(row)[0]);
            set_row(right, row, row_ends(row)[1]);
        }
        let row = usize::from(hole_bit / 8 % 8);
        let (first, last) = run_around(open[row], hole_bit % 8);
        let before_hole = hole[row].wrapping_sub(1);
        set_row(left, row, row_ends(row)[0] | drops(0xFF >> (7 - last) & !before_hole));
        set_row(right, row, row_ends(row)[1] | drops(0xFF << first & before_hole));

        let (mut upwards, mut downwards, mut open_above, mut open_below) = (0, 0, 0, 0);
        for top in 0..8 {
            let roll = |row: usize, ends_ahead: u64, open_ahead: u64| {
                ends_ahead & open_ahead
                    | (row_start(row) + COLUMNS) & !open_ahead
                    | drops(hole[row])
            };
            let bottom = 7 - top;
            (upwards, downwards) =
                (roll(top, upwards, open_above), roll(bottom, downwards, open_below));
            (open_above, open_below) = (row_as_bytes(open[top]), row_as_bytes(open[bottom]));
            set_row(up, top, upwards);
            set_row(down, bottom, downwards);
        }
    }

    /// A cell's entries for the two tilts of an axis.
    #[inline(always)]
    pub(super) fn ends(&self, axis: usize, cell: u8) -> [u8; 2] {
        let [first, second] = &self.0[axis];
        [first[usize::from(cell)], second[usize::from(cell)]]
    }
}

#[inline(always)]
fn set_row(table: &mut [u8; 256], row: usize, ends: u64) {
    table[first_cell(row)..][..8].copy_from_slice(&ends.to_le_bytes());
}

/// The index of an inner row's first cell.
#[inline(always)]
const fn first_cell(row: usize) -> usize {
    Cell::at(1, 1).index() + row * Cell::at(1, 0).index()
}
