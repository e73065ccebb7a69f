//! What a release printed and returned, this build does too.
//!
//! `tests/released/` has command lines, each with the standard output and the status that a
//! release gave: 0.3.0 for `scoring.txt`, 0.2.0 for `tables.txt` and `verify.txt`, and 0.1.0 for the
//! others. They run in `tests/released/files/`. Change one only for a break that is in the changelog.

use std::fs;

use serde_json::Value;

use crate::*;

fn in_released_files(command: &str) -> Outcome {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/files");
    script(&format!("cd '{folder}'; marble-escape() {{ me \"$@\"; }}; {command}"), "")
}

#[test]
fn released_command_lines_give_what_they_gave() {
    for name in ["solve", "reading", "commands", "tables", "verify", "scoring"] {
        let transcript = fs::read_to_string(format!("tests/released/{name}.txt")).unwrap();
        let cases: Vec<_> = transcript.strip_prefix("$ ").unwrap().split("\n$ ").collect();
        assert!(cases.len() >= 8);
        for (command, expected) in cases.iter().map(|case| case.split_once('\n').unwrap()) {
            let Outcome { status, stdout, stderr } = in_released_files(command);
            let actual = format!("{stdout}[status {}]", status.unwrap());
            assert_eq!(actual, expected.trim_end(), "{command}\n{stderr}");
        }
    }
}

#[test]
fn a_stored_packed_file_holds_its_boards_and_is_written_the_same() {
    let text = in_released_files("me filter boards.txt").ok();
    assert_eq!(in_released_files("me filter boards.marbles").ok(), text);
    in_released_files("me filter boards.txt --format packed | cmp - boards.marbles").ok();
}

/// Whether `new` has every field of `old`, with a value of the same type.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => extends(&new[0], &old[0]),
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn reports_keep_their_fields() {
    for (name, command) in [
        ("stats", "me stats --format json boards.txt"),
        ("bench", "me bench --format json boards.txt"),
        ("judge", "me judge --format json --runs 20 -- echo -1; test $? = 1"),
    ] {
        let [new, old] = [command, &format!("cat {name}.json")]
            .map(|command| serde_json::from_str(&in_released_files(command).ok()).unwrap());
        assert!(extends(&new, &old), "{new}");
    }
}
