//! A table's records, each of which takes one place.

mod delimited;
mod json;

use std::sync::Arc;

use super::array::{self, Step};
use super::columns::Columns;
use super::csv::{Layout, Places};
use super::sample::is_blank;
use super::skeleton::Skeleton;
use super::{Extent, LONGEST_RECORD};
use crate::puzzle::Board;
use crate::simd::InstructionSet;
use crate::text::boards::only_board;
use crate::text::error::{Cause, ParseError};
use crate::text::found::Found;
use crate::text::line::{self, Line};

#[derive(Debug)]
pub enum Syntax {
    /// `places` has the field for each of the wanted names.
    Csv {
        layout: Layout,
        header: Vec<u8>,
        places: Vec<Option<usize>>,
        counts_empty_lines: bool,
    },
    JsonLines,
    JsonArray,
}

#[derive(Debug)]
struct Table {
    syntax: Syntax,
    wanted: Columns,
    /// [`Columns::names`], and how many of them are the claim's.
    names: Vec<String>,
    claims: usize,
    instructions: InstructionSet,
}

/// The skeleton of a batch's first record, once that has been looked at.
type Learnt = Option<Option<Skeleton>>;

/// Reads a table that comes in chunks of whole records.
#[derive(Clone, Debug)]
pub struct Records {
    table: Arc<Table>,
    /// How many lines of notes are still to come above the table.
    notes: usize,
    lines: u64,
    /// Under a header of one name, the empty lines that are places if a record follows.
    empty_lines: usize,
    is_in_array: bool,
}

impl Records {
    pub fn new(
        syntax: Syntax,
        wanted: Columns,
        notes: usize,
        instructions: InstructionSet,
    ) -> Records {
        let names = wanted.names().into_iter().map(str::to_owned).collect();
        let claims = wanted.claim_names().len();
        let table = Arc::new(Table { syntax, wanted, names, claims, instructions });
        Records { table, notes, lines: 0, empty_lines: 0, is_in_array: false }
    }

    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// Passes over the records that are whole whatever follows them, and returns their bytes. The
    /// first `whole` bytes of the text are whole lines.
    pub fn skip(&mut self, text: &[u8], whole: usize) -> usize {
        let below_notes = line::lines(text).nth(std::mem::take(&mut self.notes));
        let mut at = text.len() - below_notes.map_or(0, |(_, from_here)| from_here.len());
        match self.table.syntax {
            Syntax::JsonLines => return whole,
            Syntax::Csv { layout, counts_empty_lines, .. } => {
                let mut fields = Places::new();
                at += layout.late_record(&text[at.min(whole)..whole], &mut fields);
                while at < whole {
                    let record = layout.record(&text[at..whole], &mut fields);
                    if record.is_open {
                        break;
                    }
                    let is_empty = counts_empty_lines && is_blank(record.lines.text);
                    self.empty_lines = if is_empty { self.empty_lines + 1 } else { 0 };
                    at += record.lines.bytes_with_end();
                }
                // The next chunk counts its lines from here, and those of the empty ones back.
                self.lines = self.empty_lines as u64;
            }
            Syntax::JsonArray => {
                while at < text.len() {
                    let rest = &text[at..];
                    at += match self.step(rest) {
                        Ok(Step::Item(Extent::Open(_), _)) => break,
                        Err(_) if at >= whole => break,
                        Ok(Step::Blank(bytes) | Step::Item(Extent::Whole(_), bytes)) => bytes,
                        Ok(Step::End) => 1,
                        Ok(Step::Item(Extent::Broken(_), _)) => rest.len(),
                        Err(line) => line.bytes_with_end(),
                    };
                }
            }
        }
        at
    }

    /// The next step of an array, or else a line that stands outside it.
    fn step<'a>(&mut self, text: &'a [u8]) -> Result<Step, Line<'a>> {
        if self.is_in_array {
            let step = array::step(&text[..text.len().min(LONGEST_RECORD + 1)]);
            self.is_in_array = !matches!(step, Step::End);
            return Ok(step);
        }
        let content = line::without_mark(text).trim_ascii_start();
        self.is_in_array = content.starts_with(b"[");
        match text.len() - content.len() + usize::from(self.is_in_array) {
            0 => Err(Line::first_within(text, LONGEST_RECORD)),
            bytes => Ok(Step::Blank(bytes)),
        }
    }

    /// As [`Reader::read`](crate::text::Reader::read).
    pub fn read(
        &mut self,
        text: &mut &[u8],
        found: &mut Found,
        enough: usize,
    ) -> Result<(), ParseError> {
        let (table, mut fields, mut skeleton) = (self.table.clone(), Places::new(), None);
        while !text.is_empty() && found.size() < enough {
            let bytes = match &table.syntax {
                _ if self.notes > 0 => {
                    self.notes -= 1;
                    self.note(Line::first_within(text, text.len()), found)
                }
                Syntax::Csv { .. } => self.csv_record(&table, text, &mut fields, found)?,
                Syntax::JsonLines => {
                    let line = Line::first_within(text, LONGEST_RECORD);
                    self.refuse_if_long(line.text)?;
                    if !is_blank(line.text) {
                        self.json_record(line::without_mark(line.text), &mut skeleton, found);
                    }
                    self.lines += 1;
                    line.bytes_with_end()
                }
                Syntax::JsonArray => self.array_step(text, &mut skeleton, found)?,
            };
            *text = &text[bytes..];
        }
        Ok(())
    }

    /// The error, if the input must not end here.
    pub fn end(&self) -> Result<(), ParseError> {
        if self.is_in_array { Err(self.error(Cause::BrokenArray, b"", 0)) } else { Ok(()) }
    }

    fn note(&mut self, line: Line<'_>, found: &mut Found) -> usize {
        self.lines += 1;
        if !line.text.trim_ascii().is_empty() {
            found.remarks.add_notes(self.lines, 1);
        }
        line.bytes_with_end()
    }

    #[inline]
    fn board(&self, field: &[u8]) -> Result<Board, ParseError> {
        only_board(field, self.table.instructions).map_err(|error| error.in_record(self.lines + 1))
    }

    #[inline]
    fn refuse_if_long(&self, record: &[u8]) -> Result<(), ParseError> {
        if record.len() > LONGEST_RECORD {
            Err(self.error(Cause::RecordTooLong, record, 0))
        } else {
            Ok(())
        }
    }

    /// For the record that starts on the next line.
    fn error(&self, cause: Cause, record: &[u8], offset: usize) -> ParseError {
        let line = Line::first_of(record).text;
        ParseError::new(cause, self.lines + 1, line, line.len().min(offset))
    }
}
