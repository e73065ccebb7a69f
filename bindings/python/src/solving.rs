//! Solving boards that are in memory.

use std::cell::RefCell;

use marble_escape::Solver;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{MaxTilts, room_for};
use crate::batches::Batches;
use crate::classes::{Board, Solution};

/// An answer in an array: -1 for no solution, and 0 for a damaged board.
pub fn count(answer: Option<Option<u16>>) -> i16 {
    answer.map_or(0, |tilts| tilts.map_or(-1, u16::cast_signed))
}

#[pyfunction]
pub fn solve(board: &Bound<'_, PyAny>, max_tilts: MaxTilts) -> PyResult<Option<Solution>> {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
    let Board(board) = Board::new(board)?;
    Ok(SOLVER.with_borrow_mut(|solver| {
        *solver = std::mem::take(solver).with_limit(max_tilts.0);
        solver.solve(&board).map(Solution)
    }))
}

#[pyfunction]
pub fn solve_each<'py>(
    boards: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyList>> {
    let (py, mut solver) = (boards.py(), Solver::new().with_limit(max_tilts.0));
    let solutions = PyList::empty(py);
    Batches::of(boards, allows_damage)?.for_each(|batch| {
        batch
            .spread(py.detach(|| solver.solve_each(&batch.valid)))
            .try_for_each(|solution| solutions.append(solution.flatten().map(Solution)))
    })?;
    Ok(solutions)
}

#[pyfunction]
pub fn fewest_tilts<'py>(
    boards: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    let (py, batches) = (boards.py(), Batches::of(boards, allows_damage)?);
    let mut solver = Solver::new().with_limit(max_tilts.0);
    let mut counts = room_for(batches.at_least(), 1)?;
    batches.for_each(|batch| {
        py.detach(|| {
            counts.extend(batch.spread(solver.fewest_tilts_each(&batch.valid)).map(count))
        });
        Ok(())
    })?;
    Ok(PyArray1::from_vec(py, counts))
}

/// Four counts for each board.
#[pyfunction]
pub fn tilts_by_first<'py>(
    boards: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    let (py, batches) = (boards.py(), Batches::of(boards, allows_damage)?);
    let mut solver = Solver::new().with_limit(max_tilts.0);
    let mut counts = room_for(batches.at_least(), 4)?;
    batches.for_each(|batch| {
        py.detach(|| {
            for answers in batch.spread(solver.tilts_by_first_each(&batch.valid)) {
                counts.extend(answers.map_or([None; 4], |answers| answers.map(Some)).map(count));
            }
        });
        Ok(())
    })?;
    Ok(PyArray1::from_vec(py, counts))
}
