//! A table's records, each of which gets one answer.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use bstr::ByteSlice;

use super::columns::index_of;
use super::csv::{Dialect, Spans};
use super::json::{self, Framing, Framing::Values, Framing::Within};
use super::skeleton::{Skeleton, valid_length};
use super::{Columns, Field, LONGEST_RECORD, Step, is_blank};
use crate::read::text::cause::{Cause, ParseErrorKind, Remedy, broken};
use crate::read::text::line::{self, Line};
use crate::read::text::{BATCH, Found, ParseError, Parsed, only_board};
use crate::simd::InstructionSet;

/// What the head of an input has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub syntax: Syntax,
    /// Where the titles end, and where the first record starts.
    pub titles: usize,
    pub start: usize,
    /// The board's column, if that is not the default.
    pub column: Option<String>,
    /// The names of the fields of delimited text. That of a row's name is empty.
    pub names: Vec<String>,
    /// Whether there is known to be no record within quotes, or behind the closing bracket.
    pub is_trusted: bool,
}

impl Table {
    pub fn new(syntax: Syntax, header: Range<usize>, wanted: &Columns) -> Table {
        let (titles, start, column) = (header.start, header.end, wanted.board.clone());
        Table { syntax, titles, start, column, names: Vec::new(), is_trusted: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Delimited(Dialect),
    Json(Framing),
}

impl Syntax {
    #[inline(always)]
    pub(super) fn step(self, text: &[u8], spans: &mut Spans) -> Step {
        let window = &text[..text.len().min(LONGEST_RECORD + 4)];
        match self {
            Syntax::Delimited(dialect) => dialect.step(window, spans),
            Syntax::Json(framing) => framing.step(window),
        }
    }
}

/// Reads a table that comes in chunks of whole records.
#[derive(Clone, Debug)]
pub struct Records {
    table: Arc<Table>,
    wanted: Arc<Columns>,
    instructions: InstructionSet,
    is_at_start: bool,
    /// Whether the bracket round the records of JSON has been closed.
    is_closed: bool,
    /// How many lines it has counted. After [`Records::skip`] that is too few.
    pub lines: u64,
}

impl Records {
    pub fn new(table: Table, wanted: Columns, instructions: InstructionSet) -> Records {
        let (table, wanted) = (Arc::new(table), Arc::new(wanted));
        Records { table, wanted, instructions, is_at_start: true, is_closed: false, lines: 0 }
    }

    /// Passes over the records that no later text can change, and returns their bytes. The first
    /// `whole` bytes of the text are whole lines.
    pub fn skip(&mut self, mut text: &[u8], whole: usize) -> usize {
        let mut at = if std::mem::take(&mut self.is_at_start) { self.table.start } else { 0 };
        if let Syntax::Delimited(dialect) = self.table.syntax {
            text = &text[..self.without_last_blanks(&text[..whole]).max(at)];
            at += dialect.late_end(&text[at..]);
        }
        while at < text.len() && !self.is_closed {
            match self.table.syntax.step(&text[at..], &mut Spans::new()) {
                _ if self.table.syntax == Syntax::Json(Framing::Lines) => return whole,
                Step::Blank(bytes) | Step::Record(_, bytes) => at += bytes,
                Step::Close => self.is_closed = true,
                Step::Broken(offset) if at + offset < whole => return whole,
                Step::Open(_) | Step::Broken(_) => return at,
            }
        }
        text.len()
    }

    /// The length of the text without its last blank lines. In a table of one column, those are
    /// records only if another follows, or if they are very many.
    fn without_last_blanks(&self, text: &[u8]) -> usize {
        let filled = text.trim_ascii_end().len();
        let end = filled + Line::first_of(&text[filled..]).bytes_with_end() * filled.min(1);
        let is_single = self.table.names.len() == 1;
        if is_single && text.len() - end < LONGEST_RECORD { end } else { text.len() }
    }

    /// Reads a batch from the front of `text`. `is_last` says whether the input ends with it.
    pub fn read(&mut self, text: &mut &[u8], found: &mut Found, is_last: bool) -> Parsed<()> {
        let (table, wanted) = (self.table.clone(), self.wanted.clone());
        if std::mem::take(&mut self.is_at_start) {
            let titles = (1..).zip(line::lines(&text[..table.titles]));
            let notes = titles.filter(|(_, (title, _))| !is_blank(title));
            notes.for_each(|(number, _)| found.remarks.add_notes(number, 1));
            (self.lines, *text) = (line::ends_in(&text[..table.start]), &text[table.start..]);
        }
        let mut names = wanted.names();
        names[0] = table.column.as_deref().unwrap_or("board");
        let indices = names.iter().map(|name| index_of(&table.names, name).ok()?).collect();
        let last_blanks = if is_last { text.len() - self.without_last_blanks(text) } else { 0 };
        let (spans, skeleton, inner_ends) = (Spans::new(), None, 0);
        let mut batch = Batch { records: self, found, names, indices, spans, skeleton, inner_ends };
        while text.len() > last_blanks && batch.found.size() < BATCH {
            let bytes = batch.step(text)?;
            batch.records.lines += match table.syntax {
                Syntax::Json(Framing::Lines) => 1,
                Syntax::Json(_) => text[..bytes].find_iter("\n").count() as u64,
                Syntax::Delimited(_) => 1 + std::mem::take(&mut batch.inner_ends),
            };
            *text = &text[bytes..];
        }
        *text = if text.len() > last_blanks { text } else { &[] };
        let is_open = matches!(table.syntax, Syntax::Json(Within(_))) && !batch.records.is_closed;
        if is_open && is_last && text.is_empty() { batch.fail(BROKEN_JSON, b"", 0) } else { Ok(()) }
    }
}

const BROKEN_JSON: Refusal = ("the JSON is broken or cut short in this record", Remedy::Format);
const BEHIND_ARRAY: Refusal = ("more than notes follows the array of records", Remedy::Format);
const OPEN_QUOTE: Refusal = ("this quote is never closed", Remedy::Quotes);
const STRAY_QUOTE: Refusal = ("text follows a closing quote, so one may be lost", Remedy::Quotes);
const QUOTED_RECORD: Refusal = ("a record stands in quotes, so one may be lost", Remedy::Quotes);
const OTHER_HEADER: Refusal = ("the header comes again, in another order", Remedy::Format);
const NOT_UTF8: Refusal = ("a kept field is not UTF-8, which JSON must be", Remedy::Encoding);

type Refusal = (&'static str, Remedy);

/// What serves all records of a batch.
struct Batch<'a> {
    records: &'a mut Records,
    found: &'a mut Found,
    /// The wanted names, and in delimited text the field of each.
    names: Vec<&'a str>,
    indices: Vec<Option<usize>>,
    spans: Spans,
    skeleton: Option<Skeleton>,
    /// The line ends within the quoted fields of the latest record.
    inner_ends: u64,
}

impl Batch<'_> {
    /// Reads what starts the text, and returns its bytes.
    #[inline(always)]
    fn step(&mut self, text: &[u8]) -> Parsed<usize> {
        let Table { syntax, is_trusted, .. } = *self.records.table;
        if self.records.is_closed {
            // Line by line, so that a fault is on the first.
            let line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(text);
            let is_note = is_trusted || line.find_byteset("#[{").is_none();
            return if is_note { Ok(line.len()) } else { self.fail(BEHIND_ARRAY, line, 0) };
        }
        let step = syntax.step(text, &mut self.spans);
        self.records.is_closed = matches!(step, Step::Close);
        match (step, syntax) {
            (Step::Blank(bytes), _) => Ok(bytes),
            (Step::Close, _) => Ok(1),
            (Step::Record(span, end), _) if span.len() <= LONGEST_RECORD => match syntax {
                Syntax::Json(framing) => self.json(framing, text[span].trim_ascii()).map(|()| end),
                Syntax::Delimited(dialect) => self.delimited(dialect, &text[span]).map(|()| end),
            },
            (Step::Record(..) | Step::Open(_), _) if text.len() > LONGEST_RECORD => {
                let words = "the record is longer than 1 MiB: is a quote not closed?";
                Err(self.error(ParseErrorKind::NotText.because(words), text, 0))
            }
            // Only the end of the chunk shows that a word such as `null` is whole.
            (Step::Open(_), Syntax::Json(Values)) => self.json(Values, text).map(|()| text.len()),
            (Step::Open(at), Syntax::Delimited(_)) => self.fail(OPEN_QUOTE, text, at),
            (Step::Broken(at), Syntax::Delimited(_)) => self.fail(STRAY_QUOTE, text, at),
            _ => self.fail(BROKEN_JSON, text, 0),
        }
    }

    #[inline(always)]
    fn delimited(&mut self, dialect: Dialect, record: &[u8]) -> Parsed<()> {
        let (table, spans) = (&*self.records.table, &self.spans);
        let field = |index: Option<usize>| dialect.field(record, spans, index);
        let mut board = self.board(&field(self.indices[0]));
        if memchr::memchr3(b'\n', b'\r', 0, record).is_some() {
            // Two stray quotes pair up, and make one record of the lines from one to the other.
            let is_record = |&(line, _): &(&[u8], _)| {
                let fields: Vec<_> = line.split(|&byte| byte == dialect.delimiter).collect();
                let field = self.indices[0].and_then(|index| fields.get(index));
                let is_sound = |field: &&[u8]| field.len() > 16 && self.board(field).is_ok();
                line != record && fields.len() >= table.names.len() && field.is_some_and(is_sound)
            };
            // One such line may hold the record's own board.
            let is_parted = memchr::memchr_iter(dialect.delimiter, record).count() >= spans.len();
            let lines = line::lines(if is_parted || spans.len() == 1 { record } else { b"" });
            let quoted = lines.filter(is_record).nth(usize::from(board.is_ok()));
            if let Some((_, rest)) = quoted.filter(|_| !table.is_trusted) {
                return self.fail(QUOTED_RECORD, record, record.len() - rest.len());
            }
            self.inner_ends = line::ends_in(record);
            board = record.find_byte(0).map_or(board, |at| self.damage("has a NUL", record, at));
        }
        let is_filled = |&index: &usize| !field(Some(index)).trim_ascii().is_empty();
        if let Some(surplus) = (table.names.len()..spans.len()).find(is_filled) {
            board = self.damage("has more fields than the header", record, spans[surplus].start);
        }
        if board.is_err() {
            let fields = dialect.names(record, spans);
            let has_names = table.names.iter().all(|name| name.is_empty() || fields.contains(name));
            let is_missing = table.names.len() == 1 && fields[0].is_empty();
            match fields.len() {
                1 if is_blank(record) && !is_missing => return Ok(()),
                2.. if fields.concat().is_empty() => {
                    self.found.remarks.add_notes(self.records.lines + 1, 1);
                    return Ok(());
                }
                // The header comes again where files were joined.
                _ if !has_names || table.titles == table.start => {}
                _ if table.names.ends_with(&fields) => return Ok(()),
                _ => return self.fail(OTHER_HEADER, record, 0),
            }
        }
        self.add(board, |batch, name| dialect.field(record, &batch.spans, batch.indices[name]))
    }

    #[inline(always)]
    fn json(&mut self, framing: Framing, record: &[u8]) -> Parsed<()> {
        if self.skeleton.as_mut().is_some_and(|skeleton| skeleton.fits(record)) {
            let value = |batch: &Self, name| batch.skeleton.as_ref()?.value(record, name);
            let board = self.board(&json::text_of(value(self, 0).unwrap_or(b"null")));
            return self.add(board, |batch, name| value(batch, name).unwrap_or(b"null").into());
        }
        let is_valid = valid_length(record) == Some(record.len());
        let record = match if is_valid { Ok(record.into()) } else { json::valid(record) } {
            Ok(record) => record,
            Err(_) if framing != Framing::Lines => return self.fail(BROKEN_JSON, record, 0),
            Err(error) => {
                let at = error.column().saturating_sub(1).min(record.len());
                let board = self.damage("is no valid JSON", record, at);
                return self.add(board, |_, _| b"null".into());
            }
        };
        if self.skeleton.is_none() && self.found.size() < 4 {
            self.skeleton = Skeleton::of(&record, &self.names);
        }
        let value = |name| json::get(&record, name).unwrap_or(b"null");
        // Unless a column is named, a record that is no object is the board itself.
        let is_bare = self.records.table.column.is_none() && record[0] != b'{';
        let field = json::text_of(if is_bare { &record } else { value(self.names[0]) });
        self.add(self.board(&field), |batch, name| value(batch.names[name]).into())
    }

    /// Adds the record that starts on the next line. `at` gives its field for a name's index.
    #[inline(always)]
    fn add<'t>(&mut self, board: Parsed, at: impl Fn(&Self, usize) -> Cow<'t, [u8]>) -> Parsed<()> {
        let is_json = matches!(self.records.table.syntax, Syntax::Json(_));
        let first_kept = self.names.len() - self.records.wanted.kept.len();
        if first_kept > 1 {
            let parts = [at(self, 1), if first_kept > 2 { at(self, 2) } else { Cow::default() }];
            let text = |part| if is_json { json::text_of(part) } else { part.trim_ascii().into() };
            self.found.fields.push_claim([&text(&parts[0]), &text(&parts[1])]);
        }
        for name in first_kept..self.names.len() {
            let text = at(self, name);
            if self.records.wanted.needs_utf8 && !text.is_utf8() {
                return self.fail(NOT_UTF8, &text, 0);
            }
            self.found.fields.push(if is_json { Field::Json(&text) } else { Field::Text(&text) });
        }
        self.found.add(board);
        Ok(())
    }

    fn board(&self, field: &[u8]) -> Parsed {
        let Records { instructions, lines, .. } = *self.records;
        only_board(field, instructions).map_err(|error| error.in_record(lines + 1))
    }

    fn damage(&self, words: &str, record: &[u8], at: usize) -> Parsed {
        let cause = ParseErrorKind::BrokenRecord.because(format!("the record {words}"));
        Err(self.error(cause, record, at))
    }

    fn fail<T>(&self, (words, remedy): Refusal, record: &[u8], at: usize) -> Parsed<T> {
        Err(self.error(broken(words, remedy), record, at))
    }

    fn error(&self, cause: Cause, record: &[u8], at: usize) -> ParseError {
        ParseError::within(cause, self.records.lines + 1, record, at)
    }
}
