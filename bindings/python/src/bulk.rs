//! Solving, verifying and making boards that are in memory.

use std::cell::RefCell;
use std::collections::HashMap;

use marble_escape::{Generator, Size, Solver, Verdict};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};

use crate::arguments::{self, Damage, MaxTilts, ParseError};
use crate::classes::{Board, Solution};
use crate::waiting::interruptible;

/// So many boards are taken between two looks at the signals, and solved without the GIL.
const BATCH: usize = 16_384;

/// The bytes of an array of int16: each answer, -1 for none, and 0 for a damaged board.
#[derive(Default)]
pub struct Counts(Vec<u8>);

impl Counts {
    pub fn push(&mut self, answer: Option<Option<u16>>) {
        self.0.extend(answer.map_or(0, |tilts| tilts.map_or(-1, u16::cast_signed)).to_ne_bytes());
    }

    pub fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyByteArray>> {
        PyByteArray::new_with(py, self.0.len(), |bytes| {
            bytes.copy_from_slice(&self.0);
            Ok(())
        })
    }
}

/// Hands `take` each batch: its valid boards, and for each place whether its board is valid.
fn in_batches(
    boards: &Bound<'_, PyAny>,
    allows_damage: bool,
    mut take: impl FnMut(&[marble_escape::Board], &[bool]) -> PyResult<()>,
) -> PyResult<()> {
    let (mut items, mut valid, mut places) =
        (boards.try_iter()?.enumerate(), Vec::new(), Vec::new());
    loop {
        for (index, item) in items.by_ref().take(BATCH) {
            let board = arguments::board(&item?);
            if let (Err(damage), false) = (&board, allows_damage) {
                return Err(ParseError::new_err(format!(
                    "board {} (index {index}): {}",
                    index + 1,
                    Damage::reason(damage)
                )));
            }
            places.push(board.is_ok());
            valid.extend(board);
        }
        take(&valid, &places)?;
        boards.py().check_signals()?;
        if places.len() < BATCH {
            return Ok(());
        }
        valid.clear();
        places.clear();
    }
}

#[pyfunction]
pub fn solve(board: &Bound<'_, PyAny>, max_tilts: MaxTilts) -> PyResult<Option<Solution>> {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
    let board = arguments::one_board(board)?;
    Ok(SOLVER.with_borrow_mut(|solver| {
        *solver = std::mem::take(solver).with_limit(max_tilts.0);
        solver.solve(&board).map(Solution)
    }))
}

#[pyfunction]
pub fn fewest_tilts<'py>(
    boards: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, mut solver, mut counts) =
        (boards.py(), Solver::new().with_limit(max_tilts.0), Counts::default());
    in_batches(boards, allows_damage, |valid, places| {
        py.detach(|| {
            let mut answers = solver.fewest_tilts_each(valid).into_iter();
            places
                .iter()
                .for_each(|is_valid| counts.push(is_valid.then(|| answers.next()).flatten()));
        });
        Ok(())
    })?;
    counts.into_python(py)
}

#[pyfunction]
pub fn solve_each<'py>(
    boards: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
) -> PyResult<Bound<'py, PyList>> {
    let (py, mut solver) = (boards.py(), Solver::new().with_limit(max_tilts.0));
    let solutions = PyList::empty(py);
    in_batches(boards, false, |valid, _| {
        py.detach(|| solver.solve_each(valid))
            .into_iter()
            .try_for_each(|solution| solutions.append(solution.map(Solution)))
    })?;
    Ok(solutions)
}

#[pyfunction]
pub fn verify_each<'py>(
    boards: &Bound<'py, PyAny>,
    claims: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
) -> PyResult<Bound<'py, PyList>> {
    let (py, mut solver, mut claims) =
        (boards.py(), Solver::new().with_limit(max_tilts.0), claims.try_iter()?);
    let (verdicts, mut names) = (PyList::empty(py), HashMap::new());
    in_batches(boards, true, |valid, places| {
        let mut texts = Vec::new();
        for &is_valid in places {
            let claim = claims
                .next()
                .ok_or_else(|| PyValueError::new_err("there are fewer claims than boards"))??;
            texts.extend(is_valid.then(|| arguments::claim(&claim)).transpose()?);
        }
        let mut reviews = py.detach(|| solver.verify_each(valid, texts)).into_iter();
        places.iter().try_for_each(|is_valid| {
            let verdict = is_valid
                .then(|| reviews.next())
                .flatten()
                .map_or(Verdict::Invalid, |review| review.verdict());
            verdicts.append(
                &*names
                    .entry(verdict)
                    .or_insert_with(|| PyString::intern(py, &verdict.to_string())),
            )
        })
    })?;
    match claims.next().transpose()? {
        Some(_) => Err(PyValueError::new_err("there are more claims than boards")),
        None => Ok(verdicts),
    }
}

/// What `marble_escape.generate` has made of its arguments.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    seed: u64,
    size: Option<(usize, usize)>,
    walls: Option<(usize, usize)>,
    tilts: Option<(u16, u16)>,
    unsolvable: bool,
    even: bool,
    distinct: Option<String>,
}

impl Settings {
    fn generator(self) -> Result<Generator, Box<dyn std::error::Error>> {
        let mut generator = match self.size {
            Some((rows, columns)) => Generator::new(self.seed).with_size(Size::new(rows, columns)?),
            None => Generator::new(self.seed).with_any_size(),
        };
        if let Some((fewest, most)) = self.walls {
            generator = generator.with_walls(fewest..=most);
        }
        if let Some((fewest, most)) = self.tilts {
            generator = generator.with_tilts(fewest..=most);
        }
        if let Some(distinct) = self.distinct {
            generator =
                generator.distinct(distinct.parse().map_err(|error| format!("distinct: {error}"))?);
        }
        generator = if self.unsolvable { generator.unsolvable() } else { generator };
        Ok(if self.even { generator.even() } else { generator })
    }
}

#[pyfunction]
pub fn generate(py: Python<'_>, count: usize, settings: Settings) -> PyResult<Bound<'_, PyList>> {
    let generated = settings.generator().and_then(|generator| Ok(generator.boards()?));
    let generated = generated.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let mut boards = Vec::new();
    boards
        .try_reserve_exact(count)
        .map_err(|_| PyMemoryError::new_err("there is no room for so many boards"))?;
    let boards = interruptible(py, move |is_abandoned| {
        boards.extend(generated.until(is_abandoned).take(count));
        boards
    })?;
    let list = PyList::empty(py);
    for batch in boards.chunks(BATCH) {
        batch.iter().try_for_each(|&board| list.append(Board(board)))?;
        py.check_signals()?;
    }
    Ok(list)
}
