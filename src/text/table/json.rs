//! The fields of a JSON object that are wanted, as text.

use std::fmt;
use std::io::Write;

use serde_core::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// Whether a line starts as a record does, and not as a list in C.
pub fn starts_record(line: &[u8]) -> bool {
    let inside = line.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    let mut quoted = inside.unwrap_or_default().splitn(3, |&byte| byte == b'"');
    quoted.next().is_some_and(<[u8]>::is_empty)
        && quoted.nth(1).is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

pub fn names(record: &[u8]) -> Option<Vec<String>> {
    let mut names = Vec::new();
    visit(record, &mut [], |name| {
        names.push(name.to_owned());
        None
    })
    .ok()?;
    Some(names)
}

/// Fills each of `values` from the field of that name, in any letter case. An error is the offset
/// at which the syntax breaks.
pub fn read(record: &[u8], names: &[String], values: &mut [Vec<u8>]) -> Result<(), usize> {
    values.iter_mut().for_each(Vec::clear);
    visit(record, values, |name| names.iter().position(|wanted| wanted.eq_ignore_ascii_case(name)))
        .map_err(|error| error.column().saturating_sub(1).min(record.len()))
}

fn visit(
    record: &[u8],
    values: &mut [Vec<u8>],
    place_of: impl FnMut(&str) -> Option<usize>,
) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_slice(record);
    json.deserialize_map(Record { values, place_of })?;
    json.end()
}

struct Record<'a, PlaceOf> {
    values: &'a mut [Vec<u8>],
    place_of: PlaceOf,
}

impl<'de, PlaceOf: FnMut(&str) -> Option<usize>> Visitor<'de> for Record<'_, PlaceOf> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let mut name = Vec::with_capacity(16);
        while fields.next_key_seed(Text { out: &mut name, depth: 0 })?.is_some() {
            match str::from_utf8(&name)
                .ok()
                .and_then(&mut self.place_of)
                .map(|place| &mut self.values[place])
            {
                Some(out) if out.is_empty() => fields.next_value_seed(Text { out, depth: 0 })?,
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
            name.clear();
        }
        Ok(())
    }
}

/// Appends any value. An array has a line for each item, and arrays within it are joined.
struct Text<'a> {
    out: &'a mut Vec<u8>,
    depth: usize,
}

impl Text<'_> {
    fn show<E: Error>(self, value: impl fmt::Display) -> Result<(), E> {
        write!(self.out, "{value}").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Text<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Text<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.show(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.show(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.show(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.show(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.out.extend_from_slice(value.as_bytes());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Text { out: self.out, depth: self.depth + 1 })?.is_some() {
            self.out.extend((self.depth == 0).then_some(b'\n'));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        IgnoredAny.visit_map(fields)?;
        self.show("{…}")
    }
}
