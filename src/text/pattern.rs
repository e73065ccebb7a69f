//! The fast reader for forgiven spellings: a board's top row is the pattern of its other rows.
//!
//! The plain reader says where the cells of a top row are. Every other row must have the same
//! bytes, but for its inner cells and for blanks at its end:
//!
//! ```text
//! top row     // # # # # #
//! pattern     // # ? ? ? #
//! a row       // # r o b #
//! ```

use super::fast::forgiving_board;
use super::lexer::tokens_of;
use super::line::Line;
use super::spelling::Span;
use super::token::{self, Declared, Kind, Token};
use crate::puzzle::{Board, Size};
use crate::simd::InstructionSet;

const WORDS: usize = 8;
/// The most bytes up to a row's last wall.
const LONGEST: usize = 8 * WORDS;
const MOST_ROWS: usize = *Size::SIDES.end();

/// A row's first bytes, and enough behind them to load a word anywhere.
type Window = [u8; LONGEST + 8];

#[derive(Clone, Copy, Debug, Default)]
struct Pattern {
    /// The top row up to its last wall, which of those bits count, and which do in other rows.
    words: [u64; WORDS],
    in_top: [u64; WORDS],
    in_frame: [u64; WORDS],
    bytes: usize,
    /// Where the inner cells are.
    cells: [u8; 8],
    columns: usize,
    /// Whether a row may end in a quote. If only some did, their spacing would be uneven.
    is_quoted: bool,
}

/// The latest pattern of each width, since the spelling of a file hardly ever changes.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    by_width: Vec<Pattern>,
}

impl Patterns {
    /// The board whose top row starts the text, and its bytes. `None` for all that is in doubt.
    pub fn read(
        &mut self,
        text: &[u8],
        size: Option<Declared>,
        instructions: InstructionSet,
    ) -> Option<(Board, usize)> {
        let (pattern, mut rest) = self.for_top_row(text)?;
        let (mut rows, mut count, mut last_row) = ([0; MOST_ROWS], 1, text);
        while count < size.map_or(MOST_ROWS, |size| size.rows.min(MOST_ROWS))
            && let Some(behind) = pattern.row(rest, &pattern.in_frame)
        {
            rows[count - 1] = pattern.inner_cells(rest.first_chunk()?);
            (last_row, rest, count) = (rest, behind, count + 1);
        }
        let found = Declared { rows: count, columns: pattern.columns };
        pattern.row(last_row, &pattern.in_top).filter(|_| size.is_none_or(|size| size == found))?;
        let board = forgiving_board(
            *rows.first_chunk()?,
            Size::new(found.rows, found.columns).ok()?,
            instructions,
        )?;
        Some((board, text.len() - rest.len()))
    }

    /// Also returns the text behind that row.
    fn for_top_row<'a>(&mut self, text: &'a [u8]) -> Option<(&Pattern, &'a [u8])> {
        let known =
            self.by_width.iter().position(|pattern| pattern.row(text, &pattern.in_top).is_some());
        let index = known.or_else(|| {
            let pattern = Pattern::learn(text)?;
            self.by_width.retain(|old| old.columns != pattern.columns);
            self.by_width.insert(0, pattern);
            Some(0)
        })?;
        let pattern = &self.by_width[index];
        Some((pattern, pattern.row(text, &pattern.in_top)?))
    }
}

impl Pattern {
    fn learn(text: &[u8]) -> Option<Pattern> {
        let line = Line::first_of(text.get(..2 * LONGEST)?).text;
        line.iter().filter(|&&byte| byte == b'#').nth(2)?;
        let Token { kind, place } = token::first(&tokens_of(line)).clone();
        let (top, margin) =
            (Span { line, start: place.start, end: place.end }, &line[..place.start]);
        let offsets: Vec<_> = top.symbols().map(|(offset, _)| offset).collect();
        let (columns, gaps) = (offsets.len(), offsets.windows(2).map(|pair| pair[1] - pair[0]));
        // In any other spelling, what a line is may depend on its cells.
        let Kind::Row(setting) = kind else { return None };
        let is_alone = !(setting.has_words || setting.is_prose || setting.has_word_beside[1])
            && margin.iter().all(|byte| b" \t#*/>\"',;".contains(byte));
        let is_even = !top.has(b'\\') && gaps.clone().min() == gaps.max();
        let is_top = Size::SIDES.contains(&columns) && top.tally().is_wall() && top.end <= LONGEST;
        if !(is_alone && is_even && is_top) {
            return None;
        }
        let (mut in_top, mut cells) = ([0; LONGEST], [0; 8]);
        in_top[..top.end].fill(0xFF);
        let mut in_frame = in_top;
        for (cell, &offset) in cells.iter_mut().zip(&offsets[1..columns - 1]) {
            (*cell, in_frame[offset]) = (offset as u8, 0);
        }
        let words = |bytes: &[u8]| std::array::from_fn(|word| word_at(bytes, 8 * word));
        Some(Pattern {
            words: words(text),
            in_top: words(&in_top),
            in_frame: words(&in_frame),
            bytes: top.end,
            cells,
            columns,
            is_quoted: margin.iter().any(|byte| b"\"'".contains(byte)),
        })
    }

    /// The text behind a row that has the pattern's bytes where they count, and then only filler.
    #[inline(always)]
    fn row<'a>(&self, text: &'a [u8], counts: &[u64; WORDS]) -> Option<&'a [u8]> {
        let window: &Window = text.first_chunk()?;
        let words = 0..self.bytes.div_ceil(8).min(WORDS);
        if words.fold(0, |all, word| {
            all | (word_at(window, 8 * word) ^ self.words[word]) & counts[word]
        }) != 0
        {
            return None;
        }
        if let [b'\n', behind @ ..] = &text[self.bytes..] {
            return Some(behind);
        }
        let filler = window[self.bytes..].iter().take_while(|byte| match byte {
            b'"' | b'\'' => self.is_quoted,
            _ => matches!(byte, b' ' | b'\t' | b',' | b';'),
        });
        match &text[self.bytes + filler.count()..] {
            [b'\n', behind @ ..] | [b'\r', b'\n', behind @ ..] => Some(behind),
            _ => None,
        }
    }

    /// Eight bytes, of which those past the inner cells may be anything.
    #[inline(always)]
    fn inner_cells(&self, window: &Window) -> u64 {
        let [first, last] =
            [0, (self.columns - 3) % 8].map(|cell| usize::from(self.cells[cell]) % LONGEST);
        if last - first == self.columns - 3 {
            return word_at(window, first);
        }
        u64::from_le_bytes(self.cells.map(|offset| window[usize::from(offset) % LONGEST]))
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(*bytes[offset..].first_chunk().expect("within the window"))
}
