//! The fast path for JSON: a record that has the same text between its values as an earlier one has
//! the same keys, so they need not be read again.
//!
//! ```text
//! record      {"id":7,"board":"#####/#ROB#/#####"}
//! skeleton    {"id": ,"board":                   }
//! ```

use std::ops::Range;

use serde_core::de::IgnoredAny;

use super::json::{get, members, offset_in};

pub struct Skeleton {
    /// The text before each value, and where that value is in the latest record.
    values: Vec<(Vec<u8>, Range<usize>)>,
    end: Vec<u8>,
    /// For each wanted name, which value is its.
    indices: Vec<Option<usize>>,
}

impl Skeleton {
    /// The skeleton of a valid record, if it shows where each name's value is, or that there is none.
    pub fn of(record: &[u8], names: &[&str]) -> Option<Skeleton> {
        let wanted: Vec<_> = names.iter().map(|name| get(record, name)).collect();
        let (leaves, mut values, mut end) = (leaves(record, &wanted), Vec::new(), 0);
        for leaf in &leaves {
            values.push((record[end..offset_in(record, leaf)].to_vec(), 0..0));
            end = offset_in(record, leaf) + leaf.len();
        }
        let index = |(value, name): (&Option<&[u8]>, &&str)| match value {
            Some(value) => leaves.iter().position(|leaf| std::ptr::eq(*leaf, *value)).map(Some),
            None => (!name.contains('.')).then_some(None),
        };
        let indices: Vec<_> = wanted.iter().zip(names).map(index).collect::<Option<_>>()?;
        indices[0].map(|_| Skeleton { values, end: record[end..].to_vec(), indices })
    }

    /// Whether the text is a valid record with this skeleton.
    pub fn fits(&mut self, text: &[u8]) -> bool {
        let mut rest = text;
        for (lead, span) in &mut self.values {
            let Some(value) = rest.strip_prefix(&lead[..]) else { return false };
            let Some(length) = valid_length(value) else { return false };
            rest = &value[length..];
            *span = text.len() - value.len()..text.len() - rest.len();
        }
        rest.iter().eq(&self.end)
    }

    /// The value for the name of this index, in the text that has just fitted.
    pub fn value<'a>(&self, text: &'a [u8], name: usize) -> Option<&'a [u8]> {
        Some(&text[self.values[self.indices[name]?].1.clone()])
    }
}

/// The members of a value. Those that have a wanted value within them are taken apart too.
fn leaves<'a>(value: &'a [u8], wanted: &[Option<&[u8]>]) -> Vec<&'a [u8]> {
    let apart = |(_, member): (_, &'a [u8])| {
        let is_within = |inner: &&[u8]| member[1..].as_ptr_range().contains(&inner.as_ptr());
        if wanted.iter().flatten().any(is_within) { leaves(member, wanted) } else { vec![member] }
    };
    members(value).flat_map(apart).collect()
}

/// The bytes of the valid value that starts the text. It finds the ends of the usual ones itself.
#[inline(always)]
pub fn valid_length(text: &[u8]) -> Option<usize> {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let usual = match text {
        [b'n', b'u', b'l', b'l', ..] => Some(4),
        [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => Some(1 + digits(&text[1..]))
            .filter(|&end| !matches!(text.get(end), Some(b'.' | b'e' | b'E'))),
        [b'"', inside @ ..] => match memchr::memchr2(b'"', b'\\', inside) {
            Some(end) if inside[end] == b'"' && !has_control(&inside[..end]) => Some(end + 2),
            _ => None,
        },
        _ => None,
    };
    if usual.is_some() {
        return usual;
    }
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok().filter(|_| !text[0].is_ascii_whitespace()).map(|_| values.byte_offset())
}

/// It takes sixteen bytes at a time. The last sixteen overlap the others, so that none are left over.
#[inline(always)]
fn has_control(text: &[u8]) -> bool {
    let Some(&last) = text.last_chunk::<16>() else { return text.iter().any(|&byte| byte < b' ') };
    let lesser = |a: [u8; 16], b: &[u8; 16]| std::array::from_fn(|at| a[at].min(b[at]));
    text.as_chunks().0.iter().fold(last, lesser).into_iter().min() < Some(b' ')
}
