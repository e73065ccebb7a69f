//! Where a record of CSV or TSV ends, and its fields. The usual crates never object to a quote, so
//! with them one lost quote would join two records and shift all later answers.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use memchr::{memchr, memchr3};

use super::field::{holds_board, is_missing_mark};
use super::{Extent, LONGEST_RECORD};
use crate::text::line::{self, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    Enclose,
    AreLetters,
    /// They enclose a field, but it is refused if that makes a difference to the places.
    InDoubt,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    pub quotes: Quotes,
}

/// A table's dialect, how many fields a record has, and which of them is the board.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub dialect: Dialect,
    pub width: usize,
    pub board: usize,
}

/// Where the fields of the latest record are.
pub type Places = Vec<Range<usize>>;

impl Dialect {
    /// Finds the fields of the text's first record.
    #[inline]
    pub(super) fn split(self, text: &[u8], fields: &mut Places) -> Extent {
        fields.clear();
        let mut at = text.len() - line::without_mark(text).len();
        loop {
            let start = at;
            if text.get(at) == Some(&b'"') && self.quotes != Quotes::AreLetters {
                while text.get(at) == Some(&b'"') {
                    let Some(inside) = memchr(b'"', &text[at + 1..]) else {
                        return Extent::Open(start);
                    };
                    at += inside + 2;
                }
                fields.push(start..at);
                at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
            } else {
                at += self.unquoted_length(&text[at..]);
                fields.push(start..at);
            }
            match text.get(at) {
                None | Some(b'\n' | b'\r') => return Extent::Whole(at),
                Some(&byte) if byte == self.delimiter => at += 1,
                Some(_) => return Extent::Broken(start),
            }
        }
    }

    #[inline]
    fn unquoted_length(self, text: &[u8]) -> usize {
        // Most fields end before a call of `memchr3` would pay.
        let ends = |&byte: &u8| byte == self.delimiter || byte == b'\n' || byte == b'\r';
        let short = text.iter().take(8).position(ends);
        short.or_else(|| memchr3(self.delimiter, b'\n', b'\r', text)).unwrap_or(text.len())
    }

    /// A field without its quotes, and empty past the last.
    #[inline]
    pub fn field<'a>(self, text: &'a [u8], fields: &Places, index: usize) -> Cow<'a, [u8]> {
        match fields.get(index).map_or(&[][..], |place| &text[place.clone()]) {
            [b'"', inside @ .., b'"'] if self.quotes != Quotes::AreLetters => {
                memchr(b'"', inside).map_or(inside.into(), |_| inside.replace("\"\"", "\"").into())
            }
            field => field.into(),
        }
    }

    /// The fields of a line, if its quotes are in order.
    pub fn names(self, line: &[u8]) -> Option<Vec<String>> {
        let mut fields = Places::new();
        matches!(self.split(line, &mut fields), Extent::Whole(_)).then(|| {
            let name =
                |index| self.field(line, &fields, index).trim_ascii().to_str_lossy().into_owned();
            (0..fields.len()).map(name).collect()
        })
    }

    pub fn unquoted(self) -> Dialect {
        Dialect { quotes: Quotes::AreLetters, ..self }
    }
}

/// The first record of a text.
pub struct Record<'a> {
    /// All of its lines.
    pub lines: Line<'a>,
    /// Where a quote is lost.
    pub flaw: Option<usize>,
    /// Whether more text might turn out to belong to it.
    pub is_open: bool,
}

