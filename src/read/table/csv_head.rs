//! Whether delimited text is a table, and where its header is.

use std::{iter::repeat, ops::Range};

use bstr::ByteSlice;

use super::columns::index_of;
use super::csv::{Dialect, Spans};
use super::head::{MOST_RECORDS, Start, Survey, any_has_board};
use super::holding::{Holding, in_text, open_brackets};
use super::records::{Syntax, Table};
use super::{Step, is_blank};
use crate::read::InputFormat;
use crate::read::text::grammar::MOST_ROWS;
use crate::read::text::line::ends_in;

/// The ways to read the text as a table. `first_board` is where the first line that shows a
/// board ends, and `is_code` says whether a bracket is open above it.
pub fn surveys(start: Start, first_board: Option<usize>, is_code: bool) -> Vec<Survey> {
    let delimiters: &[u8] = match start.format {
        None => b"\t;,",
        Some(InputFormat::Csv) => b";,",
        Some(InputFormat::Tsv | InputFormat::TsvUnquoted) => b"\t",
        Some(_) => b"",
    };
    // A table shows its delimiter by the end of its first board's record, unless it has one column.
    let top = &start.lines[..first_board.unwrap_or(start.lines.len())];
    let is_in_quotes = top.find_iter("\"").count() % 2 == 1;
    let has_name = top.to_ascii_lowercase().contains_str("board") || start.needs_table();
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for &delimiter in delimiters {
        let may_be_single = has_name && delimiters.ends_with(&[delimiter]);
        if is_in_quotes || top.contains(&delimiter) || may_be_single {
            let has_quotes = start.format != Some(InputFormat::TsvUnquoted);
            let sample = Sample::new(start, Dialect { delimiter, has_quotes }, first_board);
            // A number names a column of a table with no header.
            let is_number = start.wanted.board_name().parse::<u64>().is_ok();
            named.extend(sample.under_named_header().filter(|_| !is_number));
            // One column may be a mere list below a title, but such a list has no rows in quotes.
            let is_column = (is_in_quotes && !is_code) || start.format.is_some();
            unnamed.extend(is_column.then(|| sample.single_column()).flatten());
            unnamed.extend((!is_code || start.needs_table()).then(|| sample.by_width()));
        }
    }
    named.into_iter().chain(unnamed).collect()
}

struct Record {
    span: Range<usize>,
    fields: Vec<String>,
    /// Whether it is one field near a stray quote, and so may be only a row of a board.
    is_adrift: bool,
}

impl Record {
    fn holding(&self, index: usize) -> Holding {
        self.fields.get(index).map_or(Holding::Missing, |field| in_text(field.as_bytes()))
    }

    /// Whether all its fields read as names. The first may be empty, as pandas writes it.
    fn is_wordy(&self) -> bool {
        let is_value = |field: &String| matches!(field.as_bytes(), [b'0'..=b'9' | b'#', ..]);
        let has_gap = (1..self.fields.len()).any(|index| self.holding(index) == Holding::Missing);
        !self.fields.iter().any(is_value) && !has_gap && !self.is_code()
    }

    /// The board may be missing.
    fn is_only_a_board(&self) -> bool {
        self.fields.len() == 1 && matches!(self.holding(0), Holding::Missing | Holding::Board)
    }

    fn is_code(&self) -> bool {
        self.fields.iter().any(|field| open_brackets(field.as_bytes()) != 0)
    }
}

/// The first records as one dialect reads them, without blank lines and rows of empty fields.
struct Sample<'a> {
    start: Start<'a>,
    dialect: Dialect,
    records: Vec<Record>,
    /// How many of them end above the first board.
    above: usize,
    is_full: bool,
}

impl<'a> Sample<'a> {
    fn new(start: Start<'a>, dialect: Dialect, first_board: Option<usize>) -> Self {
        let (mut at, mut spans, mut records, mut is_full) = (0, Spans::new(), Vec::new(), false);
        while at < start.lines.len() && !is_full {
            let (rest, unquoted) = (&start.lines[at..], Dialect { has_quotes: false, ..dialect });
            // A lost quote must not hide a table. It is refused when its record is read.
            let step = match dialect.step(rest, &mut spans) {
                Step::Open(_) if start.may_go_on() => break,
                Step::Open(_) | Step::Broken(_) => unquoted.step(rest, &mut spans),
                record => record,
            };
            let Step::Record(span, bytes) = step else { break };
            let fields = dialect.names(rest, &spans);
            if !is_blank(&rest[span]) && (fields.len() == 1 || !fields.concat().is_empty()) {
                records.push(Record { span: at..at + bytes, fields, is_adrift: false });
            }
            (at, is_full) = (at + bytes, records.len() > MOST_RECORDS);
        }
        let quotes = |record: &Record| start.lines[record.span.clone()].find_iter("\"").count();
        let is_odd: Vec<_> = records.iter().map(|record| quotes(record) % 2 == 1).collect();
        for (index, record) in records.iter_mut().enumerate() {
            let near = index.saturating_sub(MOST_ROWS)..is_odd.len().min(index + MOST_ROWS + 1);
            record.is_adrift =
                record.fields.len() == 1 && !is_odd[index] && is_odd[near].contains(&true);
        }
        let is_above = |record: &Record| first_board.is_none_or(|end| record.span.end < end);
        Sample { start, dialect, above: records.partition_point(is_above), records, is_full }
    }

