//! Solving boards that are in memory.

use std::cell::RefCell;

use marble_escape::Solver;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{MaxTilts, room_for};
use crate::classes::{Board, Solution};
use crate::portions::Portions;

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
    Portions::of(boards, allows_damage)?.for_each(|portion| {
        portion
            .spread(py.detach(|| solver.solve_each(&portion.valid)))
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
    let mut solver = Solver::new().with_limit(max_tilts.0);
    counts(boards, allows_damage, |boards| {
        solver.fewest_tilts_each(boards).into_iter().map(|answer| [answer])
    })
}

#[pyfunction]
pub fn tilts_by_first<'py>(
    boards: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    let mut solver = Solver::new().with_limit(max_tilts.0);
    counts(boards, allows_damage, |boards| solver.tilts_by_first_each(boards))
}

/// A flat array with `EACH` counts for each board.
fn counts<'py, const EACH: usize, Answers: IntoIterator<Item = [Option<u16>; EACH]>>(
    boards: &Bound<'py, PyAny>,
    allows_damage: bool,
    mut solve: impl FnMut(&[marble_escape::Board]) -> Answers + Send,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    let (py, portions) = (boards.py(), Portions::of(boards, allows_damage)?);
    let mut counts = room_for(portions.at_least(), 1)?;
    let row = |answers: Option<[_; EACH]>| {
        answers.map_or([None; EACH], |answers| answers.map(Some)).map(count)
    };
    portions.for_each(|portion| {
        py.detach(|| counts.extend(portion.spread(solve(&portion.valid)).map(row)));
        Ok(())
    })?;
    Ok(PyArray1::from_vec(py, counts.into_flattened()))
}
