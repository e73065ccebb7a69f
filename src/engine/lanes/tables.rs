//! Per-cell slide tables, with both directions of an axis in one byte.
//!
//! Seen along an axis, a cell is an *offset* in a *line*: a column in a row, or a row in a column.
//! Rows count from the bottom here, so that backward (towards offset 0) is `D` or `L`, the tilt
//! that comes first in the alphabet.
//!
//! An entry's low nibble is for the backward tilt and its high nibble for the forward one. Three
//! bits are the offset where a lone marble would stop if the hole were floor, and the fourth says
//! that it drops on the way.
//!
//! ```text
//! offset    0  1  2  3  4  5  6  7
//! line      .  .  O  .  #  .  .  .
//! backward  0  0  0  0!    5  5  5
//! forward   3! 3! 3  3     7  7  7      ! drops
//! ```

use super::batch::bottom_up;
use crate::puzzle::inner::{self, FIRST_COLUMN};
use crate::puzzle::{Axis, Board, Inner};

/// The bits of a nibble that say where the marble stops.
pub const STOP: u8 = 7;
/// The bit of a nibble that says that it drops.
pub const DROPS: u8 = 8;

/// The entries of a line with no hole, for each pattern of open cells.
static LINES: [u64; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 256 * 8 {
        let (open, offset) = (entry / 8, entry % 8);
        let (first, last) = inner::run_around(open as u8, offset as u8);
        table[open] |= ((last << 4 | first) as u64) << (8 * offset);
        entry += 1;
    }
    table
};

/// For each such entry, the bytes of the cells between its two stops.
static SPANS: [u64; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 256 {
        let (first, last) = (entry & 7, entry >> 4 & 7);
        table[entry] = inner::row_as_bytes(0xFF << first & 0xFF >> (7 - last));
        entry += 1;
    }
    table
};

/// For each offset of the hole, the bits that make all cells drop that roll towards it.
static TOWARDS_HOLE: [u64; 8] = {
    let (mut table, mut hole) = ([0; 8], 0);
    while hole < 8 {
        let (before, behind) =
            (inner::row_as_bytes(!(0xFF << hole)), inner::row_as_bytes(0xFE << hole));
        let drops = FIRST_COLUMN * DROPS as u64;
        table[hole] = before & drops << 4 | behind & drops;
        hole += 1;
    }
    table
};

/// For each axis, a word of entries for each line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct LineTables([[u64; 8]; 2]);

impl LineTables {
    /// The tables of one board. The engine builds those of a whole batch at once.
    pub fn of(board: &Board) -> LineTables {
        let (Inner { open, hole, .. }, mut tables) = (bottom_up(board), LineTables::default());
        tables.build(&open.to_le_bytes(), &inner::transpose(open).to_le_bytes(), hole);
        tables
    }

    #[inline(always)]
    pub(super) fn build(&mut self, rows: &[u8; 8], columns: &[u8; 8], hole: u8) {
        let (row, column) = (usize::from(hole / 8 % 8), usize::from(hole % 8));
        build_axis(&mut self.0[Axis::Horizontal as usize], rows, row, column);
        build_axis(&mut self.0[Axis::Vertical as usize], columns, column, row);
    }

    #[inline(always)]
    pub(super) fn along(&self, axis: Axis) -> &[u64; 8] {
        &self.0[axis as usize]
    }
}

#[inline(always)]
fn build_axis(lines: &mut [u64; 8], open: &[u8; 8], hole_line: usize, hole_offset: usize) {
    for (line, &open) in lines.iter_mut().zip(open) {
        *line = LINES[usize::from(open)];
    }
    let line = LINES[usize::from(open[hole_line])];
    let span = SPANS[usize::from((line >> (8 * hole_offset)) as u8)];
    lines[hole_line] = line | span & TOWARDS_HOLE[hole_offset];
}
