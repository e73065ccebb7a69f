//! The syntax of records against the crates that define it.

use proptest::prelude::*;
use serde_json::Value;

use crate::read::table::Step;
use crate::read::table::csv::{Dialect, Spans};
use crate::read::table::json::get;
use crate::read::table::skeleton::{Skeleton, valid_length};

#[test]
fn a_whole_record_has_the_fields_that_csv_core_finds() {
    let parts = proptest::sample::select(vec![
        "\"",
        "\"",
        "\"\"",
        ",",
        ",",
        "\n",
        "\r\n",
        "a",
        "#####/#RB",
    ]);
    proptest!(crate::testing::seeded(3000), |(parts in proptest::collection::vec(parts, 0..9))| {
        let (text, mut spans) = (format!("x,{}\n", parts.concat()).into_bytes(), Spans::new());
        let dialect = Dialect { delimiter: b',', has_quotes: true };
        let step = dialect.step(&text, &mut spans);
        let (mut bytes, mut ends) = ([0; 100], [0; 20]);
        let (outcome, read, _, count) = csv_core::Reader::new().read_record(&text, &mut bytes, &mut ends);
        match step {
            Step::Record(span, _) => {
                let starts = [0].into_iter().chain(ends);
                let theirs = starts.zip(&ends[..count]).map(|(start, &end)| &bytes[start..end]);
                prop_assert!((0..spans.len()).map(|index| dialect.field(&text, &spans, Some(index))).eq(theirs));
                prop_assert_eq!(span.end + 1, read);
            }
            Step::Open(_) => prop_assert_eq!(outcome, csv_core::ReadRecordResult::InputEmpty),
            Step::Broken(at) => prop_assert_eq!(text[at - 1], b'"'),
            _ => unreachable!("the text starts with a field"),
        }
    });
}

#[test]
fn a_record_that_fits_has_the_values_that_serde_json_finds() {
    let parts = [
        "\"",
        "\"a long string é\"",
        "\\",
        ",\"b\":",
        " ",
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
    let value = proptest::collection::vec(proptest::sample::select(parts.to_vec()), 0..3);
    let names = [("a.b", "/a/b"), ("b", "/b"), ("c", "/c")];
    proptest!(crate::testing::seeded(10_000), |(first in value.clone(), second in value)| {
        let mut skeleton = Skeleton::of(br#"{"a": {"b":1},"b":2 }"#, &names.map(|(name, _)| name)).unwrap();
        let text = format!(r#"{{"a": {{"b":{}}},"b":{} }}"#, first.concat(), second.concat()).into_bytes();
        let (fits, theirs) = (skeleton.fits(&text), serde_json::from_slice::<Value>(&text).ok());
        prop_assert!(fits || (first, second) != (vec!["12"], vec!["null"]));
        prop_assert!(theirs.is_some() || !fits);
        for (index, (name, pointer)) in names.into_iter().enumerate().filter(|_| theirs.is_some()) {
            let ours = get(&text, name);
            let parsed = ours.map(|value| serde_json::from_slice::<Value>(value).unwrap());
            prop_assert_eq!(parsed.as_ref(), theirs.as_ref().and_then(|theirs| theirs.pointer(pointer)));
            prop_assert!(!fits || skeleton.value(&text, index) == ours);
        }
    });
}

#[test]
fn a_string_is_valid_where_serde_json_says_so() {
    proptest!(crate::testing::seeded(5000), |(inside in "[a-z]{0,40}[\\x00-\\x21]?[a-z]{0,20}")| {
        let text = format!("\"{inside}\"");
        let theirs = serde_json::from_str::<Value>(&text).ok().map(|_| text.len());
        prop_assert_eq!(valid_length(text.as_bytes()), theirs);
    });
}
