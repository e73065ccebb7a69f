//! A part of a source that a thread can read by itself.

use std::ops::Range;

use super::range;
use crate::read::FileError;
use crate::read::packed::PackedReader;
use crate::read::table::Records;
use crate::read::text::{BATCH, Ending, Found, Reader, Templates};
use crate::simd::InstructionSet;

#[derive(Clone)]
pub enum Parser {
    Text(Box<Reader>),
    Table(Records),
    Packed(PackedReader),
}

/// Its bytes are in the window that it was cut in.
#[derive(Clone)]
pub struct Chunk {
    /// `None` for an empty chunk before the format is known.
    parser: Option<Parser>,
    instructions: InstructionSet,
    pub ending: Ending,
    /// Whether the text looks like a table in which no column holds boards.
    pub looks_like_table: bool,
    /// Which of its boards are wanted, counted from the next that is read.
    pub wanted: Range<u64>,
    bytes_read: usize,
    is_done: bool,
}

impl Chunk {
    pub fn new(
        parser: Option<Parser>,
        ending: Ending,
        looks_like_table: bool,
        instructions: InstructionSet,
    ) -> Chunk {
        Chunk {
            parser,
            instructions,
            ending,
            looks_like_table,
            wanted: range::ALL,
            bytes_read: 0,
            is_done: false,
        }
    }

    /// How many lines its reader has counted, which for the chunks before may be too few.
    pub fn lines(&self) -> u64 {
        match &self.parser {
            Some(Parser::Text(reader)) => reader.lines,
            Some(Parser::Table(records)) => records.lines,
            _ => 0,
        }
    }

    /// Puts its next wanted boards in `found`. `None` once there are no more. An error ends the
    /// reading, and comes with the boards before it.
    pub fn next_batch(
        &mut self,
        bytes: &[u8],
        found: &mut Found,
        templates: &mut Templates,
    ) -> Option<Result<(), FileError>> {
        let parser = self.parser.as_mut().filter(|_| !self.is_done)?;
        found.clear();
        let (mut rest, is_last) = (&bytes[self.bytes_read..], self.ending == Ending::End);
        let outcome = match parser {
            Parser::Text(reader) => {
                // Notes behind the last wanted board deserve no warning.
                let enough = self.wanted.end.min(BATCH as u64) as usize;
                let outcome = reader.read(&mut rest, found, enough, Some(templates));
                if rest.is_empty() {
                    reader.end_chunk(self.ending, found);
                }
                outcome.map_err(FileError::refusal)
            }
            Parser::Table(records) => {
                records.read(&mut rest, found, is_last).map_err(FileError::refusal)
            }
            Parser::Packed(reader) => {
                let outcome = if rest.is_empty() {
                    Ok(())
                } else {
                    reader.read(&mut rest, &mut found.boards, self.instructions)
                };
                outcome
                    .and_then(|()| if rest.is_empty() && is_last { reader.end() } else { Ok(()) })
                    .map_err(FileError::Read)
            }
        };
        let boards = found.places() as u64;
        range::keep(found, &self.wanted);
        self.wanted = range::after(boards, &self.wanted);
        (self.bytes_read, self.is_done) =
            (bytes.len() - rest.len(), rest.is_empty() || outcome.is_err() || self.wanted.end == 0);
        // What is wrong behind the last wanted board changes no answer.
        Some(if self.wanted.end == 0 { Ok(()) } else { outcome })
    }
}
