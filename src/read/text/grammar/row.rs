//! A row as bit masks, with what a message about it needs.

use std::ops::Range;
use std::sync::Arc;

use super::tidy::Tidy;
use crate::read::text::ParseError;
use crate::read::text::cause::Cause;

/// The cells that are kept of a row. One more than a board can have shows what is wrong.
const KEPT: usize = 11;

/// For each byte, a word of five 12-bit fields, each of which is 1 if the byte is of that kind.
/// Shifts of these take the place of branches on a board's cells, which could not be predicted.
static CELLS: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'#' => 0,
            b'.' => 1 << OPEN,
            b'R' | b'r' => 1 << OPEN | 1 << RED,
            b'B' | b'b' => 1 << OPEN | 1 << BLUE,
            b'O' | b'o' | b'0' => 1 << OPEN | 1 << HOLE,
            _ => 1 << STRAY,
        };
        byte += 1;
    }
    table
};
const OPEN: u32 = 0;
const RED: u32 = 12;
const BLUE: u32 = 24;
const HOLE: u32 = 36;
const STRAY: u32 = 48;

/// A spot in a line. It outlives its chunk, since a message may be needed later.
#[derive(Clone, Debug)]
pub struct Spot {
    pub number: u64,
    pub line: Arc<[u8]>,
    pub offset: u16,
}

impl Spot {
    pub fn error(&self, cause: Cause) -> ParseError {
        ParseError::new(cause, self.number, self.line.clone(), self.offset.into())
    }
}

/// Each mask has a bit for each column, of which the leftmost is the lowest.
#[derive(Clone, Debug)]
pub struct Row {
    pub start: Spot,
    offsets: [u16; KEPT],
    pub width: usize,
    /// The floor and the pieces.
    pub open: u16,
    /// Red, blue and the hole.
    pub pieces: [u16; 3],
    /// The characters that are no cells.
    pub strays: u16,
    pub setting: Setting,
}

/// What stands round a row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    /// How many blank lines are between it and the row above.
    pub blank_lines: usize,
    /// How many other characters are between the two, blanks aside.
    pub signs: usize,
    /// Whether its line has nothing else.
    pub is_alone: bool,
}

impl Row {
    pub fn new(start: Spot, tidy: &Tidy, span: Range<usize>, setting: Setting) -> Row {
        let (mut masks, mut offsets) = (0, [start.offset; KEPT]);
        for (column, at) in span.clone().take(KEPT).enumerate() {
            masks |= CELLS[usize::from(tidy.text[at])] << column;
            offsets[column] = tidy.origins[at];
        }
        let mask = |field: u32| (masks >> field) as u16 & 0xFFF;
        let (open, pieces, strays) = (mask(OPEN), [RED, BLUE, HOLE].map(mask), mask(STRAY));
        Row { start, offsets, width: span.len(), open, pieces, strays, setting }
    }

    pub fn is_wall(&self) -> bool {
        self.open | self.strays == 0
    }

    /// The spot of the first cell in a mask, or of the last one if the row is shorter.
    pub fn spot(&self, mask: u16) -> Spot {
        let column = (mask.trailing_zeros() as usize).min(self.width.clamp(1, KEPT) - 1);
        Spot { offset: self.offsets[column], ..self.start.clone() }
    }
}
