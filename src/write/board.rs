//! Boards to text.

use std::fmt;

use bstr::ByteSlice;

use crate::puzzle::inner::row_as_bytes;
use crate::puzzle::{Board, Inner};
use crate::read::text::{HEAD_BYTES, standard_template};

/// The two exact ways to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A size line, then the rows.
    Baekjoon,
    /// The rows joined by `/`.
    OneLine,
}

/// For each pattern of open cells, a row of eight.
static ROWS: [u64; 256] = {
    let (walls, floor) = (u64::from_le_bytes([b'#'; 8]), u64::from_le_bytes([b'.'; 8]));
    let (mut rows, mut open) = ([0; 256], 0);
    while open < 256 {
        rows[open] = walls ^ row_as_bytes(open as u8) & (walls ^ floor);
        open += 1;
    }
    rows
};

/// Appends a board and its line end.
#[inline]
pub fn write_board(out: &mut Vec<u8>, board: &Board, form: Form) {
    let template = standard_template(board.size(), form == Form::OneLine);
    let (first_cell, stride) = (usize::from(template.first_cell), usize::from(template.stride));
    let row_start = |row: usize| first_cell + row * stride;
    let Inner { open, red, blue, hole } = board.inner();

    let start = out.len();
    out.extend_from_slice(&template.head);
    let text = &mut out[start..][..HEAD_BYTES];
    // A row is written as eight bytes. Those past the row keep the template, or the next row's zeros.
    let inner = row_as_bytes(template.size.inner_mask() as u8);
    for (row, open) in open.to_le_bytes().into_iter().enumerate().take(board.rows() - 2) {
        let at = row_start(row);
        let frame =
            u64::from_le_bytes(*template.head[at..].first_chunk().expect("within the template"));
        text[at..][..8].copy_from_slice(&(frame | ROWS[usize::from(open)] & inner).to_le_bytes());
    }
    for (bit, letter) in [(red, b'R'), (blue, b'B'), (hole, b'O')] {
        text[row_start(usize::from(bit / 8)) + usize::from(bit % 8)] = letter;
    }
    out.truncate(start + usize::from(template.bytes));
}

/// On one line, or with `{:#}` in the Baekjoon format. Neither has a final line end.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        write_board(&mut text, self, if f.alternate() { Form::Baekjoon } else { Form::OneLine });
        f.pad(text.to_str_lossy().trim_end())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}
