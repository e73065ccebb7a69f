//! Cuts a source into chunks of whole lines or records, each with a reader in the state to start on it.

use crate::input::{FileError, Source, Window};
use crate::simd::InstructionSet;
use crate::text::{
    BATCH, Columns, Ending, Found, Head, LONGEST_RECORD, ParseError, Reader, Records, line,
};

/// How a source is to be read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Whether to object to every forgiven spelling, and to tables.
    pub strict: bool,
    /// What is wanted of a table.
    pub columns: Columns,
    /// Whether the source need not be a file of boards.
    pub is_in_folder: bool,
}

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
        if let (true, Parser::Text(reader)) = (self.is_done, &mut self.parser) {
            reader.end_chunk(self.ending, found);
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
        Some(self.cut(window).map(|ending| {
            let (parser, looks_like_table) = (self.parser.clone(), self.looks_like_table);
            self.has_ended = ending == Ending::End;
            match &mut self.parser {
                Parser::Text(reader) if !self.has_ended => reader.skip(window.bytes(), ending),
                Parser::Table(records) if !window.bytes().is_empty() => records.skip(),
                _ => {}
            }
            Chunk { parser, ending, bytes_read: 0, is_done: false, looks_like_table }
        }))
    }

    fn cut(&mut self, window: &mut Window) -> Result<Ending, FileError> {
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
            let lines = if ending == Ending::End || is_at_cr {
                text
            } else {
                &text[..line::whole_lines(text)]
            };
            if self.is_undecided {
                self.decide(
                    lines,
                    ending == Ending::End || text.len() - lines.len() > LONGEST_RECORD,
                )?;
            }
            let (mut length, longest) = match &self.parser {
                _ if self.is_undecided => (0, usize::MAX),
                Parser::Text(_) => (lines.len(), line::LONGEST),
                Parser::Table(records) => (records.whole_records(lines), LONGEST_RECORD),
            };
            // What is too long whatever line end follows is left in, for the reader to refuse.
            if ending == Ending::End || (text.len() - length).saturating_sub(3) > longest {
                (length, ending) = (text.len(), Ending::End);
            }
            if length > 0 || ending != Ending::More {
                self.was_cut_at_cr |= is_at_cr && length == text.len();
                self.source.cut(window, length);
                return Ok(ending);
            }
        }
    }

    fn decide(&mut self, lines: &[u8], is_all: bool) -> Result<(), FileError> {
        let Reading { strict, columns: wanted, is_in_folder } = &self.reading;
        match wanted.head(lines, is_all, self.instructions).map_err(FileError::no_column)? {
            Head::Undecided => return Ok(()),
            Head::Table(records) if !strict => self.parser = Parser::Table(records),
            Head::Table(_) => {}
            Head::Plain { has_nul: true, .. } if *is_in_folder => {
                return Err(FileError::NotText(ParseError::binary()));
            }
            Head::Plain { columns, has_board, has_nul } => {
                self.looks_like_table = !columns.is_empty();
                if has_board || !(*is_in_folder || lines.trim_ascii().is_empty()) {
                    wanted.demand_table(columns).map_err(|missing| match has_nul {
                        true => FileError::NotText(ParseError::binary()),
                        false => FileError::no_column(missing),
                    })?;
                }
            }
        }
        self.is_undecided = false;
        Ok(())
    }
}
