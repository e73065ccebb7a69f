use bstr::ByteSlice;

use super::assembler::Assembler;
use super::binary;
use super::error::{Cause, ParseError};
use super::fast::{self, Run};
use super::found::Found;
use super::lexer::{lex, tokens_of};
use super::line::{self, Line};
use super::pattern::Patterns;
use super::shape::Form;
use super::token::{self, Declared, Kind, Token};
use crate::simd::InstructionSet;

/// How many bytes at the end of a chunk are tried first, to find the state behind it.
const FIRST_TAIL: usize = 128;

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
    assembler: Assembler,
    tokens: Vec<Token>,
    lines: u64,
}

impl Reader {
    /// A reader for the start of a text. With no instruction set it takes no fast path.
    pub fn new(fast: Option<InstructionSet>, strict: bool) -> Reader {
        let assembler = Assembler::new(strict);
        Reader { fast, patterns: Patterns::default(), assembler, tokens: Vec::new(), lines: 0 }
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
                self.assembler.close(found);
                return Err(ParseError::new(cause, self.lines + 1, line.text, offset));
            }
            if self.read_fast(text, line, found, enough) {
                continue;
            }
            lex(line.text, &mut self.tokens);
            let Token { kind, ref place } = *token::first(&self.tokens);
            let starts_afresh = matches!(kind, Kind::Size(_))
                || (kind == Kind::Board(None) && line.text[place.clone()].contains(&b'/'));
            if starts_afresh && !self.assembler.is_idle() {
                // The fast readers get another turn.
                self.assembler.close(found);
                continue;
            }
            *text = &text[line.bytes_with_end()..];
            self.lines += 1;
            if !matches!(kind, Kind::Size(size) if self.read_by_pattern(text, Some(size), found)) {
                self.assembler.feed(self.lines, line, &self.tokens, found);
            }
        }
        Ok(())
    }

    /// Hands over the board being read, as far as the ending allows.
    pub fn end_chunk(&mut self, ending: Ending, found: &mut Found) {
        match ending {
            Ending::More => {}
            Ending::Pause => self.assembler.pause(found),
            Ending::End => self.assembler.close(found),
        }
    }

    /// Gets to the state that reading the text would leave, so that another thread can start on
    /// the next chunk at once.
    pub fn skip(&mut self, text: &[u8], ending: Ending) {
        let (mut tail, strict) = (FIRST_TAIL, self.assembler.is_strict());
        // Mostly the last boards tell it, whatever stands above them.
        while tail < text.len() / 8 {
            // Only the text's first line may be taken for line 1.
            let mut scout = Reader { lines: self.lines + 1, ..Reader::new(None, strict) };
            let rest = &text[text.len() - tail..];
            scout.run_through(&rest[Line::first_within(rest, tail).bytes_with_end()..]);
            if scout.assembler.is_settled() {
                (self.assembler, self.lines) = (scout.assembler, scout.lines);
                return self.end_chunk(ending, &mut Found::default());
            }
            tail *= 4;
        }
        self.run_through(text);
        self.end_chunk(ending, &mut Found::default());
    }

    fn run_through(&mut self, mut text: &[u8]) {
        let mut found = Found::default();
        while !text.is_empty() && self.read(&mut text, &mut found, 64).is_ok() {
            found.clear();
        }
    }

    fn refusal(&self, line: Line<'_>) -> Option<(Cause, usize)> {
        let too_long =
            || (line.text.len() > line::LONGEST).then_some((Cause::LineTooLong, line::LONGEST));
        (self.lines == 0).then(|| binary::cause(line.text)).flatten().or_else(too_long)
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
        if let Some(form) = form.filter(|_| self.assembler.is_idle()) {
            let (crlf, skips_blank_lines) = (line.end == b"\r\n", !self.assembler.is_strict());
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
        if self.assembler.is_strict() || !line.text.contains(&b'#') {
            return false;
        }
        if self.assembler.is_between_blocks() && self.read_by_pattern(text, None, found) {
            return true;
        }
        let content = line.text.trim_with(|margin| " \t\"',;*/".contains(margin));
        let Some(board) = fast::one_line_board(content, instructions) else { return false };
        self.assembler.close(found);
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
        let Some(instructions) = self.fast.filter(|_| !self.assembler.is_strict()) else {
            return false;
        };
        let read = self.patterns.read(text, size, instructions);
        let Some((board, bytes)) = read.filter(|&(_, bytes)| !self.starts_with_row(&text[bytes..]))
        else {
            return false;
        };
        self.assembler.close(found);
        found.boards.push(board);
        (*text, self.lines) = (&text[bytes..], self.lines + board.rows() as u64);
        true
    }

    /// A row right behind a board may belong to it, which is for the plain reader to say. So may
    /// the first line of the next chunk.
    #[inline]
    fn starts_with_row(&self, text: &[u8]) -> bool {
        let line = Line::first_of(text).text;
        if !line.contains(&b'#') {
            return text.is_empty();
        }
        matches!(token::first(&tokens_of(line)).kind, Kind::Row(_))
    }
}
