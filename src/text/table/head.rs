//! Which format an input has. That is chosen once, from its first lines.

use super::columns::{Ambiguous, Columns, MissingColumn, place_among};
use super::csv::{Dialect, Layout, Quotes};
use super::field::{holds_board, is_missing_mark};
use super::hint::Hint;
use super::records::{Records, Syntax};
use super::sample::{self, MOST_RECORDS, Sample, Sight};
use super::{InputFormat, LONGEST_RECORD, json};
use crate::simd::InstructionSet;
use crate::text::error::{Cause, ParseError};
use crate::text::{Ending, binary, line};

/// The most bytes that are looked at.
const LONGEST_HEAD: usize = 2 * LONGEST_RECORD;

/// The start of an input, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub text: &'a [u8],
    /// How many of its bytes are whole lines.
    pub whole: usize,
    pub ending: Ending,
    pub wanted: &'a Columns,
    pub format: Option<InputFormat>,
    /// Nobody named the file, so a NUL in any of its first lines shows that it is binary.
    pub is_in_folder: bool,
    pub instructions: InstructionSet,
}

pub enum Head {
    /// More text is needed to tell.
    Undecided,
    Table(Records),
    /// `columns` are those of what looks like a table all the same.
    Text {
        columns: Vec<String>,
        has_board: bool,
    },
    /// A JSON array of rows, which is one board, and is read as text.
    Rows,
    Lacks(MissingColumn),
    Refused(ParseError),
}

/// For each format, the offset up to which a try has looked, so that none looks there again.
#[derive(Default)]
struct Tried {
    csv: usize,
    json_lines: usize,
    array: usize,
}

