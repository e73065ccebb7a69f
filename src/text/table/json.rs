//! The values in a record of JSON.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::array;
use super::columns::{Ambiguous, place_among};

/// Whether a line starts as a record does, and not as a list in C.
pub fn starts_record(line: &[u8]) -> bool {
    let inside = line.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    let mut quoted = inside.unwrap_or_default().splitn(3, |&byte| byte == b'"');
    quoted.next().is_some_and(<[u8]>::is_empty)
        && quoted.nth(1).is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

/// A record. It may also be a board and nothing else.
pub enum Record<'a> {
    Object(Vec<(Cow<'a, str>, &'a RawValue)>),
    Bare(&'a str),
}

/// Hands `take` the record, or the offset at which its syntax breaks.
#[inline]
pub fn read<T>(record: &[u8], take: impl FnOnce(Result<Record<'_>, usize>) -> T) -> T {
    let text =
        str::from_utf8(record).map_or_else(|_| String::from_utf8_lossy(record), Cow::Borrowed);
    match Record::parse(&text) {
        Ok(record) => take(Ok(record)),
        Err(error) => {
            let offset = error.column().saturating_sub(1);
            take(Record::parse(&array::without_dialect(&text)).map_err(|_| offset))
        }
    }
}

impl<'a> Record<'a> {
    #[inline]
    fn parse(text: &'a str) -> serde_json::Result<Record<'a>> {
        match text.trim_ascii_start().starts_with('{') {
            true => serde_json::from_str(text),
            false => serde_json::from_str(text).map(|value: &RawValue| Record::Bare(value.get())),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        let fields = if let Record::Object(fields) = self { &fields[..] } else { &[] };
        fields.iter().map(|(key, _)| &**key)
    }

    /// The value of that name, as it is written. A dot reaches into an object or an array, unless a
    /// key has that very name.
    #[inline]
    pub fn get(&self, name: &str) -> Result<Option<&'a str>, Ambiguous> {
        let dots = name.bytes().enumerate().rev().filter(|&(_, byte)| byte == b'.');
        for end in [name.len()].into_iter().chain(dots.map(|(dot, _)| dot)) {
            let value = match self {
                Record::Object(fields) => {
                    place_among(self.keys(), &name[..end])?.map(|at| fields[at].1)
                }
                Record::Bare(array) => name[..end].parse().ok().and_then(|index: usize| {
                    serde_json::from_str::<Vec<&RawValue>>(array).ok()?.get(index).copied()
                }),
            };
            if let Some(value) = value.map(RawValue::get) {
                let Some(inner) = name.get(end + 1..) else { return Ok(Some(value)) };
                return Record::parse(value).map_or(Ok(None), |value| value.get(inner));
            }
        }
        Ok(None)
    }

    /// The same for the board's column. Unless that was named, a record may be the board itself.
    #[inline]
    pub fn board(&self, name: Option<&str>) -> Result<Option<&'a str>, Ambiguous> {
        match (self, name) {
            (Record::Bare(value), None) => Ok(Some(value)),
            _ => self.get(name.unwrap_or("board")),
        }
    }
}

/// Any value as text. An array has a line for each item, and arrays within it are joined.
#[inline]
pub fn text_of(value: Option<&str>) -> Cow<'_, [u8]> {
    text_within(value.unwrap_or("null"), 0)
}

#[inline]
fn text_within(value: &str, depth: usize) -> Cow<'_, [u8]> {
    let unreadable = || "\u{FFFD}".to_owned();
    match value.as_bytes() {
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => inside.into(),
        [b'"', ..] => {
            serde_json::from_str(value).unwrap_or_else(|_| unreadable()).into_bytes().into()
        }
        [b'[', ..] if depth < 4 => {
            let items = serde_json::from_str::<Vec<&RawValue>>(value).unwrap_or_default();
            let end = if depth == 0 { &b"\n"[..] } else { b"" };
            let lines =
                items.iter().map(|item| [&text_within(item.get(), depth + 1), end].concat());
            lines.collect::<Vec<_>>().concat().into()
        }
        [b'[' | b'{', ..] => "{…}".as_bytes().into(),
        b"null" => Cow::default(),
        _ => value.strip_suffix(".0").unwrap_or(value).as_bytes().into(),
    }
}

/// Makes a [`Record`] of an object.
struct Object;

impl<'de> Deserialize<'de> for Record<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Record<'de>, D::Error> {
        from.deserialize_map(Object)
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Record<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Record<'de>, A::Error> {
        let mut fields = Vec::with_capacity(8);
        while let Some((key, value)) = entries.next_entry::<&RawValue, _>()? {
            let key = match key.get().contains('\\') {
                true => serde_json::from_str::<String>(key.get()).unwrap_or_default().into(),
                false => key.get().trim_matches('"').into(),
            };
            fields.push((key, value));
        }
        Ok(Record::Object(fields))
    }
}
