//! A batch of boards, in the form that the search wants.

use super::BATCH;
use super::tables::LineTables;
use crate::puzzle::{Board, Inner, inner};
use crate::simd::Scan;

/// A board's inside with its rows counted from the bottom.
#[inline(always)]
pub fn bottom_up(board: &Board) -> Inner {
    let Inner { open, red, blue, hole } = board.inner();
    Inner { open: open.swap_bytes(), red: red ^ 56, blue: blue ^ 56, hole: hole ^ 56 }
}

/// An array for each part of a board, so that loops over boards can become vector code.
pub struct Batch {
    pub tables: [LineTables; BATCH],
    /// The open cells, a byte for each row.
    pub rows: [[u8; 8]; BATCH],
    columns: [[u8; 8]; BATCH],
    /// Red, blue and the hole.
    pub pieces: [[u8; 3]; BATCH],
}

impl Batch {
    pub fn new() -> Batch {
        Batch {
            tables: [LineTables::default(); _],
            rows: [[0; _]; _],
            columns: [[0; _]; _],
            pieces: [[0; _]; _],
        }
    }

    pub fn load(&mut self, scan: impl Scan, boards: &[Board]) {
        for (board, (rows, pieces)) in boards.iter().zip(self.rows.iter_mut().zip(&mut self.pieces))
        {
            let Inner { open, red, blue, hole } = bottom_up(board);
            (*rows, *pieces) = (open.to_le_bytes(), [red, blue, hole]);
        }
        scan.enable(
            #[inline(always)]
            || {
                for (columns, rows) in self.columns.iter_mut().zip(&self.rows) {
                    *columns = inner::transpose(u64::from_le_bytes(*rows)).to_le_bytes();
                }
            },
        );
        // With AVX-512 enabled, the compiler would turn these look-ups into gathers, which are slow.
        for board in 0..boards.len().min(BATCH) {
            let [_, _, hole] = self.pieces[board];
            self.tables[board].build(&self.rows[board], &self.columns[board], hole);
        }
    }
}