    /// The records below a header that names the board's column, if there is one.
    fn under_named_header(&self) -> Option<Survey> {
        let name = self.start.wanted.board_name();
        let has_name = |record: &&Record| !matches!(index_of(&record.fields, name), Ok(None));
        // A title may have that name among its words too.
        let mut candidates = self.records[..self.above].iter().filter(has_name);
        let last = candidates.clone().rfind(|record| record.is_wordy());
        let header = candidates.find(|it| last.is_none_or(|last| last.fields == it.fields))?;
        let below = self.records.iter().filter(|record| record.span.start >= header.span.end);
        let records: Vec<_> = below.filter(|record| record.fields != header.fields).collect();

        // R writes a name before each record, and none in the header.
        let mut names = header.fields.clone();
        let has_one_more = records.iter().all(|record| record.fields.len() == names.len() + 1);
        if has_one_more && records.iter().any(|record| !record.fields[names.len()].is_empty()) {
            names.insert(0, String::new());
        }
        let is_in_shape = |record: &&Record| match (names.len(), record.fields.len()) {
            (1, _) => record.is_only_a_board(),
            (_, fields) => fields > 1 && self.above == self.records.len(),
        };
        let is_regular = self.start.needs_table() || records.iter().all(is_in_shape);
        let survey = self.survey(header.span.clone(), names, &records);
        let has_board = any_has_board(&survey.columns);
        Some(Survey { is_regular: is_regular || (has_board && survey.columns.len() > 1), ..survey })
    }

    /// The records below a first line that is one name, if nearly all are nothing but a board.
    fn single_column(&self) -> Option<Survey> {
        let (header, records) = self.records.split_first()?;
        let [name] = &header.fields[..] else { return None };
        let is_name = header.holding(0) == Holding::Other && !name.ends_with(':');
        if !(self.above > 0 && is_name && header.is_wordy()) {
            return None;
        }
        let records: Vec<_> = records.iter().filter(|it| it.fields != header.fields).collect();
        let boards = records.iter().filter(|record| record.is_only_a_board()).count();
        (10 * boards >= 9 * records.len())
            .then(|| self.survey(header.span.clone(), header.fields.clone(), &records))
            .filter(|survey| any_has_board(&survey.columns))
    }

    /// The records, if nearly all of them, or of their lines, have the same number of fields.
    fn by_width(&self) -> Survey {
        let is_whole = |record: &&Record| !record.is_adrift;
        let mut widths: Vec<_> =
            self.records.iter().filter(is_whole).map(|it| it.fields.len()).collect();
        widths.sort_unstable();
        let usual = widths.get(widths.len() / 2).copied().unwrap_or(1);
        let is_even = |record: &&Record| record.fields.len() == usual;
        // A spreadsheet fills a title's row up with empty fields.
        let above = || (0..self.above).filter(|&index| is_even(&&self.records[index]));
        let filled = above().find(|&index| !self.records[index].fields[1..].concat().is_empty());
        let first = filled.filter(|&index| self.records[index].is_wordy()).or(above().next());
        let records: Vec<_> = self.records[first.unwrap_or(self.above)..].iter().collect();

        let even: Vec<_> = records.iter().copied().filter(is_even).collect();
        let is_last_empty = even.iter().all(|record| record.fields[usual - 1].is_empty());
        let width = usual - usize::from(is_last_empty);
        let lines = |record: &&Record| ends_in(&self.start.lines[record.span.clone()]).max(1);
        let all: Vec<_> = records.iter().copied().filter(is_whole).collect();
        let [in_even, in_all] = [&even, &all].map(|some| some.iter().map(lines).sum::<u64>());
        if width < 2
            || even.is_empty()
            || (10 * even.len() < 9 * all.len() && 10 * in_even < 9 * in_all)
        {
            return self.survey(0..0, Vec::new(), &[]);
        }
        let (top, numbers) = (records[0], (0..width).map(|index| index.to_string()).collect());
        let bare = self.survey(top.span.start..top.span.start, numbers, &records);
        let column = bare.columns.iter().position(|&(_, held)| held == Holding::Board);
        let is_name = |at| top.holding(at) == Holding::Other && !top.fields[at].contains('#');
        if column.map_or(top.is_wordy() && records.len() > 1, is_name) {
            return self.survey(top.span.clone(), top.fields.clone(), &records[1..]);
        }
        Survey { is_regular: column.is_some(), ..bare }
    }

    fn survey(&self, header: Range<usize>, names: Vec<String>, records: &[&Record]) -> Survey {
        let mut columns: Vec<_> = names.iter().cloned().zip(repeat(Holding::Missing)).collect();
        // A line of code, or one with no delimiter, holds no board.
        for record in records.iter().filter(|record| record.fields.len() > 1 || names.len() == 1) {
            let most = if record.is_code() { Holding::Other } else { Holding::Board };
            for (index, (_, held)) in columns.iter_mut().enumerate().take(record.fields.len()) {
                *held = if *held < most { record.holding(index).clamp(*held, most) } else { *held };
            }
        }
        let mut table = Table::new(Syntax::Delimited(self.dialect), header, self.start.wanted);
        (table.names, table.is_trusted) = (names, self.start.format == Some(InputFormat::Tsv));
        let (is_full, shows_board) = (self.is_full, self.above < self.records.len());
        Survey { table, is_regular: !columns.is_empty(), columns, is_full, shows_board }
    }
}
