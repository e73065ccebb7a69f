//! The textbook breadth-first search: all positions after one tilt, then after two, and so on.
//!
//! This is the plain twin of the fast engines. Each level is in the alphabetical order of the
//! tilts that lead to it, so the first win found is the one to report.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::puzzle::{Board, Cell, Tilt};

/// The cells of red and blue. A marble that has dropped is on the hole.
pub type Marbles = (Cell, Cell);
/// For each position seen, the position and tilt that led to it.
type Visited = HashMap<Marbles, Option<(Marbles, Tilt)>>;

/// What a search makes of a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Won,
    /// It loses, or leads to nothing new.
    DeadEnd,
    To(Marbles),
}

pub fn solve(board: &Board, limit: u16) -> Option<Vec<Tilt>> {
    let mut visited = Visited::new();
    let (_, from, tilt) = search(board, limit, &mut visited)?;
    let steps = std::iter::successors(Some((from, tilt)), |(from, _)| visited[from]);
    let mut tilts: Vec<Tilt> = steps.map(|(_, tilt)| tilt).collect();
    tilts.reverse();
    Some(tilts)
}

/// How many positions the search sees before it wins or reaches the limit.
pub fn positions_seen(board: &Board, limit: u16) -> usize {
    let mut visited = Visited::new();
    search(board, limit, &mut visited);
    visited.len()
}

fn search(board: &Board, limit: u16, visited: &mut Visited) -> Option<(u16, Marbles, Tilt)> {
    visited.insert((board.red(), board.blue()), None);
    walk(board, limit, Tilt::ALL, |_, from, tilt| {
        let ends = (board.slide(from.0, tilt), board.slide(from.1, tilt));
        match Step::at(board, kept_apart(board, from, ends, tilt)) {
            Step::To(to) => match visited.entry(to) {
                Entry::Occupied(_) => Step::DeadEnd,
                Entry::Vacant(entry) => {
                    entry.insert(Some((from, tilt)));
                    Step::To(to)
                }
            },
            end => end,
        }
    })
}

/// Goes through the levels, and asks `step` what each tilt leads to. Returns the number of the
/// first tilt that wins, the position before it, and the tilt. The judge uses this walk with rules
/// of its own.
#[inline]
pub fn walk(
    board: &Board,
    limit: u16,
    order: [Tilt; 4],
    mut step: impl FnMut(u16, Marbles, Tilt) -> Step,
) -> Option<(u16, Marbles, Tilt)> {
    let (mut level, mut next) = (vec![(board.red(), board.blue())], Vec::new());
    for number in 1..=limit {
        for from in level.drain(..) {
            for tilt in order {
                match step(number, from, tilt) {
                    Step::Won => return Some((number, from, tilt)),
                    Step::DeadEnd => {}
                    Step::To(to) => next.push(to),
                }
            }
        }
        if next.is_empty() {
            break;
        }
        std::mem::swap(&mut level, &mut next);
    }
    None
}

/// `ends` is where each marble would stop alone. If that is one cell, the one behind steps back.
#[inline]
pub fn kept_apart(board: &Board, from: Marbles, ends: Marbles, tilt: Tilt) -> Marbles {
    let (red, blue) = ends;
    if red != blue || red == board.hole() {
        ends
    } else if from.0.is_ahead_of(from.1, tilt) {
        (red, blue.previous(tilt))
    } else {
        (red.previous(tilt), blue)
    }
}

impl Step {
    /// What a tilt comes to if the marbles end on these cells.
    #[inline]
    pub fn at(board: &Board, (red, blue): Marbles) -> Step {
        match (red == board.hole(), blue == board.hole()) {
            (_, true) => Step::DeadEnd,
            (true, false) => Step::Won,
            (false, false) => Step::To((red, blue)),
        }
    }
}
