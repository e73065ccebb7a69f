//! Boards to and from arrays of cells, and a step of many games. The arrays that are returned are
//! flat, and a damaged board's cells are all 0.

use marble_escape::{BoardError, Position, Tilt, tilt_cells};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::arguments::{Sides, room_for};
use crate::classes::Board;
use crate::damage::{Damage, board_at};
use crate::portions::{Cells, Portions};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyfunction]
pub fn to_array<'py>(
    boards: &Bound<'py, PyAny>,
    size: Sides,
    allows_damage: bool,
) -> PyResult<Array<'py, u8>> {
    let (py, Sides(size), portions) = (boards.py(), size, Portions::of(boards, allows_damage)?);
    let each = size.rows() * size.columns();
    let mut cells = room_for(portions.at_least(), each)?;
    portions.for_each(|portion| {
        py.detach(|| {
            for (index, board) in (portion.start..).zip(portion.spread(&portion.valid)) {
                match board {
                    Some(board) => board.append_cells(size, &mut cells).map_err(|error| {
                        PyValueError::new_err(format!("{}{error}", board_at(index)))
                    })?,
                    None => cells.resize(cells.len() + each, 0),
                }
            }
            Ok(())
        })
    })?;
    Ok(PyArray1::from_vec(py, cells))
}

#[pyfunction]
pub fn from_array<'py>(
    cells: &Bound<'py, PyAny>,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyList>> {
    let boards = PyList::empty(cells.py());
    Portions::of(cells, allows_damage)?.for_each(|portion| {
        portion
            .spread(&portion.valid)
            .try_for_each(|board| boards.append(board.copied().map(Board)))
    })?;
    Ok(boards)
}

/// `tilts` has a byte for each game: its tilt's rank in the alphabet.
#[pyfunction]
pub fn step<'py>(
    py: Python<'py>,
    cells: Cells<'py>,
    tilts: &[u8],
    allows_damage: bool,
) -> PyResult<(Array<'py, u8>, Array<'py, i8>)> {
    let Cells { size: Sides(size), boards, portions } = cells;
    let (each, tilts) = (size.rows() * size.columns(), checked_tilts(tilts)?);
    // numpy asks for huge pages, and faulting in small ones would take a third of the time.
    let array = py.import("numpy")?.call_method1("zeros", (boards * each, "uint8"))?;
    let array: Array<'py, u8> = array.cast_into()?;
    let (mut cells, mut outcomes) = (array.readwrite(), room_for(boards, 1)?);
    for portion in portions {
        let portion = portion?.cast_into::<PyBytes>()?;
        let (before, tilts) = (portion.as_bytes(), &tilts[outcomes.len()..]);
        let after = &mut cells.as_slice_mut()?[outcomes.len() * each..][..before.len()];
        let played: Result<(), BoardError> = py.detach(|| {
            after.copy_from_slice(before);
            for (game, &tilt) in after.chunks_mut(each).zip(tilts) {
                match tilt_cells(size, game, tilt) {
                    Ok(position) => outcomes.push(outcome(position)),
                    Err(_) if allows_damage => {
                        game.fill(0);
                        outcomes.push(0);
                    }
                    Err(error) => return Err(error),
                }
            }
            Ok(())
        });
        played
            .map_err(|error| Damage::InCells(error).into_exception(py, board_at(outcomes.len())))?;
        py.check_signals()?;
    }
    Ok((array, PyArray1::from_vec(py, outcomes)))
}

fn checked_tilts(ranks: &[u8]) -> PyResult<Vec<Tilt>> {
    let tilt = |(index, &rank): (usize, &u8)| {
        Tilt::ALL.get(usize::from(rank)).copied().ok_or_else(|| {
            let lead = board_at(index);
            PyValueError::new_err(format!(
                "{lead}its tilt is none of 0 (D), 1 (L), 2 (R) and 3 (U)"
            ))
        })
    };
    ranks.iter().enumerate().map(tilt).collect()
}

fn outcome(position: Position) -> i8 {
    i8::from(position.is_won()) - i8::from(position.is_lost())
}
