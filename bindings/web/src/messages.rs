//! The library's errors and warnings as data, which the page puts into either language.

use std::io::ErrorKind;

use marble_escape::{FileError, ParseError, Warning};
use serde_json::{Value, json};

pub fn damage(error: &ParseError) -> Value {
    json!({
        "kind": format!("{:?}", error.kind()),
        "line": error.line(),
        "column": error.column(),
        "symbol": error.symbol(),
        "reason": error.reason().to_string(),
    })
}

pub fn refusal(error: &FileError) -> Value {
    match error {
        FileError::NotText(error) => damage(error),
        FileError::Read(error) if error.kind() == ErrorKind::Unsupported => {
            json!({"kind": "Compressed"})
        }
        FileError::Read(_) => json!({"kind": "Unreadable"}),
        FileError::Ambiguous(error) => {
            json!({"kind": "Ambiguous", "line": error.line(), "column": error.column()})
        }
        FileError::NoBoard => json!({"kind": "NoBoard"}),
        other => json!({"kind": "Other", "reason": other.to_string()}),
    }
}

/// The other warnings are about empty text, which the page refuses, or about inputs that it lacks.
pub fn warning(warning: Warning) -> Option<Value> {
    Some(match warning {
        Warning::Notes { lines, first_line, .. } => {
            json!({"kind": "Notes", "lines": lines, "firstLine": first_line})
        }
        Warning::WrongCount { counted, found, .. } => {
            json!({"kind": "WrongCount", "counted": counted, "found": found})
        }
        Warning::LooksLikeTable => json!({"kind": "LooksLikeTable"}),
        _ => return None,
    })
}
