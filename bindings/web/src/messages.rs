//! The library's errors and warnings as data, which the page puts into either language.

use std::io::ErrorKind;

use marble_escape::{FileError, ParseError};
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
        FileError::NoBoard => json!({"kind": "NoBoard"}),
        other => json!({"kind": "Other", "reason": other.to_string()}),
    }
}
