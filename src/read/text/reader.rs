//! Text in chunks, read by templates where they fit and by the grammar everywhere else.

use super::cause::{ParseErrorKind::NotText, known_format};
use super::grammar::{Assembler, Kind, Lexer, plain_note};
use super::line::{self, Line};
use super::{Found, ParseError, Parsed, Templates};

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
#[derive(Clone, Debug, Default)]
pub struct Reader {
    lexer: Lexer,
    assembler: Assembler,
    /// How many lines it has counted. After [`Reader::skip`] that may be too few.
    pub lines: u64,
}

impl Reader {
    /// A reader for the start of a text.
    pub fn new(strict: bool) -> Reader {
        Reader { assembler: Assembler::new(strict), ..Reader::default() }
    }

    /// Reads from the front of `text` until that is empty or `found` has reached `enough`. With no
    /// templates, the grammar reads all of it. An error means that this is no file of boards.
    pub fn read(
        &mut self,
        text: &mut &[u8],
        found: &mut Found,
        enough: usize,
        mut templates: Option<&mut Templates>,
    ) -> Parsed<()> {
        if let Some(cause) = known_format(text).filter(|_| self.lines == 0) {
            return Err(ParseError::new(cause, 1, Line::first_of(text).text, 0));
        }
        while !text.is_empty() && found.size() < enough {
            let may_skip = templates.is_some() && self.lines > 0 && !self.assembler.strict;
            let note = plain_note(text).filter(|_| may_skip && self.assembler.is_idle());
            if let Some(bytes) = note {
                (*text, self.lines) = (&text[bytes..], self.lines + 1);
                found.remarks.add_notes(self.lines, 1);
                self.assembler.is_in_list = Some(false);
            }
            if let Some(templates) = templates.as_mut().filter(|_| self.assembler.is_idle())
                && let Some(taken) = templates.read(text, enough - found.size(), &mut found.boards)
            {
                (*text, self.lines) = (&text[taken.bytes..], self.lines + taken.lines);
                self.assembler.resume(taken.is_in_list);
                continue;
            }
            if note.is_some() {
                continue;
            }
            let (line, was_idle) = (Line::first_of(text), self.assembler.is_idle());
            self.lexer.lex(line.text);
            // Where a board starts, the templates get another turn.
            if let (Some(templates), [first, ..]) = (&mut templates, &self.lexer.tokens[..])
                && first.kind != Kind::Note
                && !line.text.contains(&0)
            {
                self.assembler.end_before(first, found);
                if self.assembler.is_idle() && (!was_idle || templates.learn(text)) {
                    continue;
                }
            }
            self.read_line(line, found).inspect_err(|_| self.assembler.close(found))?;
            *text = line.behind(text);
        }
        Ok(())
    }

    fn read_line(&mut self, line: Line<'_>, found: &mut Found) -> Parsed<()> {
        self.lines += 1;

        if line.text.len() > line::LONGEST {
            let cause = NotText.because("the line is longer than 64 KiB, as in a binary file");
            return Err(ParseError::new(cause, self.lines, line.text, line::LONGEST));
        }
        self.assembler.feed(self.lines, line, &self.lexer, found)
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
    /// the next chunk at once. Mostly the last boards tell it, whatever stands above them.
    pub fn skip(&mut self, text: &[u8], ending: Ending, templates: &mut Templates) {
        let scout = |tail: usize| {
            // Only the text's first line may be taken for line 1.
            let mut scout = Reader { lines: self.lines + 1, ..Reader::new(self.assembler.strict) };
            let rest = &text[text.len() - tail..];
            scout.run_through(Line::first_within(rest, tail).behind(rest), None);
            scout.assembler.is_settled().then_some(scout)
        };
        let tails = std::iter::successors(Some(128), |tail| Some(4 * tail));
        let is_worth_it = |tail: &usize| *tail < text.len() / 8 && self.assembler.early.is_empty();
        match tails.take_while(is_worth_it).find_map(scout) {
            Some(scout) => *self = scout,
            None => self.run_through(text, Some(templates)),
        }
        self.end_chunk(ending, &mut Found::default());
    }

    fn run_through(&mut self, mut text: &[u8], mut fast: Option<&mut Templates>) {
        let found = &mut Found::default();
        while !text.is_empty() && self.read(&mut text, found, 64, fast.as_deref_mut()).is_ok() {
            found.clear();
        }
    }
}
