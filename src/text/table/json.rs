//! The values in a record of JSON.

use std::borrow::Cow;

use serde_core::de::IgnoredAny;

use super::array;
use super::columns::{Ambiguous, place_among};

/// Whether a line starts as a record does, and not as a list in C.
pub fn starts_record(line: &[u8]) -> bool {
    let inside = line.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    let mut quoted = inside.unwrap_or_default().splitn(3, |&byte| byte == b'"');
    quoted.next().is_some_and(<[u8]>::is_empty)
        && quoted.nth(1).is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

type Entries<'a> = Vec<(Cow<'a, [u8]>, &'a [u8])>;

/// A record: an object's keys and values, or another value, which may be a board. Values stay as
/// they are written.
pub enum Record<'a> {
    Object(Entries<'a>),
    Bare(&'a [u8]),
}

/// Hands `take` the record, or the offset at which its syntax breaks.
#[inline]
pub fn read<T>(text: &[u8], take: impl FnOnce(Result<Record<'_>, usize>) -> T) -> T {
    match Record::parse(text) {
        Ok(record) => take(Ok(record)),
        Err(offset) => take(Record::parse(&array::without_dialect(text)).map_err(|_| offset)),
    }
}

impl<'a> Record<'a> {
    #[inline]
    pub fn parse(text: &'a [u8]) -> Result<Record<'a>, usize> {
        let mut rest = Values(text);
        let record = if rest.skips(b'{') {
            rest.fields().map(Record::Object)
        } else {
            rest.next().map(Record::Bare)
        };
        record.filter(|_| rest.trimmed().is_empty()).ok_or(text.len() - rest.0.len())
    }

    pub fn keys(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let fields = if let Record::Object(fields) = self { &fields[..] } else { &[] };
        fields.iter().map(|(key, _)| &**key)
    }

    /// The value of that name. A dot reaches into an object or an array, unless a key has that very name.
    #[inline]
    pub fn get(&self, name: &str) -> Result<Option<&'a [u8]>, Ambiguous> {
        let dots = name.bytes().enumerate().rev().filter(|&(_, byte)| byte == b'.');
        for end in [name.len()].into_iter().chain(dots.map(|(dot, _)| dot)) {
            let value = match self {
                Record::Object(fields) => {
                    place_among(self.keys(), &name[..end])?.map(|at| fields[at].1)
                }
                Record::Bare(array) => {
                    name[..end].parse().ok().and_then(|index| items(array).nth(index))
                }
            };
            if let Some(value) = value {
                let Some(inner) = name.get(end + 1..) else { return Ok(Some(value)) };
                return Record::parse(value).map_or(Ok(None), |value| value.get(inner));
            }
        }
        Ok(None)
    }

    /// The same for the board's column. Unless that was named, a record may be the board itself.
    #[inline]
    pub fn board(&self, name: Option<&str>) -> Result<Option<&'a [u8]>, Ambiguous> {
        match (self, name) {
            (Record::Bare(value), None) => Ok(Some(value)),
            _ => self.get(name.unwrap_or("board")),
        }
    }
}

/// The rest of a text.
struct Values<'a>(&'a [u8]);

impl<'a> Values<'a> {
    #[inline(always)]
    fn trimmed(&mut self) -> &'a [u8] {
        while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = self.0 {
            self.0 = rest;
        }
        self.0
    }

    #[inline(always)]
    fn skips(&mut self, sign: u8) -> bool {
        self.trimmed().strip_prefix(&[sign]).map(|rest| self.0 = rest).is_some()
    }

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        let text = self.trimmed();
        let length = length_of_value(text)?;
        self.0 = &text[length..];
        Some(&text[..length])
    }

    /// Those of an object whose brace is skipped.
    #[inline(always)]
    fn fields(&mut self) -> Option<Entries<'a>> {
        let mut fields = Vec::with_capacity(8);
        while !self.skips(b'}') {
            let is_key =
                (fields.is_empty() || self.skips(b',')) && self.trimmed().starts_with(b"\"");
            let key = match plain_length(self.0).filter(|_| is_key) {
                Some(length) => self.0.split_off(..length).map(|key| key[1..length - 1].into())?,
                None => text_of(Some(is_key.then(|| self.next())??)),
            };
            fields.push((key, self.skips(b':').then(|| self.next())??));
        }
        Some(fields)
    }
}

