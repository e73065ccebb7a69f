//! The fast reader for JSON: a record that has the same text between its values as an earlier one has
//! the same keys, so they need not be read again.
//!
//! ```text
//! record      {"id":7,"board":"#####/#ROB#/#####"}
//! skeleton    {"id": ,"board":                   }
//! ```

use std::ops::Range;

use super::json::{self, Record};

pub struct Skeleton {
    /// The text before each value, and where that value is in the latest record.
    fields: Vec<(Vec<u8>, Range<usize>)>,
    end: Vec<u8>,
    /// For each wanted name, which value is its.
    places: Vec<Option<usize>>,
}

impl Skeleton {
    /// `None` unless the text is an object, and no name reaches into a value.
    pub fn of(text: &[u8], names: &[&str]) -> Option<Skeleton> {
        let record = Record::parse(text).ok()?;
        let Record::Object(entries) = &record else { return None };
        let (mut fields, mut end) = (Vec::new(), 0);
        for (_, value) in entries {
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            fields.push((text[end..start].to_vec(), 0..0));
            end = start + value.len();
        }
        let place = |name: &&str| match record.get(name).ok()? {
            _ if name.contains('.') => None,
            Some(wanted) => {
                entries.iter().position(|&(_, value)| std::ptr::eq(value, wanted)).map(Some)
            }
            None => Some(None),
        };
        let places = names.iter().map(place).collect::<Option<_>>()?;
        Some(Skeleton { fields, end: text[end..].to_vec(), places })
    }

    /// Whether the text is a valid record with this skeleton.
    #[inline]
    pub fn fits(&mut self, text: &[u8]) -> bool {
        let mut at = 0;
        for (lead, place) in &mut self.fields {
            let value = text[at..].strip_prefix(&lead[..]).and_then(json::length_of_value);
            let Some(length) = value else { return false };
            at += lead.len() + length;
            *place = at - length..at;
        }
        text[at..].iter().eq(&self.end)
    }

    /// The value for the name of this index, in the text that has just fitted.
    #[inline]
    pub fn value<'a>(&self, text: &'a [u8], name: usize) -> Option<&'a [u8]> {
        Some(&text[self.fields[self.places[name]?].1.clone()])
    }
}

#[test]
fn a_record_that_fits_has_the_values_that_parsing_gives() {
    use proptest::prelude::*;

    let parts = ["\"", "\"x\"", "\\", ",\"B\":", " ", "[", "]", "-", "0", "12", ".5", "null"];
    let value = proptest::collection::vec(proptest::sample::select(parts.to_vec()), 0..3);
    let names = ["B", "a", "c"];
    proptest!(crate::testing::seeded(5000), |(a in value.clone(), b in value)| {
        let mut skeleton = Skeleton::of(br#"{"a": 1,"b":2 }"#, &names).unwrap();
        let text = format!("{{\"a\": {},\"b\":{} }}", a.concat(), b.concat()).into_bytes();
        let fits = skeleton.fits(&text);
        prop_assert!(fits || (a, b) != (vec!["12"], vec!["\"x\""]));
        for (index, name) in names.iter().enumerate().filter(|_| fits) {
            prop_assert_eq!(Record::parse(&text).unwrap().get(name).ok(), Some(skeleton.value(&text, index)));
        }
    });
}
