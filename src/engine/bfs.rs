//! The textbook breadth-first search: all positions after one tilt, then after two, and so on.
//!
//! This is the plain twin of the fast engines. Each level is in the alphabetical order of the
//! tilts that lead to it, so the first win found is the one to report.

use std::collections::HashMap;

use crate::puzzle::{Board, Cell, Tilt};

type Marbles = (Cell, Cell);
/// For each position seen, the position and tilt that led to it.
type Visited = HashMap<Marbles, Option<(Marbles, Tilt)>>;

pub fn solve(board: &Board, limit: u16) -> Option<Vec<Tilt>> {
    search(board, limit, &mut Visited::new())
}

/// How many positions the search sees before it wins or reaches the limit.
pub fn positions_seen(board: &Board, limit: u16) -> usize {
    let mut visited = Visited::new();
    search(board, limit, &mut visited);
    visited.len()
}

fn search(board: &Board, limit: u16, visited: &mut Visited) -> Option<Vec<Tilt>> {
    let mut level = vec![(board.red(), board.blue())];
    visited.insert(level[0], None);
    for _ in 0..limit {
        for from in std::mem::take(&mut level) {
            for tilt in Tilt::ALL {
                let (red, blue) = roll(board, from, tilt);
                if blue == board.hole() {
                    continue;
                }
                if red == board.hole() {
                    return Some(retrace(visited, from, tilt));
                }
                visited.entry((red, blue)).or_insert_with(|| {
                    level.push((red, blue));
                    Some((from, tilt))
                });
            }
        }
        if level.is_empty() {
            break;
        }
    }
    None
}

/// Rolls each marble alone. If both end on one cell, the one that rolled further was behind.
fn roll(board: &Board, (red, blue): Marbles, tilt: Tilt) -> Marbles {
    let (red_end, blue_end) = (board.slide(red, tilt), board.slide(blue, tilt));
    if red_end != blue_end || red_end == board.hole() {
        (red_end, blue_end)
    } else if red.distance(red_end) > blue.distance(blue_end) {
        (red_end.previous(tilt), blue_end)
    } else {
        (red_end, blue_end.previous(tilt))
    }
}

fn retrace(visited: &Visited, last_position: Marbles, last_tilt: Tilt) -> Vec<Tilt> {
    let steps = std::iter::successors(Some((last_position, last_tilt)), |(from, _)| visited[from]);
    let mut tilts: Vec<Tilt> = steps.map(|(_, tilt)| tilt).collect();
    tilts.reverse();
    tilts
}