/// The bytes of the valid value that starts the text. It finds the ends of the usual ones itself,
/// several times as fast as serde_json, which has the last word on all others.
#[inline(always)]
pub fn length_of_value(text: &[u8]) -> Option<usize> {
    #[inline(never)]
    fn of_any(text: &[u8]) -> Option<usize> {
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        values.next()?.ok().filter(|_| !text[0].is_ascii_whitespace()).map(|_| values.byte_offset())
    }
    let length = plain_length(text);
    if length.is_some() { length } else { of_any(text) }
}

/// The bytes of the first value, if that is `null`, a whole number or a string with no escape.
#[inline(always)]
fn plain_length(text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let length = match text {
        [b'n', b'u', b'l', b'l', ..] => return Some(4),
        [b'1'..=b'9', ..] => digits(text),
        [b'-', b'1'..=b'9', ..] => 1 + digits(&text[1..]),
        [b'"', inside @ ..] => {
            // In each word, the lowest byte whose top bit this sets is the first below the bound.
            let below = |word: u64, bound: u64| word.wrapping_sub(ONES * bound) & !word & ONES << 7;
            let ends = |word| {
                below(word, 0x20) | below(word ^ (ONES * 0x22), 1) | below(word ^ (ONES * 0x5C), 1)
            };
            let (words, last) = inside.as_chunks();
            let end = words.iter().enumerate().find_map(|(index, &word)| {
                let ends = ends(u64::from_le_bytes(word));
                (ends != 0).then(|| 8 * index + ends.trailing_zeros() as usize / 8)
            });
            let is_end = |byte: &u8| matches!(byte, ..0x20 | b'"' | b'\\');
            let end = end.or_else(|| Some(8 * words.len() + last.iter().position(is_end)?))?;
            return (inside[end] == b'"').then_some(end + 2);
        }
        _ => return None,
    };
    (!matches!(text.get(length), Some(b'.' | b'e' | b'E'))).then_some(length)
}

/// Those of a valid array, and none for any other value.
fn items(array: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (mut rest, mut sign) = (Values(array), b'[');
    std::iter::from_fn(move || {
        rest.skips(std::mem::replace(&mut sign, b',')).then(|| rest.next())?
    })
}

/// Whether it is an array with a number in it, and so no board but a record without keys.
pub fn is_mixed_array(value: &[u8]) -> bool {
    items(value).any(|item| matches!(item[0], b'-' | b'0'..=b'9'))
}

/// Any value as text. An array has a line for each item, and arrays within it are joined.
#[inline]
pub fn text_of(value: Option<&[u8]>) -> Cow<'_, [u8]> {
    text_within(value.unwrap_or(b"null"), 0)
}

#[inline]
fn text_within(value: &[u8], depth: usize) -> Cow<'_, [u8]> {
    match value {
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => inside.into(),
        [b'"', ..] => serde_json::from_slice(value)
            .unwrap_or_else(|_| "\u{FFFD}".to_owned())
            .into_bytes()
            .into(),
        [b'[', ..] if depth < 4 => {
            let mut text = Vec::with_capacity(value.len());
            for item in items(value) {
                text.extend_from_slice(&text_within(item, depth + 1));
                text.extend((depth == 0).then_some(b'\n'));
            }
            text.into()
        }
        [b'[' | b'{', ..] => "{…}".as_bytes().into(),
        b"null" => Cow::default(),
        _ => value.strip_suffix(b".0").unwrap_or(value).into(),
    }
}

#[test]
fn records_are_those_that_serde_json_reads() {
    use proptest::prelude::*;

    let parts = [
        "{",
        "}",
        "\"a\":",
        "\"\\u0062\" : ",
        ",",
        "\"",
        "\"a long string é\"",
        "\\",
        "\t",
        "[",
        "]",
        "-",
        "0",
        "12",
        ".5",
        "e",
        "null",
    ];
    let value = proptest::collection::vec(proptest::sample::select(parts.to_vec()), 0..4);
    proptest!(crate::testing::seeded(20_000), |(first in value.clone(), second in value)| {
        let text = format!("{{\"c\":{}, \"b\": {}}}", first.concat(), second.concat());
        let ours = Record::parse(text.as_bytes());
        prop_assert_eq!(ours.is_ok(), serde_json::from_str::<IgnoredAny>(&text).is_ok(), "{}", text);
        if let (Ok(ours), Ok(serde_json::Value::Object(theirs))) = (&ours, serde_json::from_str(&text)) {
            let value = ours.get("c").ok().flatten().map(serde_json::from_slice::<serde_json::Value>);
            prop_assert_eq!(&value.unwrap().unwrap(), &theirs["c"]);
        }
    });
}
