//! Why something is no board, and the `ParseError` that says so.

use std::fmt;

use marble_escape::{BoardError, ParseErrorKind};
use pyo3::prelude::*;

pyo3::import_exception!(marble_escape._types, ParseError);

pub enum Damage {
    InText(marble_escape::ParseError),
    InCells(BoardError),
    TooLong,
    /// What tables have in the place of a board, such as `None` or a number: the name of its type.
    Missing(String),
}

impl Damage {
    /// `lead` starts the message.
    pub fn into_exception(self, py: Python<'_>, lead: impl fmt::Display) -> PyErr {
        let exception = ParseError::new_err(format!("{lead}{self}"));
        let error = exception.value(py);
        let described = error.setattr("kind", name(self.kind())).and_then(|()| match &self {
            Damage::InText(fault) => {
                error.setattr("line", fault.line())?;
                error.setattr("column", fault.column())
            }
            _ => Ok(()),
        });
        described.err().unwrap_or(exception)
    }

    fn kind(&self) -> ParseErrorKind {
        match self {
            Damage::InText(error) => error.kind(),
            Damage::InCells(BoardError::ImpossibleSize) => ParseErrorKind::ImpossibleSize,
            Damage::InCells(BoardError::UnknownCell(_)) => ParseErrorKind::UnknownCell,
            Damage::InCells(BoardError::OnBorder(_)) => ParseErrorKind::OpenBorder,
            Damage::InCells(BoardError::SecondPiece(_)) => ParseErrorKind::SecondPiece,
            Damage::InCells(BoardError::NoHole | BoardError::GameOver) => {
                ParseErrorKind::MissingPiece
            }
            Damage::InCells(_) => ParseErrorKind::Other,
            Damage::TooLong => ParseErrorKind::NotText,
            Damage::Missing(_) => ParseErrorKind::NoBoard,
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Damage::InText(error) => error.fmt(f),
            Damage::InCells(error) => error.fmt(f),
            Damage::TooLong => f.write_str("the text is longer than 1 MiB"),
            Damage::Missing(type_name) => write!(f, "a board is a Board or text, not {type_name}"),
        }
    }
}

/// A place among many boards, as the start of a message.
pub fn board_at(index: usize) -> String {
    format!("board {} (index {index}): ", index + 1)
}

/// A variant's name as Python spells it: `RowWidth` is `row_width`.
pub fn name(variant: impl fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars() {
        name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
