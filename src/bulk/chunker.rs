//! Cuts a source into chunks of whole lines or records, each with a reader in the state to start on it.

use super::input::Reading;
use crate::input::{FileError, Source, Window};
use crate::simd::InstructionSet;
use crate::text::table::{Head, LONGEST_RECORD, Records, Start};
use crate::text::{BATCH, Ending, Found, InputFormat, ParseError, Reader, line};

#[derive(Clone)]
enum Parser {
    Text(Box<Reader>),
    Table(Records),
}

/// Its text is in the window that [`Chunker::next`] was given.
pub struct Chunk {
    parser: Parser,
    pub ending: Ending,
    bytes_read: usize,
    is_done: bool,
    /// Whether the text looks like a table that lacks the board's column.
    pub looks_like_table: bool,
}

impl Chunk {
    /// How many lines its reader has counted, which for the chunks before may be too few.
    pub fn lines(&self) -> u64 {
        match &self.parser {
            Parser::Text(reader) => reader.lines(),
            Parser::Table(records) => records.lines(),
        }
    }

    /// Puts its next boards in `found`. `None` once there are no more. An error means that this is
    /// no file of boards, and comes with the boards before it.
    pub fn next_batch(
        &mut self,
        window: &Window,
        found: &mut Found,
    ) -> Option<Result<(), ParseError>> {
        if self.is_done {
            return None;
        }
        found.clear();
        let mut text = &window.bytes()[self.bytes_read..];
        let outcome = match &mut self.parser {
            Parser::Text(reader) => reader.read(&mut text, found, BATCH),
            Parser::Table(records) => records.read(&mut text, found, BATCH),
        };
        (self.bytes_read, self.is_done) =
            (window.bytes().len() - text.len(), text.is_empty() || outcome.is_err());
        match &mut self.parser {
            Parser::Text(reader) if self.is_done => reader.end_chunk(self.ending, found),
            Parser::Table(records) if self.is_done && self.ending == Ending::End => {
                return Some(outcome.and_then(|()| records.end()));
            }
            _ => {}
        }
        Some(outcome)
    }
}

pub struct Chunker<'a> {
    source: Source<'a>,
    chunk_bytes: usize,
    reading: Reading,
    instructions: InstructionSet,
    parser: Parser,
    /// Whether the first lines have yet to show if this is a table.
    is_undecided: bool,
    looks_like_table: bool,
    /// Whether the last chunk ended in a CR, which the next bytes may make a longer line end.
    was_cut_at_cr: bool,
    has_ended: bool,
}

impl<'a> Chunker<'a> {
    pub fn new(
        source: Source<'a>,
        chunk_bytes: usize,
        reading: Reading,
        instructions: InstructionSet,
    ) -> Chunker<'a> {
        Chunker {
            source,
            chunk_bytes,
            instructions,
            parser: Parser::Text(Box::new(Reader::new(Some(instructions), reading.strict))),
            is_undecided: true,
            reading,
            looks_like_table: false,
            was_cut_at_cr: false,
            has_ended: false,
        }
    }

    /// A chunk may be empty: this never waits longer than a pause.
    pub fn next(&mut self, window: &mut Window) -> Option<Result<Chunk, FileError>> {
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        Some(self.cut(window).inspect(|chunk| self.has_ended = chunk.ending == Ending::End))
    }

    /// Leaves the parser in the state for the chunk behind this one.
    fn cut(&mut self, window: &mut Window) -> Result<Chunk, FileError> {
        self.source.start(window);
        loop {
            let wanted = self.chunk_bytes.max(window.bytes().len());
            let mut ending = self.source.widen(window, wanted).map_err(FileError::Read)?;
            if self.was_cut_at_cr && !window.bytes().is_empty() {
                window.skip(line::rest_of_end(window.bytes()));
                self.was_cut_at_cr = false;
            }
            let text = window.bytes();
            // Somebody may be waiting, and only `--strict` cares which line end it will be.
            let is_at_cr = ending == Ending::Pause && !self.reading.strict && text.ends_with(b"\r");
            let whole = if ending == Ending::End || is_at_cr {
                text.len()
            } else {
                line::whole_lines(text)
            };
            if self.is_undecided {
                self.decide(text, whole, ending)?;
            }
            let parser = self.parser.clone();
            let (mut length, longest) = match &mut self.parser {
                _ if ending == Ending::End => (text.len(), 0),
                _ if self.is_undecided => (0, usize::MAX),
                Parser::Text(reader) => {
                    reader.skip(&text[..whole], ending);
                    (whole, line::LONGEST)
                }
                Parser::Table(records) => (records.skip(text, whole), LONGEST_RECORD),
            };
            // What is too long whatever line end follows is left in, for the reader to refuse.
            if (text.len() - length).saturating_sub(3) > longest {
                (length, ending) = (text.len(), Ending::End);
            }
            if length > 0 || ending != Ending::More {
                self.was_cut_at_cr |= is_at_cr && length == text.len();
                self.source.cut(window, length);
                let looks_like_table = self.looks_like_table;
                return Ok(Chunk {
                    parser,
                    ending,
                    bytes_read: 0,
                    is_done: false,
                    looks_like_table,
                });
            }
        }
    }

    fn decide(&mut self, text: &[u8], whole: usize, ending: Ending) -> Result<(), FileError> {
        let Reading { strict, format, columns: ref wanted, is_in_folder, .. } = self.reading;
        let (format, instructions) =
            (strict.then_some(InputFormat::Text).or(format), self.instructions);
        match (Start { text, whole, ending, wanted, format, is_in_folder, instructions }).head() {
            Head::Undecided => return Ok(()),
            Head::Rows => {}
            Head::Table(records) => self.parser = Parser::Table(records),
            Head::Lacks(missing) => return Err(FileError::no_column(missing)),
            Head::Refused(error) => return Err(FileError::refusal(error)),
            Head::Text { columns, has_board } => {
                let must_be_table = wanted.needs_table()
                    || format.is_some_and(|format| format != InputFormat::Text);
                if must_be_table && (has_board || !(is_in_folder || text.trim_ascii().is_empty())) {
                    return Err(FileError::no_column(wanted.missing_among(columns)));
                }
                self.looks_like_table = !columns.is_empty();
            }
        }
        self.is_undecided = false;
        Ok(())
    }
}
