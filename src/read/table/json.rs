//! Where a record of JSON ends, and what it holds. serde_json says whether it is valid, and decodes its
//! strings. Its parts stay as they are written, so that a kept number keeps its digits.

use std::borrow::Cow;

use bstr::{BString, ByteSlice, ByteVec};
use serde_core::de::IgnoredAny;

use super::columns::index_of;
use super::{Step, is_blank};
use crate::read::text::line::{self, Line};

/// What sets the records apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Each is a line, so a broken one harms no other.
    Lines,
    /// They follow one another.
    Values,
    /// They are the items of an array, or the values of an object, which this bracket opens.
    Within(u8),
}

impl Framing {
    #[inline(always)]
    pub(super) fn step(self, text: &[u8]) -> Step {
        let start = text.len() - line::without_mark(text).trim_ascii_start().len();
        if self == Framing::Lines || (self == Framing::Values && text.starts_with(b"```")) {
            let line = Line::first_within(text, text.len());
            let (span, end) = (start..line.text.len(), line.bytes_with_end());
            return if is_blank(line.text) { Step::Blank(end) } else { Step::Record(span, end) };
        }
        let value_from = |start: usize| {
            let end = start + length(&text[start..])?;
            let next = text.len() - text[end..].trim_ascii_start().len();
            Ok((start..end, next, text.get(next)))
        };
        let mut value = match text[0] {
            _ if start > 0 => return Step::Blank(start),
            b']' | b'}' if matches!(self, Framing::Within(_)) => return Step::Close,
            _ => value_from(0),
        };
        if let (Framing::Within(b'{'), Ok((_, colon, Some(b':')))) = (self, &value) {
            value = value_from(text.len() - text[colon + 1..].trim_ascii_start().len());
        }
        match value {
            Ok((span, ..)) if self == Framing::Values => Step::Record(span.clone(), span.end),
            Ok((span, next, Some(b','))) => Step::Record(span, next + 1),
            Ok((span, next, Some(b']' | b'}'))) => Step::Record(span, next),
            Ok((_, next, Some(_))) => Step::Broken(next),
            Ok((.., None)) => Step::Open(0),
            Err(step) => step,
        }
    }
}

/// The bytes of the value that starts the text, by its brackets and quotes alone.
pub(super) fn length(text: &[u8]) -> Result<usize, Step> {
    let (mut at, mut depth) = (0, 0usize);
    let ends_word = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"+-.".contains(byte);
    loop {
        match text.get(at).ok_or(Step::Open(0))? {
            b'"' => loop {
                let rest = text.get(at + 1..).unwrap_or_default();
                at += 1 + memchr::memchr3(b'"', b'\\', b'\n', rest).ok_or(Step::Open(0))?;
                match text[at] {
                    b'"' => break,
                    b'\n' => return Err(Step::Broken(0)),
                    _ => at += 1,
                }
            },
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth > 0 => depth -= 1,
            first if depth == 0 && ends_word(first) => return Err(Step::Broken(0)),
            _ if depth == 0 => return text.iter().position(ends_word).ok_or(Step::Open(0)),
            _ => {}
        }
        at += 1;
        if depth == 0 {
            return Ok(at);
        }
    }
}

/// The value with Python's `None`, `NaN` and `Infinity` as `null`, if it is then valid JSON.
pub fn valid(value: &[u8]) -> Result<Cow<'_, [u8]>, serde_json::Error> {
    if serde_json::from_slice::<IgnoredAny>(value).is_ok() {
        return Ok(value.into());
    }
    let (mut json, mut rest) = (Vec::new(), value);
    while let Some(first) = rest.first() {
        let is_word = first.is_ascii_alphanumeric() || b"\"-".contains(first);
        let bytes = if is_word { length(rest).unwrap_or(rest.len()) } else { 1 };
        let word = rest.split_off(..bytes).unwrap_or_default();
        let is_null = matches!(word, b"None" | b"NaN" | b"Infinity" | b"-Infinity");
        json.extend(if is_null { b"null" } else { word });
    }
    serde_json::from_slice::<IgnoredAny>(&json).map(|_| json.into())
}

/// The items of an array, or the keys and values of an object in turn.
pub fn parts(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = if let [b'[' | b'{', inside @ ..] = value { inside } else { &[] };
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().take_while(|byte| b" \t\r\n,:".contains(byte)).count()..];
        rest.split_off(..length(rest).ok()?)
    })
}

/// The values in an object or an array, with their keys or their numbers from 0.
pub fn members(value: &[u8]) -> impl Iterator<Item = (Cow<'_, [u8]>, &[u8])> {
    let (mut parts, mut numbers) = (parts(value), 0usize..);
    std::iter::from_fn(move || match value.first()? {
        b'{' => Some((text_of(parts.next()?), parts.next()?)),
        _ => Some((numbers.next()?.to_string().into_bytes().into(), parts.next()?)),
    })
}

/// The value of that name. A dot reaches into a value, unless a key has that very name. Of a key
/// that stands twice, the last counts.
pub fn get<'a>(value: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let (mut keys, values): (Vec<_>, Vec<_>) = members(value).unzip();
    keys.reverse();
    let mut ends = [name.len()].into_iter().chain(name.rmatch_indices('.').map(|(dot, _)| dot));
    let (end, index) = ends.find_map(|end| Some((end, index_of(&keys, &name[..end]).ok()??)))?;
    let member = values[values.len() - 1 - index];
    name.get(end + 1..).map_or(Some(member), |inner| get(member, inner))
}

/// Any value as text. An array has a line for each item, and arrays within it are joined.
#[inline(always)]
pub fn text_of(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => inside.into(),
        _ => decoded(value),
    }
}

fn decoded(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', ..] => {
            let mut text = Vec::from(serde_json::from_slice::<BString>(value).unwrap_or_default());
            // Read as bytes, half of a surrogate pair is encoded like a character of three bytes.
            for at in text.find_iter(&[0xED]).collect::<Vec<_>>() {
                if let [_, 0xA0..=0xBF, _, ..] = text[at..] {
                    text[at..at + 3].copy_from_slice("\u{FFFD}".as_bytes());
                }
            }
            text.into()
        }
        [b'[', ..] => {
            let (mut text, has_escape) = (Vec::with_capacity(value.len()), value.contains(&b'\\'));
            let cells = |row| parts(row).filter(|cell| cell[0] != b'[').map(text_of);
            for row in parts(value) {
                match row {
                    [b'"', inside @ .., b'"'] if !has_escape => text.push_str(inside),
                    [b'[', ..] => cells(row).for_each(|cell| text.push_str(cell)),
                    _ => text.push_str(text_of(row)),
                }
                text.push(b'\n');
            }
            text.pop();
            text.into()
        }
        [b'{', ..] => "{…}".as_bytes().into(),
        b"null" => Cow::default(),
        _ => value.strip_suffix(b".0").unwrap_or(value).into(),
    }
}

/// Where a part of a text starts in it.
pub fn offset_in(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
