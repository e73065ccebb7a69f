//! The bytes of a board of one size in one spelling, with its inner cells left out.

use crate::puzzle::{Board, Inner, Size, inner::bits};
use crate::read::text::line::ends_in;
use crate::simd::Scan;

/// As many bytes as are compared at once. They hold any board in a standard form.
pub const HEAD_BYTES: usize = 128;
const PREFETCH_DISTANCE: usize = 2048;

/// The first bytes of a board, and enough behind them to load a word anywhere.
pub type Front = [u8; HEAD_BYTES + 16];

/// How a board's text starts, which decides what it ends and what may end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// With a size, which ends any rows above it.
    Sized,
    /// With its top row, which might go on from rows above it.
    Rows,
    /// It is a one-line board, to which no row can be added.
    OneLine { is_in_list: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Template {
    /// The first bytes, with zeros for the inner cells and past the end.
    pub head: [u8; HEAD_BYTES],
    pub size: Size,
    inner_mask: u64,
    pub shape: Shape,
    pub bytes: u16,
    pub lines: u8,
    /// Where the first inner cell is, and how far it is from a cell to the one below.
    pub first_cell: u8,
    pub stride: u8,
    /// For a board whose rows those two numbers do not find within the head.
    sprawl: Option<Box<Sprawl>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Sprawl {
    tail: Vec<[u8; HEAD_BYTES]>,
    /// Where each cell of each inner row is.
    cells: [[u16; 8]; 8],
    is_spaced: bool,
}

impl Template {
    /// `at` gives the offset in the text for a row and a column, which count from the border.
    pub fn new(text: &[u8], size: Size, shape: Shape, at: impl Fn(usize, usize) -> usize) -> Self {
        let mut parts = vec![[0; HEAD_BYTES]; text.len().div_ceil(HEAD_BYTES)];
        let pattern = parts.as_flattened_mut();
        pattern[..text.len()].copy_from_slice(text);
        let (first_cell, stride) = (at(1, 1), at(2, 1) - at(1, 1));
        let mut is_compact = text.len() <= HEAD_BYTES && first_cell < 32 && stride < 16;
        let (mut cells, mut is_spaced, inner_mask) = ([[0; 8]; 8], false, size.inner_mask());
        for cell in bits(inner_mask).map(usize::from) {
            let (row, column, offset) = (cell / 8, cell % 8, at(cell / 8 + 1, cell % 8 + 1));
            (pattern[offset], cells[row][column]) = (0, offset as u16);
            is_compact &= offset == first_cell + row * stride + column;
            is_spaced |= offset != at(row + 1, 1) + column;
        }
        let (head, bytes, lines) = (parts.remove(0), text.len() as u16, ends_in(text) as u8);
        let sprawl = (!is_compact).then(|| Box::new(Sprawl { tail: parts, cells, is_spaced }));
        let (first_cell, stride) = (first_cell as u8, stride as u8);
        Template { head, size, inner_mask, shape, bytes, lines, first_cell, stride, sprawl }
    }

    /// The board that starts the text, if it is a sound one with these bytes. It looks a little past
    /// the board, so the last boards of a text are left to the grammar.
    #[inline(always)]
    pub fn read(&self, scan: impl Scan, text: &[u8], strict: bool) -> Option<Board> {
        let front: &Front = text.first_chunk()?;
        if !scan.matches(front.first_chunk()?, &self.head) {
            return None;
        }
        scan.prefetch(text, PREFETCH_DISTANCE);
        scan.prefetch(text, PREFETCH_DISTANCE + 64);
        match &self.sprawl {
            None => self.board(scan, scan.rows(front, self.first_cell, self.stride), strict),
            Some(sprawl) => self.board(scan, sprawl.rows(scan, text)?, strict),
        }
    }

    /// A copy, unless it sprawls. A loop can keep that in registers, whereas for all the compiler
    /// knows, storing a board might change the original.
    #[inline(always)]
    pub fn compact_copy(&self) -> Option<Template> {
        self.sprawl.is_none().then_some(Template { sprawl: None, ..*self })
    }

    /// `rows` has the inner cells of each inner row, and anything past them.
    #[inline(always)]
    fn board(&self, scan: impl Scan, rows: [u64; 8], strict: bool) -> Option<Board> {
        let open = !scan.find(rows, b'#') & self.inner_mask;
        let pieces = open & !scan.find(rows, b'.');
        let bit = |found: u64| (found & pieces).trailing_zeros() as u8;
        let (red, blue) = (bit(scan.find(rows, b'R')), bit(scan.find(rows, b'B')));
        let mut inner = Inner { open, red, blue, hole: bit(scan.find(rows, b'O')) };
        if red | blue | inner.hole >= 64 {
            inner.red = red.min(bit(scan.find(rows, b'r')));
            inner.blue = blue.min(bit(scan.find(rows, b'b')));
            inner.hole = inner.hole.min(bit(scan.find(rows, b'o') | scan.find(rows, b'0')));
            (!strict && inner.red | inner.blue | inner.hole < 64).then_some(())?;
        }
        // Three pieces, each kind among them, leave no room for a second of one kind.
        (pieces.count_ones() == 3).then(|| Board::of_valid(self.size, inner, scan))
    }
}

impl Sprawl {
    #[inline(always)]
    fn rows(&self, scan: impl Scan, text: &[u8]) -> Option<[u64; 8]> {
        for (index, pattern) in self.tail.iter().enumerate() {
            if !scan.matches(text.get((index + 1) * HEAD_BYTES..)?.first_chunk()?, pattern) {
                return None;
            }
        }
        let mut rows = [0; 8];
        for (row, cells) in rows.iter_mut().zip(&self.cells) {
            *row = u64::from_le_bytes(match self.is_spaced {
                true => cells.map(|at| text[usize::from(at)]),
                false => *text.get(usize::from(cells[0])..)?.first_chunk()?,
            });
        }
        Some(rows)
    }
}
