//! Python's values as the library's.

use marble_escape::Limit;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString, PyTuple};

use crate::classes::Board;

pyo3::import_exception!(marble_escape._types, ParseError);

/// No board comes near this, and longer text would hold up other threads.
const LONGEST_TEXT: usize = 1 << 20;

pub struct MaxTilts(pub Limit);

impl FromPyObject<'_, '_> for MaxTilts {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<MaxTilts> {
        if value.is_none() {
            return Ok(MaxTilts(Limit::None));
        }
        if let Ok(tilts) = value.extract() {
            return Ok(MaxTilts(Limit::Tilts(tilts)));
        }
        let number = value.py().import("operator")?.call_method1("index", (value,))?;
        if number.lt(0)? {
            return Err(PyValueError::new_err("max_tilts must be 0 or more, or None"));
        }
        Ok(MaxTilts(Limit::None))
    }
}

/// Why a value is no board.
pub enum Damage {
    InText(String),
    NoText(String),
}

impl Damage {
    pub fn reason(&self) -> &str {
        let (Damage::InText(reason) | Damage::NoText(reason)) = self;
        reason
    }
}

/// A `Board`, text in any spelling, or a list of rows.
pub fn board(value: &Bound<'_, PyAny>) -> Result<marble_escape::Board, Damage> {
    let parse = |text: &str| match text.len() {
        0..=LONGEST_TEXT => text.parse().map_err(|error| Damage::InText(format!("{error}"))),
        _ => Err(Damage::InText("the text is longer than 1 MiB".to_owned())),
    };
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str().map_or_else(|_| parse(&text.to_string_lossy()), parse);
    }
    if let Ok(board) = value.cast::<Board>() {
        return Ok(board.get().0);
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return parse(&String::from_utf8_lossy(bytes.as_bytes()));
    }
    let kind = || value.get_type().name().map_or("that".to_owned(), |name| name.to_string());
    parse(
        &lines(value)
            .ok_or_else(|| Damage::NoText(format!("a board is a Board or text, not {}", kind())))?,
    )
}

/// The same for an argument of its own.
pub fn one_board(value: &Bound<'_, PyAny>) -> PyResult<marble_escape::Board> {
    board(value).map_err(|damage| match damage {
        Damage::InText(reason) => ParseError::new_err(reason),
        Damage::NoText(reason) => PyTypeError::new_err(reason),
    })
}

/// `None` and NaN are a missing claim. Numbers and solutions stand for their text.
pub fn claim(value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(bytes.as_bytes().to_vec());
    }
    if value.is_none() || value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
        return Ok(Vec::new());
    }
    Ok(moves(value)?.into_bytes())
}

/// Text, a `Solution`, or a list or an array of words.
pub fn moves(value: &Bound<'_, PyAny>) -> PyResult<String> {
    lines(value).map_or_else(|| Ok(value.str()?.to_string_lossy().into_owned()), Ok)
}

/// The items of a list, a tuple or an array, one a line.
fn lines(value: &Bound<'_, PyAny>) -> Option<String> {
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    // A column of lists, read from Parquet, holds numpy arrays.
    if value.is_instance_of::<PyString>() || !(is_list || value.hasattr("__array__").ok()?) {
        return None;
    }
    let items = value.try_iter().ok()?.take(LONGEST_TEXT).map(|item| item?.str()?.extract());
    Some(items.collect::<PyResult<Vec<String>>>().ok()?.join("\n"))
}
