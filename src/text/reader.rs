use super::error::{Cause, ParseError};
use super::fast::{self, Run};
use super::found::Found;
use super::kind::{Declared, Kind, Setting};
use super::line::{self, Line};
use super::part::Parts;
use super::pattern::Patterns;
use super::plain::{self, Plain};
use super::shape::Form;
use super::spelling::Span;
use crate::simd::InstructionSet;

/// What comes after a chunk of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// More text.
    More,
    /// Nothing for now, and somebody may be waiting for an answer.
    Pause,
    /// The end of the input.
    End,
}

/// Reads a text that comes in chunks of whole lines. Where it is cut changes nothing.
#[derive(Clone, Debug)]
pub struct Reader {
    /// What the fast readers run on, or `None` for the plain reader alone.
    fast: Option<InstructionSet>,
    patterns: Patterns,
    plain: Plain,
    lines: u64,
}

impl Reader {
    /// A reader for the start of a text. With no instruction set it takes no fast path.
    pub fn new(fast: Option<InstructionSet>, strict: bool) -> Reader {
        Reader { fast, patterns: Patterns::default(), plain: Plain::new(strict), lines: 0 }
    }

    /// How many lines it has counted. After [`Reader::skip`] that may be too few.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// Reads from the front of `text` until that is empty or `found` has reached `enough`.
    ///
    /// An error means that this is no file of boards, and ends the reading.
    pub fn read(
        &mut self,
        text: &mut &[u8],
        found: &mut Found,
        enough: usize,
    ) -> Result<(), ParseError> {
        while !text.is_empty() && found.size() < enough {
            let line = Line::first_of(text);
            if let Some((cause, offset)) = self.refusal(line) {
                self.plain.close(found);
                return Err(ParseError::new(cause, self.lines + 1, line.text, offset));
            }
            let is_between_boards = self.plain.is_between_boards();
            if is_between_boards && self.read_fast(text, line, found, enough) {
                continue;
            }
            let parts = Parts::of(line.text, self.plain.is_strict());
            let first = parts.first();
            if first.kind.starts_board() && !is_between_boards {
                self.plain.close(found);
                continue;
            }
            *text = &text[line.bytes_with_end()..];
            self.lines += 1;
            if let (Kind::Size(size), Setting::Alone) = (first.kind, first.setting)
                && self.read_by_pattern(text, Some(size), found)
            {
                continue;
            }
            for &part in parts.all() {
                self.plain.feed(self.lines, line, part, found);
            }
        }
        Ok(())
    }

    /// Hands over the board being read, as far as the ending allows.
    pub fn end_chunk(&mut self, ending: Ending, found: &mut Found) {
        match ending {
            Ending::More => {}
            Ending::Pause => self.plain.pause(found),
            Ending::End => self.plain.close(found),
        }
    }

    /// Gets to the state that reading the text would leave, so that another thread can start on
    /// the next chunk at once.
    pub fn skip(&mut self, text: &[u8], ending: Ending) {
        let (mut rest, mut found) = (text, Found::default());
        if let Some(start) = self.fresh_start(text) {
            rest = &text[start..];
            self.plain.close(&mut found);
            // Only the text's first line may be taken for line 1.
            self.lines += u64::from(start > 0);
        }
        while !rest.is_empty() && self.read(&mut rest, &mut found, 64).is_ok() {
            found.clear();
        }
        self.end_chunk(ending, &mut found);
    }

    /// A line near the end, before which nothing matters: one that starts a board, or a blank line
    /// or a note so far from any size that it cannot be among a board's rows.
    fn fresh_start(&self, text: &[u8]) -> Option<usize> {
        let (mut gap, mut lines_before_gap) = (None, 0);
        for (start, line) in line::backwards(text) {
            match Parts::of(line, self.plain.is_strict()).all() {
                [first, ..] if first.kind.starts_board() => return Some(start),
                parts if parts.iter().any(|part| part.kind.starts_board()) => {
                    (gap, lines_before_gap) = (None, 0)
                }
                [only] if matches!(only.kind, Kind::Blank | Kind::Note) => {
                    _ = gap.get_or_insert(start)
                }
                _ => lines_before_gap += usize::from(gap.is_some()),
            }
            if lines_before_gap > plain::MOST_SPACED_ROWS {
                return gap;
            }
        }
        None
    }

    fn refusal(&self, line: Line<'_>) -> Option<(Cause, usize)> {
        match (self.lines == 0).then(|| memchr::memchr(0, line.text)).flatten() {
            Some(offset) => Some((Cause::Binary, offset)),
            None => {
                (line.text.len() > line::LONGEST).then_some((Cause::LineTooLong, line::LONGEST))
            }
        }
    }

    /// Returns whether a fast reader took anything, from a text that starts with this line.
    #[inline]
    fn read_fast(
        &mut self,
        text: &mut &[u8],
        line: Line<'_>,
        found: &mut Found,
        enough: usize,
    ) -> bool {
        let Some(instructions) = self.fast else { return false };
        let form = match line.text {
            [b'1' | b'3'..=b'9', ..] => Some(Form::Judge),
            [b'#', rest @ ..] if rest.iter().take(10).any(|&byte| byte == b'/') => {
                Some(Form::OneLine)
            }
            _ => None,
        };
        if let Some(form) = form {
            let (crlf, skips_blank_lines) = (line.end == b"\r\n", !self.plain.is_strict());
            let room = enough.saturating_sub(found.size()).max(1);
            let mut taken =
                Run { text, form, crlf, skips_blank_lines, room, boards: &mut found.boards }
                    .read(instructions);
            if let (Form::Judge, Some(last)) = (form, taken.last)
                && self.starts_with_row(&text[taken.bytes..])
            {
                found.boards.pop();
                taken.bytes -= usize::from(last.bytes);
                taken.lines -= u64::from(last.lines);
            }
            if taken.bytes > 0 {
                (*text, self.lines) = (&text[taken.bytes..], self.lines + taken.lines);
                return true;
            }
        }
        if self.plain.is_strict() || !line.text.contains(&b'#') {
            return false;
        }
        if self.read_by_pattern(text, None, found) {
            return true;
        }
        let Some(board) = fast::one_line_board(Span::content_of(line.text).bytes(), instructions)
        else {
            return false;
        };
        found.boards.push(board);
        (*text, self.lines) = (&text[line.bytes_with_end()..], self.lines + 1);
        true
    }

    fn read_by_pattern(
        &mut self,
        text: &mut &[u8],
        size: Option<Declared>,
        found: &mut Found,
    ) -> bool {
        let Some(instructions) = self.fast.filter(|_| !self.plain.is_strict()) else {
            return false;
        };
        let read = self.patterns.read(text, size, instructions);
        let Some((board, bytes)) = read.filter(|&(_, bytes)| !self.starts_with_row(&text[bytes..]))
        else {
            return false;
        };
        found.boards.push(board);
        (*text, self.lines) = (&text[bytes..], self.lines + board.rows() as u64);
        true
    }

    /// A row right behind a board may belong to it, which is for the plain reader to say. So may
    /// the first line of the next chunk.
    #[inline]
    fn starts_with_row(&self, text: &[u8]) -> bool {
        let line = Line::first_of(text).text;
        let is_row =
            || matches!(Parts::of(line, self.plain.is_strict()).first().kind, Kind::Row { .. });
        text.is_empty() || (line.contains(&b'#') && is_row())
    }
}
