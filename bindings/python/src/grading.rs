//! Verdicts and scores for claims and replies.

use std::collections::HashMap;

use marble_escape::{Grading, Limit, Review, Solver, Verdict};
use numpy::PyArray1;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyIterator, PyList, PyString};

use crate::arguments::{self, MaxTilts, is_missing_or_number, type_name};
use crate::arrow::{Column, Values};
use crate::classes::Solution;
use crate::damage::board_at;
use crate::portions::Portions;

#[pyfunction]
pub fn verify_each<'py>(
    boards: &Bound<'py, PyAny>,
    claims: &Bound<'py, PyAny>,
    max_tilts: MaxTilts,
    extract: bool,
    require_moves: bool,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyList>> {
    let py = boards.py();
    let grading = if extract { Grading::new().extract() } else { Grading::new() };
    let grading = if require_moves { grading.require_moves() } else { grading };
    let (verdicts, mut names) = (PyList::empty(py), HashMap::new());
    let (claims, portions) = (Claims::of(claims, extract)?, Portions::of(boards, allows_damage)?);
    grade(portions, claims, max_tilts.0, grading, |review| {
        let verdict = review.map_or(Verdict::Invalid, |review| review.verdict());
        let name =
            names.entry(verdict).or_insert_with(|| PyString::intern(py, &verdict.to_string()));
        verdicts.append(&*name)
    })?;
    Ok(verdicts)
}

/// A damaged board's score is NaN.
#[pyfunction]
pub fn score_each<'py>(
    boards: &Bound<'py, PyAny>,
    replies: &Bound<'py, PyAny>,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (grading, mut scores) = (Grading::new().extract().require_moves(), Vec::new());
    let (replies, portions) = (Claims::of(replies, true)?, Portions::of(boards, allows_damage)?);
    grade(portions, replies, Limit::None, grading, |review| {
        scores.push(review.map_or(f64::NAN, |review| review.score()));
        Ok(())
    })?;
    Ok(PyArray1::from_vec(boards.py(), scores))
}

/// Hands `take` each board's review, or `None` for a damaged board.
fn grade(
    portions: Portions<'_>,
    mut claims: Claims<'_>,
    limit: Limit,
    grading: Grading,
    mut take: impl FnMut(Option<Review>) -> PyResult<()>,
) -> PyResult<()> {
    let (py, name, mut solver) = (claims.py, claims.name(), Solver::new().with_limit(limit));
    portions.for_each(|portion| {
        let texts = claims.next(portion.places.len())?;
        if texts.len() < portion.places.len() {
            let lead = board_at(claims.taken);
            return Err(PyValueError::new_err(format!("{lead}there are fewer {name} than boards")));
        }
        let texts = texts
            .iter()
            .zip(&portion.places)
            .filter_map(|(text, is_valid)| is_valid.then_some(text));
        portion
            .spread(py.detach(|| solver.grade_each(&portion.valid, texts, grading)))
            .try_for_each(&mut take)
    })?;
    let boards = claims.taken;
    if !claims.next(1)?.is_empty() {
        return Err(PyValueError::new_err(format!(
            "there are more {name} than the {boards} boards"
        )));
    }
    Ok(())
}

struct Claims<'py> {
    py: Python<'py>,
    container: Container<'py>,
    are_replies: bool,
    taken: usize,
}

enum Container<'py> {
    Objects(Bound<'py, PyIterator>),
    Arrow(Column),
}

impl<'py> Claims<'py> {
    fn of(claims: &Bound<'py, PyAny>, are_replies: bool) -> PyResult<Claims<'py>> {
        let container = match Column::open(claims, Values::Text)? {
            Some(column) => Container::Arrow(claims.py().detach(|| column.fetched())),
            None => Container::Objects(claims.try_iter()?),
        };
        Ok(Claims { py: claims.py(), container, are_replies, taken: 0 })
    }

    fn name(&self) -> &'static str {
        if self.are_replies { "replies" } else { "claims" }
    }

    /// The next `count` texts, or all that are left. A missing one is empty.
    fn next(&mut self, count: usize) -> PyResult<Vec<Vec<u8>>> {
        let mut texts = Vec::with_capacity(count);
        match &mut self.container {
            Container::Arrow(column) => self.py.detach(|| {
                column.read(count, |text| texts.push(text.unwrap_or_default().into_owned()))
            })?,
            Container::Objects(items) => {
                for (index, item) in (self.taken..).zip(items.take(count)) {
                    let item = item?;
                    if self.are_replies {
                        check_reply(&item, index)?;
                    }
                    texts.push(text(&item)?);
                }
            }
        }
        self.taken += texts.len();
        Ok(texts)
    }
}

/// `None` and NaN are a missing claim. Numbers and solutions stand for their text.
fn text(claim: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    if let Ok(bytes) = claim.cast::<PyBytes>() {
        return Ok(bytes.as_bytes().to_vec());
    }
    if claim.is_none() || claim.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
        return Ok(Vec::new());
    }
    Ok(arguments::words(claim)?.into_bytes())
}

/// A list of chat messages, say, would be searched as it prints, and get a score that means nothing.
fn check_reply(reply: &Bound<'_, PyAny>, index: usize) -> PyResult<()> {
    if reply.is_instance_of::<PyString>()
        || reply.is_instance_of::<PyBytes>()
        || reply.is_instance_of::<Solution>()
        || is_missing_or_number(reply)?
    {
        return Ok(());
    }
    let (lead, type_name) = (board_at(index), type_name(reply));
    Err(PyTypeError::new_err(format!("{lead}its reply must be text, not {type_name}")))
}