impl Start<'_> {
    pub fn head(mut self) -> Head {
        if self.text.len() > LONGEST_HEAD || self.text.len() - self.whole > LONGEST_RECORD {
            self.text = &self.text[..self.text.len().min(LONGEST_HEAD)];
            (self.whole, self.ending) = (self.text.len(), Ending::End);
        }
        let (mut tried, mut above) = (Tried::default(), &[][..]);
        let (mut hint, mut damaged_records) = (Hint::default(), 0);
        for (notes, (line, from_here)) in line::lines(self.text).enumerate() {
            if let Some((cause, offset)) =
                binary::cause(line).filter(|_| notes == 0 || self.is_in_folder)
            {
                return Head::Refused(ParseError::new(cause, 1, line, offset));
            }
            let (at, line) =
                (self.text.len() - line::without_mark(from_here).len(), line::without_mark(line));
            let is_array = line.trim_ascii_start().starts_with(b"[") && !sample::leads_on(above);
            let is_record = json::starts_record(line)
                && !sample::leads_on(above)
                && !line.trim_ascii_end().ends_with(b"[");
            let head = match self.format {
                None | Some(InputFormat::Json) if is_array && at >= tried.array => {
                    self.array(at, notes, &mut tried.array)
                }
                _ if at >= self.whole => break,
                Some(InputFormat::Jsonl) => self.json_lines(at, 0, &mut tried.json_lines),
                None if is_record && at >= tried.json_lines => {
                    self.json_lines(at, notes - damaged_records, &mut tried.json_lines)
                }
                _ if at >= tried.csv => self.csv(line, at, notes, &mut tried.csv),
                _ => None,
            };
            if let Some(head) = head {
                return head;
            }
            if self.format != Some(InputFormat::Text) {
                hint.add(line);
            }
            let below = line::lines(&self.text[at.min(self.whole)..self.whole]).nth(1);
            let may_be_record = matches!(line.trim_ascii(), [b'{', ..] | [.., b'}'])
                && below.map_or(self.ending == Ending::More, |(next, _)| json::starts_record(next));
            let is_below_size =
                line.starts_with(b"#") && above.len() < 16 && sample::is_size(above);
            if (sample::shows_board(line) && !may_be_record)
                || is_below_size
                || notes == MOST_RECORDS
            {
                return Head::Text { columns: hint.columns(), has_board: notes < MOST_RECORDS };
            }
            damaged_records =
                if is_damaged_json(line, damaged_records) { damaged_records + 1 } else { 0 };
            above = if sample::is_blank(line) { above } else { line };
        }
        match self.ending {
            Ending::End => Head::Text { columns: hint.columns(), has_board: false },
            _ => Head::Undecided,
        }
    }

    /// `None` unless the line is the header of a table.
    fn csv(self, header: &[u8], at: usize, notes: usize, tried: &mut usize) -> Option<Head> {
        let (dialect, names) = self.header(header)?;
        let Ok(places) = self.places(&names) else { return Some(ambiguous(notes, header)) };
        let body = line::Line::ending_at(&self.text[at..], header.len())
            .behind(&self.text[at..self.whole]);
        let is_own = |line: &[u8]| dialect.names(line).is_some_and(|own| own == names);
        let is_other = |line: &[u8]| {
            let is_value = |name: &String| {
                name.starts_with(|first: char| first.is_ascii_digit()) || name.contains('#')
            };
            let is_header = |names: Vec<String>| {
                !names.iter().any(is_value)
                    && !names[1..].iter().any(|name| is_missing_mark(name.as_bytes()))
            };
            self.header(line).is_some_and(|(_, names)| is_header(names))
        };
        let mut layout = Layout { dialect, width: names.len(), board: places[0]? };
        let mut sample = Sample::of_csv(layout, body, is_own, is_other);
        *tried = self.whole - body.len() + sample.bytes;
        if sample.is_title {
            return None;
        }
        // R writes each record's name before it, in quotes, and none in the header.
        let named = Layout { width: layout.width + 1, board: layout.board + 1, ..layout };
        let lines = line::lines(body).map(|(line, _)| line).take(MOST_RECORDS);
        let mut records =
            lines.clone().filter(|line| !sample::is_blank(line) && !line.starts_with(b"#"));
        let fits = |line: &[u8]| {
            let has_name = sample.most != Sight::Board
                || (line.starts_with(b"\"") && !line.ends_with(&[dialect.delimiter]));
            has_name && dialect.names(line).is_none_or(|fields| fields.len() == named.width)
        };
        if records.all(fits) {
            let shifted = Sample::of_csv(named, body, is_own, is_other);
            let has_width =
                |line| dialect.names(line).is_some_and(|fields| fields.len() == named.width);
            if shifted.most == Sight::Board && lines.clone().any(has_width) {
                (layout, sample) = (named, shifted);
            }
            sample.is_open = lines.count() < MOST_RECORDS;
        }
        let places =
            places.iter().map(|place| place.map(|place| place + layout.width - names.len()));
        let (header, places) = (header.to_vec(), places.collect::<Vec<_>>());
        (sample.has, sample.keys) = (places.iter().map(Option::is_some).collect(), names);
        let counts_empty_lines = layout.width == 1 && self.is_demanded();
        self.verdict(sample, Syntax::Csv { layout, header, places, counts_empty_lines }, notes)
    }

    /// The dialect and the names, if one of them is the board's column.
    fn header(self, line: &[u8]) -> Option<(Dialect, Vec<String>)> {
        let (delimiters, quotes): (&[u8], _) = match self.format {
            None => (b",;\t", Quotes::InDoubt),
            Some(InputFormat::Csv) => (b",;", Quotes::Enclose),
            Some(InputFormat::Tsv) => (b"\t", Quotes::Enclose),
            Some(InputFormat::TsvUnquoted) => (b"\t", Quotes::AreLetters),
            Some(_) => return None,
        };
        let present = delimiters.iter().filter(|delimiter| line.contains(delimiter));
        present.chain(delimiters.first()).find_map(|&delimiter| {
            let quotes = if delimiter == b'\t' { quotes } else { Quotes::Enclose };
            let dialect = Dialect { delimiter, quotes };
            let names = dialect.names(line)?;
            let place = place_among(names.iter().map(String::as_bytes), self.wanted.board_name());
            let is_code = !self.is_demanded()
                && !names.iter().all(|name| sample::is_balanced(name.as_bytes()));
            (!matches!(place, Ok(None)) && !is_code).then_some((dialect, names))
        })
    }

    fn places(self, names: &[String]) -> Result<Vec<Option<usize>>, Ambiguous> {
        let place = |wanted| place_among(names.iter().map(String::as_bytes), wanted);
        self.wanted.names().into_iter().map(place).collect()
    }

    fn json_lines(self, at: usize, notes: usize, tried: &mut usize) -> Option<Head> {
        let sample =
            Sample::of_json_lines(self.wanted, &self.text[at..self.whole], self.format.is_some());
        *tried = at + sample.bytes;
        self.verdict(sample, Syntax::JsonLines, notes)
    }

    fn array(self, at: usize, notes: usize, tried: &mut usize) -> Option<Head> {
        let items = &self.text[at..].trim_ascii_start()[1..];
        let sample = Sample::of_array(self.wanted, items);
        *tried = self.text.len() - items.len() + sample.bytes;
        let is_certain = !sample.is_open
            || self.ending == Ending::End
            || (self.ending == Ending::Pause && !sample.is_cut);
        if sample.most != Sight::Board && sample.keys.is_empty() && is_certain {
            let is_board = holds_board(&items[..sample.bytes]) && !self.wanted.needs_table();
            match self.format {
                Some(_) if is_board => return Some(Head::Rows),
                Some(_) => {}
                None => return None,
            }
        }
        self.verdict(sample, Syntax::JsonArray, notes)
    }

    fn is_demanded(self) -> bool {
        self.format.is_some() || self.wanted.board.is_some()
    }

    /// `None` if the sample is of no table.
    fn verdict(self, sample: Sample, syntax: Syntax, notes: usize) -> Option<Head> {
        let is_full = sample.records >= MOST_RECORDS || self.text.len() >= LONGEST_HEAD;
        let is_table = match sample.most {
            _ if self.format.is_some() => true,
            _ if !sample.has[0] => false,
            Sight::Board | Sight::Missing => true,
            Sight::Other => is_full || self.is_demanded(),
            Sight::Stray => self.is_demanded(),
        };
        let is_bare = sample.keys.is_empty() && !self.wanted.needs_table();
        let lacking = self.wanted.lacking(&sample.has).filter(|_| !is_bare);
        // During a pause somebody may be waiting, so what has come decides if it can.
        let has_enough = match self.ending {
            Ending::End => true,
            Ending::Pause if is_table => {
                lacking.is_none() && (sample.most == Sight::Board || self.is_demanded())
            }
            Ending::Pause => sample.most == Sight::Stray && !sample.is_cut,
            Ending::More => false,
        };
        Some(match lacking {
            _ if sample.is_open && !has_enough => Head::Undecided,
            _ if !is_table => return None,
            _ if sample.is_ambiguous => ambiguous(notes, b""),
            Some(name) => {
                Head::Lacks(MissingColumn { wanted: name.to_owned(), columns: sample.keys })
            }
            None => {
                Head::Table(Records::new(syntax, self.wanted.clone(), notes, self.instructions))
            }
        })
    }
}

fn ambiguous(notes: usize, header: &[u8]) -> Head {
    Head::Refused(ParseError::new(Cause::AmbiguousColumn, notes as u64 + 1, header, 0))
}

/// Whether a line above the first record of JSON Lines is a record too, and no title.
fn is_damaged_json(line: &[u8], damaged_above: usize) -> bool {
    match line.trim_ascii() {
        [] => damaged_above > 0,
        [b'{', ..] | [.., b'}'] => true,
        [first, ..] => !first.is_ascii_digit() && json::read(line, |record| record.is_ok()),
    }
}