impl Layout {
    /// A record that has lost a quote goes on up to the next line that starts a record.
    #[inline]
    pub fn record<'a>(self, text: &'a [u8], fields: &mut Places) -> Record<'a> {
        let window = &text[..text.len().min(LONGEST_RECORD + 1)];
        let extent = self.dialect.split(window, fields);
        let flaw = match extent {
            Extent::Open(_) if window.len() > LONGEST_RECORD => window.len(),
            Extent::Open(quote) | Extent::Broken(quote) => quote,
            Extent::Whole(length) => {
                let (lines, last) =
                    (Line::ending_at(text, length), fields[fields.len() - 1].clone());
                let (may_go_on, rest) = (
                    self.dialect.quotes != Quotes::AreLetters
                        && is_start_of_board(&text[last.clone()]),
                    lines.behind(text),
                );
                if !(may_go_on && starts_with_row(rest)) {
                    return Record { lines, flaw: None, is_open: may_go_on && rest.is_empty() };
                }
                last.start
            }
        };
        let mut lines = Line::ending_at(text, flaw + Line::first_of(&window[flaw..]).text.len());
        while lines.text.len() <= LONGEST_RECORD && !self.starts_record(lines.behind(text), fields)
        {
            let next = Line::first_within(lines.behind(text), LONGEST_RECORD).text;
            lines = Line::ending_at(text, lines.bytes_with_end() + next.len());
        }
        let is_open = matches!(extent, Extent::Open(_)) || lines.behind(text).is_empty();
        Record { lines, flaw: Some(flaw), is_open }
    }

    /// Whether a line has all fields, opens a quote or holds a board, and is no board's row.
    fn starts_record(self, text: &[u8], fields: &mut Places) -> bool {
        let line = Line::first_within(text, LONGEST_RECORD).text;
        let is_whole = matches!(self.dialect.split(line, fields), Extent::Whole(_));
        let ends_field =
            matches!(line, [b'"']) || line.starts_with(&[b'"', self.dialect.delimiter]);
        text.is_empty()
            || (!starts_with_row(text)
                && !ends_field
                && (!is_whole || fields.len() == self.width || holds_board(line)))
    }

    /// The start of a late line that begins a record whatever stands above it, or else 0. Its first
    /// quote cannot close a field, or there is no quote at all.
    pub fn late_record(self, text: &[u8], fields: &mut Places) -> usize {
        let mut starts = memchr::memrchr_iter(b'\n', text).skip(2).take(4).map(|end| end + 1);
        let is_certain = |&start: &usize| {
            let line = Line::first_of(&text[start..]).text;
            let follows_no_quote = match memchr(b'"', line).map(|quote| line.get(quote + 1)) {
                Some(next) => {
                    next.is_some_and(|&byte| byte == b'#' || byte.is_ascii_alphanumeric())
                }
                None => memchr(b'"', text).is_none(),
            };
            follows_no_quote && !line.is_empty() && self.starts_record(line, fields)
        };
        starts.find(is_certain).unwrap_or(0)
    }

    /// Whether the lines of one record would be records of their own if quotes were letters.
    pub fn is_several(self, record: &[u8]) -> bool {
        let (dialect, mut fields, last) =
            (self.dialect.unquoted(), Places::new(), line::ends_in(record));
        let records = line::lines(record).zip(0..).filter_map(|((line, _), number)| {
            dialect.split(line, &mut fields);
            let board = dialect.field(line, &fields, self.board);
            let is_record =
                fields.len() == self.width && (holds_board(&board) || is_missing_mark(&board));
            // The first and the last line share the record's own board.
            is_record.then_some(if number == 0 || number == last { 1 } else { 2 })
        });
        records.sum::<usize>() >= 2
    }
}

/// Whether a field ends in a size or a wall, as the first line of a board does.
#[inline]
fn is_start_of_board(field: &[u8]) -> bool {
    match field {
        [.., b'0'..=b'9', b' ', b'0'..=b'9'] | [.., b'0'..=b'9', b' ', b'1', b'0'] => true,
        [.., b'#', b'#', b'#'] => !field.iter().rev().take(11).any(|&byte| byte == b'/'),
        _ => false,
    }
}

#[inline]
fn starts_with_row(text: &[u8]) -> bool {
    let cells = text.iter().take(12).take_while(|byte| b"#.RBO".contains(byte)).count();
    let ends_field = text.get(cells).is_none_or(|next| b"\n\r\",;\t".contains(next));
    (3..=10).contains(&cells) && text[0] == b'#' && ends_field
}
