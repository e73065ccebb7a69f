//! A table's records, each of which takes one place.

use std::sync::Arc;

use super::csv::{self, Extent, Fields};
use super::{LONGEST_RECORD, json};
use crate::simd::InstructionSet;
use crate::text::boards::only_board;
use crate::text::error::{Cause, ParseError};
use crate::text::found::Found;
use crate::text::line::{self, Line};

/// The board's column comes first, and then those of a claim.
#[derive(Debug)]
pub enum Syntax {
    Csv { delimiter: u8, header: Vec<u8>, columns: Vec<usize> },
    Json { names: Vec<String> },
}

/// Reads a table that comes in chunks of whole records.
#[derive(Clone, Debug)]
pub struct Records {
    syntax: Arc<Syntax>,
    instructions: InstructionSet,
    /// How many lines of notes are still to come above the table.
    notes: usize,
    lines: u64,
}

impl Records {
    pub fn new(syntax: Syntax, notes: usize, instructions: InstructionSet) -> Records {
        Records { syntax: Arc::new(syntax), instructions, notes, lines: 0 }
    }

    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// How many bytes of these whole lines are whole records, whatever follows them.
    pub fn whole_records(&self, text: &[u8]) -> usize {
        let Syntax::Csv { delimiter, .. } = *self.syntax else { return text.len() };
        let mut rest =
            line::lines(text).nth(self.notes).map_or(&[][..], |(_, from_here)| from_here);
        while !rest.is_empty() {
            rest = match csv::extent(&rest[..rest.len().min(LONGEST_RECORD + 1)], delimiter) {
                Extent::Open(_) => break,
                extent => &rest[first_record(rest, extent).bytes_with_end()..],
            };
        }
        text.len() - rest.len()
    }

    /// Gets ready for the chunk behind one that is not empty.
    pub fn skip(&mut self) {
        self.notes = 0;
    }

    /// As [`Reader::read`](crate::text::Reader::read).
    pub fn read(
        &mut self,
        text: &mut &[u8],
        found: &mut Found,
        enough: usize,
    ) -> Result<(), ParseError> {
        let syntax = self.syntax.clone();
        let (mut fields, mut values) = (None, [const { Vec::new() }; 3]);
        while !text.is_empty() && found.size() < enough {
            let (number, window) = (self.lines + 1, &text[..text.len().min(LONGEST_RECORD + 1)]);
            let extent = match *syntax {
                Syntax::Csv { delimiter, .. } if self.notes == 0 => csv::extent(window, delimiter),
                _ => Extent::Whole(Line::first_within(window, LONGEST_RECORD).text.len()),
            };
            let record = first_record(text, extent);
            let error = |cause, offset| {
                let line = Line::first_of(record.text).text;
                ParseError::new(cause, number, line, line.len().min(offset))
            };
            if record.text.len() > LONGEST_RECORD
                || (matches!(extent, Extent::Open(_)) && window.len() > LONGEST_RECORD)
            {
                return Err(error(Cause::RecordTooLong, 0));
            }
            *text = &text[record.bytes_with_end()..];
            self.lines += 1 + line::ends_in(record.text);

            let content = line::without_mark(record.text);
            let mut claim = [&[][..]; 2];
            let field = match (&*syntax, extent) {
                _ if self.notes > 0 => {
                    self.notes -= 1;
                    if !content.trim_ascii().is_empty() {
                        found.remarks.add_notes(number, 1);
                    }
                    continue;
                }
                // A table that was copied from Markdown ends in its fence.
                _ if matches!(content.trim_ascii(), b"" | b"```") => continue,
                (_, Extent::Open(offset) | Extent::Broken(offset)) => {
                    Err(error(Cause::BrokenQuote, offset))
                }
                (Syntax::Csv { delimiter, header, columns }, _) => {
                    let fields =
                        fields.get_or_insert_with(|| Fields::new(*delimiter)).split(content);
                    // The header comes again where files were joined.
                    if content == header || fields.all().all(<[u8]>::is_empty) {
                        continue;
                    }
                    claim
                        .iter_mut()
                        .zip(&columns[1..])
                        .for_each(|(part, &column)| *part = fields.get(column));
                    Ok(fields.get(columns[0]))
                }
                (Syntax::Json { names }, _) => {
                    let read = json::read(content, names, &mut values).or_else(|_| {
                        // A claim that is no Unicode does not damage its board.
                        let read = json::read(content, &names[..1], &mut values);
                        values[1].extend("\u{FFFD}".as_bytes());
                        read
                    });
                    claim = [&values[1], &values[2]];
                    read.map(|()| &values[0][..]).map_err(|offset| error(Cause::BrokenJson, offset))
                }
            };
            if syntax.has_claims() {
                found.claims.push(claim);
            }
            let board = |field| {
                only_board(field, self.instructions).map_err(|error| error.in_record(number))
            };
            found.add(field.and_then(board));
        }
        Ok(())
    }
}

impl Syntax {
    fn has_claims(&self) -> bool {
        match self {
            Syntax::Csv { columns, .. } => columns.len() > 1,
            Syntax::Json { names } => names.len() > 1,
        }
    }
}

/// A record with a broken quote is its first line, so that those behind it keep their places.
pub fn first_record(text: &[u8], extent: Extent) -> Line<'_> {
    match extent {
        Extent::Whole(length) => Line::ending_at(text, length),
        Extent::Open(_) | Extent::Broken(_) => Line::first_within(text, LONGEST_RECORD),
    }
}
