//! A table's records, each of which takes one place.

use std::borrow::Cow;
use std::sync::Arc;

use super::array::{self, Step};
use super::columns::{Columns, Field};
use super::csv::{Layout, Places, Quotes};
use super::sample::is_blank;
use super::skeleton::Skeleton;
use super::{Extent, LONGEST_RECORD, json};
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

    /// Returns the bytes that it took, as do the next two.
    #[inline]
    fn csv_record(
        &mut self,
        table: &Table,
        text: &[u8],
        fields: &mut Places,
        found: &mut Found,
    ) -> Result<usize, ParseError> {
        let Syntax::Csv { layout, ref header, ref places, counts_empty_lines } = table.syntax
        else {
            unreachable!("the caller has looked")
        };
        let record = layout.record(text, fields);
        let content = record.lines.text;
        self.refuse_if_long(content)?;
        let inner_ends =
            memchr::memchr2(b'\n', b'\r', content).map_or(0, |_| line::ends_in(content));
        let is_in_doubt = layout.dialect.quotes == Quotes::InDoubt;
        if is_in_doubt && inner_ends > 0 && record.flaw.is_none() && layout.is_several(content) {
            return Err(self.error(Cause::QuotesInDoubt, content, 0));
        }
        let field = |place: Option<usize>| match (place, record.flaw) {
            (Some(place), None) => layout.dialect.field(text, fields, place),
            _ => Cow::default(),
        };
        let is_empty_row = || {
            layout.width > 1
                && (0..fields.len()).all(|place| field(Some(place)).trim_ascii().is_empty())
        };
        let board = field(places[0]);
        if is_blank(content) {
            self.empty_lines += usize::from(counts_empty_lines);
        } else if self.empty_lines > 0 {
            let number = self.lines + 1 - self.empty_lines as u64;
            self.empty_lines -= 1;
            let fields = table.claims.min(1) + table.wanted.kept.len();
            (0..fields).for_each(|_| found.fields.push(Field::Text(b"")));
            found.add(Err(ParseError::new(Cause::NoBoard, number, b"", 0)));
            return Ok(0);
        // The header comes again where files were joined.
        } else if line::without_mark(content) != header
            && (record.flaw.is_some() || !board.is_empty() || !is_empty_row())
        {
            let board = match record.flaw {
                Some(quote) => Err(self.error(
                    Cause::BrokenQuote { may_be_letter: is_in_doubt },
                    content,
                    quote,
                )),
                None => self.board(&board),
            };
            let (claims, kept) = places[1..].split_at(table.claims);
            if !claims.is_empty() {
                let parts = [0, 1].map(|part| field(claims.get(part).copied().flatten()));
                found.fields.push_claim([parts[0].trim_ascii(), parts[1].trim_ascii()]);
            }
            kept.iter().for_each(|&place| found.fields.push(Field::Text(&field(place))));
            found.add(board);
        }
        self.lines += 1 + inner_ends;
        Ok(record.lines.bytes_with_end())
    }

    fn array_step(
        &mut self,
        text: &[u8],
        skeleton: &mut Learnt,
        found: &mut Found,
    ) -> Result<usize, ParseError> {
        let bytes = match self.step(text) {
            Ok(Step::Blank(bytes)) => bytes,
            Ok(Step::End) => 1,
            Ok(Step::Item(Extent::Whole(length), bytes)) => {
                self.json_record(&text[..length], skeleton, found);
                bytes
            }
            Ok(Step::Item(extent, bytes)) => {
                self.refuse_if_long(&text[..bytes])?;
                let offset = if extent == Extent::Open(0) { 0 } else { bytes };
                return Err(self.error(
                    Cause::BrokenArray,
                    &text[..text.len().min(offset + 1)],
                    offset,
                ));
            }
            Err(line) if line.text.contains(&b'#') => {
                return Err(self.error(Cause::BehindArray, line.text, 0));
            }
            Err(line) => return self.refuse_if_long(line.text).map(|()| self.note(line, found)),
        };
        self.lines += memchr::memchr_iter(b'\n', &text[..bytes]).count() as u64;
        Ok(bytes)
    }

    #[inline]
    fn json_record(&self, text: &[u8], skeleton: &mut Learnt, found: &mut Found) {
        let Table { wanted, names, .. } = &*self.table;
        if let Some(skeleton) = skeleton.get_or_insert_with(|| Skeleton::of(text, &wanted.names()))
            && skeleton.fits(text)
        {
            self.add_json_fields(|name| skeleton.value(text, name), found);
            return found.add(self.board(&json::text_of(skeleton.value(text, 0))));
        }
        json::read(text, |record| {
            self.add_json_fields(|name| record.as_ref().ok()?.get(&names[name]).ok()?, found);
            found.add(match record.map(|record| record.board(wanted.board.as_deref())) {
                Ok(Ok(board)) => self.board(&json::text_of(board)),
                Ok(Err(_)) => Err(self.error(Cause::AmbiguousColumn, text, 0)),
                Err(offset) => Err(self.error(Cause::BrokenJson, text, offset)),
            });
        })
    }

    /// `value` gives the value for a name, by its index.
    #[inline]
    fn add_json_fields<'a>(&self, value: impl Fn(usize) -> Option<&'a [u8]>, found: &mut Found) {
        let Table { ref names, claims, .. } = *self.table;
        if claims > 0 {
            let parts =
                [1, 2].map(|name| json::text_of((name <= claims).then(|| value(name)).flatten()));
            found.fields.push_claim([&parts[0], &parts[1]]);
        }
        for name in 1 + claims..names.len() {
            found.fields.push(Field::Json(value(name).unwrap_or(b"null")));
        }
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
