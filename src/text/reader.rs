use super::Form;
use super::error::{Cause, ParseError};
use super::fast::Run;
use super::found::Found;
use super::kind::Kind;
use super::line::{self, Line};
use super::plain::Plain;
use super::spelling::Span;
use crate::simd::InstructionSet;

/// What comes after a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// More text.
    More,
    /// Nothing for now, and somebody may be waiting for an answer.
    Pause,
    /// The end of the input.
    End,
}

/// Reads a text that comes in pieces of whole lines. Where it is cut changes nothing.
#[derive(Clone, Debug)]
pub struct Reader {
    /// What the fast reader runs on, or `None` for the plain reader alone.
    fast: Option<InstructionSet>,
    plain: Plain,
    lines: u64,
}

impl Reader {
    /// A reader for the start of a text. With no instruction set it takes no fast path.
    pub fn new(fast: Option<InstructionSet>, strict: bool) -> Reader {
        Reader { fast, plain: Plain::new(strict), lines: 0 }
    }

    /// Whether it objects to every forgiven spelling.
    pub fn is_strict(&self) -> bool {
        self.plain.is_strict()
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
            let content = Span::content_of(line.text);
            let kind = Kind::of(content);
            if kind.starts_board() {
                self.plain.close(found);
                if self.read_fast(text, line, kind, found, enough) {
                    continue;
                }
            }
            *text = &text[line.bytes_with_end()..];
            self.lines += 1;
            self.plain.feed(self.lines, line, content, kind, found);
        }
        Ok(())
    }

    /// Hands over the board being read, as far as the ending allows.
    pub fn end_piece(&mut self, ending: Ending, found: &mut Found) {
        match ending {
            Ending::More => {}
            Ending::Pause => self.plain.pause(found),
            Ending::End => self.plain.close(found),
        }
    }

    /// Gets to the state that reading the text would leave, so that another thread can start on
    /// the next piece at once. Nothing before the last board's first line matters for that.
    pub fn skip(&mut self, text: &[u8], ending: Ending) {
        let starts_board = |line| Kind::of(Span::content_of(line)).starts_board();
        let mut rest = text;
        if let Some((start, _)) = line::backwards(text).find(|&(_, line)| starts_board(line)) {
            rest = &text[start..];
            // Only the text's first line may be taken for line 1.
            self.lines += u64::from(start > 0);
        }
        let mut found = Found::default();
        while !rest.is_empty() && self.read(&mut rest, &mut found, 64).is_ok() {
            found.clear();
        }
        self.end_piece(ending, &mut found);
    }

    fn refusal(&self, line: Line<'_>) -> Option<(Cause, usize)> {
        let first_line = if self.lines == 0 { line.text } else { &[] };
        match memchr::memchr(0, first_line) {
            Some(offset) => Some((Cause::Binary, offset)),
            None => {
                (line.text.len() > line::LONGEST).then_some((Cause::LineTooLong, line::LONGEST))
            }
        }
    }

    /// Returns whether the fast reader took anything.
    fn read_fast(
        &mut self,
        text: &mut &[u8],
        first: Line<'_>,
        kind: Kind<'_>,
        found: &mut Found,
        enough: usize,
    ) -> bool {
        let Some(instructions) = self.fast else { return false };
        let form = if matches!(kind, Kind::Size(_)) { Form::Judge } else { Form::OneLine };
        let run = Run {
            text,
            form,
            crlf: first.end == b"\r\n",
            skips_blank_lines: !self.plain.is_strict(),
            room: enough.saturating_sub(found.size()).max(1),
            boards: &mut found.boards,
        };
        let mut taken = run.read(instructions);
        // A row right behind the last board may damage it, which is for the plain reader to say.
        if let (Form::Judge, Some(last)) = (form, taken.last)
            && let Kind::Row { .. } =
                Kind::of(Span::content_of(Line::first_of(&text[taken.bytes..]).text))
        {
            found.boards.pop();
            taken.bytes -= usize::from(last.bytes);
            taken.lines -= u64::from(last.lines);
        }
        *text = &text[taken.bytes..];
        self.lines += taken.lines;
        taken.bytes > 0
    }
}
