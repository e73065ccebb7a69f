//! The Python values that spell one board: text, bytes, a list of rows, or an array of cells.

use marble_escape::{Board, Size};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{self, is_missing_or_number, type_name};
use crate::damage::Damage;

/// No board comes near this, and longer text would hold up other threads.
const LONGEST_TEXT: usize = 1 << 20;

/// A value of a type that spells no board is a `TypeError`, and never damage, which may be masked.
pub fn board(value: &Bound<'_, PyAny>) -> PyResult<Result<Board, Damage>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(parse(&text.to_string_lossy()));
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(parse_bytes(bytes.as_bytes()));
    }
    if let Some(cells) = as_cells(value)? {
        return from_cells(&cells);
    }
    if let Some(rows) = arguments::lines(value) {
        let board = parse(&rows);
        if board.is_ok() || may_be_rows(value, 2)? {
            return Ok(board);
        }
    } else if is_missing_or_number(value)? {
        return Ok(Err(Damage::Missing(type_name(value))));
    }
    Err(PyTypeError::new_err(format!(
        "a board is a Board, text, a list of rows as text or a numpy array of cells; this {} is none of those",
        type_name(value)
    )))
}

#[inline]
pub fn parse_bytes(text: &[u8]) -> Result<Board, Damage> {
    simdutf8::basic::from_utf8(text).map_or_else(|_| parse(&String::from_utf8_lossy(text)), parse)
}

#[inline]
fn parse(text: &str) -> Result<Board, Damage> {
    if text.len() > LONGEST_TEXT {
        return Err(Damage::TooLong);
    }
    text.parse().map_err(Damage::InText)
}

/// Whether it is text, or a list of at most this depth that starts with text or with nothing.
fn may_be_rows(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<bool> {
    if value.is_none() || value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
        return Ok(true);
    }
    if depth == 0 || !arguments::is_list(value) {
        return Ok(false);
    }
    let Ok(mut items) = value.try_iter() else { return Ok(false) };
    items.next().map_or(Ok(true), |first| may_be_rows(&first?, depth - 1))
}

fn as_cells<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyUntypedArray>>> {
    // Asked first, so that other values do not make numpy load.
    if !value.hasattr(pyo3::intern!(value.py(), "ndim"))? {
        return Ok(None);
    }
    let array = value.cast::<PyUntypedArray>().ok();
    Ok(array.filter(|array| array.ndim() == 2 && b"iu".contains(&array.dtype().kind())).cloned())
}

fn from_cells(array: &Bound<'_, PyUntypedArray>) -> PyResult<Result<Board, Damage>> {
    let size = match Size::new(array.shape()[0], array.shape()[1]) {
        Ok(size) => size,
        Err(error) => return Ok(Err(Damage::InCells(error))),
    };
    let cells = array.py().import("marble_escape._cells")?.call_method1("as_bytes", (array,))?;
    Ok(Board::from_cells(size, cells.extract()?).map_err(Damage::InCells))
}
