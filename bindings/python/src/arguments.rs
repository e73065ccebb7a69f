//! Python's plain values as the library's.

use marble_escape::{Limit, Size};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString, PyTuple};

/// Far more than any board has rows, or any solution moves.
const MOST_LINES: usize = 1 << 20;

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

pub struct Sides(pub Size);

impl FromPyObject<'_, '_> for Sides {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Sides> {
        let [rows, columns]: [isize; 2] = value.extract()?;
        Size::new(rows.cast_unsigned(), columns.cast_unsigned())
            .map(Sides)
            .map_err(|error| PyValueError::new_err(format!("{error}, not {rows} and {columns}")))
    }
}

/// Text, a `Solution`, or a list or an array of words.
pub fn words(value: &Bound<'_, PyAny>) -> PyResult<String> {
    lines(value).map_or_else(|| Ok(value.str()?.to_string_lossy().into_owned()), Ok)
}

/// The items of a list, a tuple or an array, one a line.
pub fn lines(value: &Bound<'_, PyAny>) -> Option<String> {
    let items = is_list(value).then(|| value.try_iter().ok())??.take(MOST_LINES);
    let lines = items.map(|item| Ok(item?.str()?.to_string_lossy().into_owned()));
    Some(lines.collect::<PyResult<Vec<String>>>().ok()?.join("\n"))
}

pub fn is_list(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        // A column of lists, read from Parquet, holds numpy arrays.
        || !value.is_instance_of::<PyString>() && value.hasattr("__array__").unwrap_or(false)
}

/// Whether it is what numpy or pandas put where a value is missing, or any other number.
pub fn is_missing_or_number(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(value.is_none()
        || value.is_instance_of::<PyFloat>()
        || ["NAType", "NaTType", "MaskedConstant", "bool", "bool_"].contains(&&*type_name(value))
        || value.is_instance(&value.py().import("numbers")?.getattr("Number")?)?)
}

pub fn type_name(value: &Bound<'_, PyAny>) -> String {
    value.get_type().name().map_or("object".to_owned(), |name| name.to_string())
}

/// An empty vector with room for `each` items for so many boards.
pub fn room_for<T>(boards: usize, each: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(boards.saturating_mul(each))
        .map_err(|_| PyMemoryError::new_err("there is no room for so many boards"))?;
    Ok(items)
}
