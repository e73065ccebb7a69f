//! Where a record of CSV or TSV ends, and where its fields are.
//!
//! A test holds this to the records that csv-core finds. That crate cannot serve here, since it never
//! objects to a quote: one that is lost would join two records, and shift all later answers.

use std::borrow::Cow;

use bstr::ByteSlice;
use memchr::{memchr, memchr3, memrchr_iter};

use super::Step;
use crate::read::text::line::{self, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub delimiter: u8,
    /// Whether quotes enclose a field. If they do not, a backslash starts an escape.
    pub has_quotes: bool,
}

/// Where the fields of the latest record are, with their quotes.
pub type Spans = Vec<std::ops::Range<usize>>;

impl Dialect {
    /// Finds the fields of the text's first record.
    pub(super) fn step(self, text: &[u8], spans: &mut Spans) -> Step {
        spans.clear();
        let mut at = text.len() - line::without_mark(text).len();
        loop {
            let start = at;
            while text.get(at) == Some(&b'"') && self.has_quotes {
                let Some(inside) = memchr(b'"', &text[at + 1..]) else { return Step::Open(start) };
                at += inside + 2;
            }
            if at == start {
                at += self.unquoted_length(&text[at..]);
                spans.push(start..at);
            } else {
                spans.push(start..at);
                at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
            }
            match text.get(at) {
                Some(&byte) if byte == self.delimiter => at += 1,
                None | Some(b'\n' | b'\r') => break,
                Some(_) => return Step::Broken(at),
            }
        }
        Step::Record(0..at, Line::ending_at(text, at).bytes_with_end())
    }

    fn unquoted_length(self, text: &[u8]) -> usize {
        // Most fields end before a call of `memchr3` would pay.
        let ends = |&byte: &u8| byte == self.delimiter || byte == b'\n' || byte == b'\r';
        let short = text.iter().take(8).position(ends);
        short.or_else(|| memchr3(self.delimiter, b'\n', b'\r', text)).unwrap_or(text.len())
    }

    /// Finds where one of the last records ends, or returns 0. A quote before a letter cannot close
    /// a field. So behind a delimiter it opens one, and nothing above it need be read.
    pub(super) fn late_end(self, text: &[u8]) -> usize {
        if !self.has_quotes || memchr(b'"', text).is_none() {
            return text.len();
        }
        let end = |at: usize| {
            let (before, next) = (text.get(at.checked_sub(1)?)?, text.get(at + 1)?);
            let is_letter = *next == b'#' || next.is_ascii_alphanumeric();
            let opens_field = is_letter && [self.delimiter, b'\n'].contains(before);
            let step = opens_field.then(|| self.step(&text[at..], &mut Spans::new()))?;
            if let Step::Record(_, bytes) = step { Some(at + bytes) } else { None }
        };
        memrchr_iter(b'"', text).take(64).find_map(end).unwrap_or(0)
    }

    /// All fields of a record, as a header has them.
    pub fn names(self, record: &[u8], spans: &Spans) -> Vec<String> {
        let name =
            |index| self.field(record, spans, Some(index)).trim_ascii().to_str_lossy().into();
        (0..spans.len()).map(name).collect()
    }

    /// A field without its quotes or escapes. One that the record lacks is empty.
    #[inline(always)]
    pub fn field<'a>(self, record: &'a [u8], spans: &Spans, index: Option<usize>) -> Cow<'a, [u8]> {
        let field = &record[index.and_then(|index| spans.get(index)).cloned().unwrap_or_default()];
        let unescaped = |part: &[u8]| part.replace("\\n", "\n").replace("\\t", "\t");
        match field {
            [b'"', inside @ .., b'"'] if self.has_quotes => {
                memchr(b'"', inside).map_or(inside.into(), |_| inside.replace("\"\"", "\"").into())
            }
            _ if self.has_quotes || !field.contains(&b'\\') => field.into(),
            _ => bstr::join("\\", field.split_str("\\\\").map(unescaped)).into(),
        }
    }
}
