//! A row that has been read, and what can be wrong with it.

use std::ops::Range;
use std::sync::Arc;

use super::error::{Cause, ParseError};
use super::gap::Gap;
use super::spelling::{Content, Span, Tally};
use super::token::Setting;

/// A part of a line that outlives its chunk, for a message that may be needed later.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub number: u64,
    pub line: Arc<[u8]>,
    pub place: Range<usize>,
}

impl Excerpt {
    pub fn span(&self) -> Span<'_> {
        Span { line: &self.line, start: self.place.start, end: self.place.end }
    }

    pub fn error(&self, cause: Cause, offset: usize) -> ParseError {
        ParseError::in_shared_line(cause, self.number, self.line.clone(), offset)
    }

    pub fn error_at_start(&self, cause: Cause) -> ParseError {
        self.error(cause, self.place.start)
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    pub text: Excerpt,
    pub tally: Tally,
    pub setting: Setting,
    /// How far it is from the row above.
    pub gap: Gap,
}

impl Row {
    pub fn new(text: Excerpt, setting: Setting, gap: Gap) -> Row {
        Row { tally: text.span().tally(), text, setting, gap }
    }

    pub fn is_wall(&self) -> bool {
        self.tally.is_wall()
    }

    pub fn width(&self) -> usize {
        self.tally.symbols
    }

    /// Whether both are walls, but differ in width and in what is beside them, as a heading does from
    /// a board's top row.
    pub fn is_unlike(&self, other: &Row) -> bool {
        [self, other].iter().all(|row| row.is_wall() && !row.setting.may_hold_remark)
            && !(self.setting.is_quoted && other.setting.is_quoted)
            && self.width() != other.width()
            && self.setting.has_word_beside != other.setting.has_word_beside
    }

    /// Its cells, if they are `columns` many. `misfit` is the cause for another number.
    pub fn cells(&self, columns: usize, misfit: Cause) -> Result<Span<'_>, ParseError> {
        let span = self.text.span();
        if self.width() == columns && self.tally.cells == columns {
            return Ok(span);
        }
        let (mut cells, mut width) = (span, self.width());
        if self.setting.may_hold_remark
            && let Some((mark, '#')) = span.symbols().nth(columns)
        {
            (cells.end, width) = (mark, columns);
        }
        if let Some(second) = cells.words().filter(|word| word.is_walled()).nth(1) {
            return Err(self.text.error(Cause::SideBySide, second.start));
        }
        if let Some((offset, symbol)) = cells.symbols().find(|&(_, c)| Content::of(c).is_none()) {
            return Err(self.text.error(Cause::UnknownCell(symbol), offset));
        }
        // The mark goes under the first cell too many, or else under the last one.
        let marked = cells.symbols().take(columns + 1).last().map_or(span.start, |(at, _)| at);
        if width == columns { Ok(cells) } else { Err(self.text.error(misfit, marked)) }
    }
}
