//! The textbook depth-first search: every sequence of tilts up to the limit, in alphabetical
//! order, less the branches that cannot beat the best so far. Its time doubles with each tilt.

use crate::puzzle::{Board, Cell, Tilt};

pub fn solve(board: &Board, limit: u16) -> Option<Vec<Tilt>> {
    let mut search = Search { board, longest_useful: limit.into(), path: Vec::new(), best: None };
    search.extend(board.red(), board.blue());
    search.best
}

struct Search<'a> {
    board: &'a Board,
    /// The limit, and later one tilt less than the best solution.
    longest_useful: usize,
    path: Vec<Tilt>,
    best: Option<Vec<Tilt>>,
}

impl Search<'_> {
    fn extend(&mut self, red: Cell, blue: Cell) {
        for tilt in Tilt::ALL {
            if self.path.len() >= self.longest_useful {
                return;
            }
            if self.path.last().is_some_and(|last| last.axis() == tilt.axis()) {
                continue;
            }
            self.path.push(tilt);
            match self.roll_both(red, blue, tilt) {
                (_, None) => {}
                (None, Some(_)) => {
                    self.longest_useful = self.path.len() - 1;
                    self.best = Some(self.path.clone());
                }
                (Some(red), Some(blue)) => self.extend(red, blue),
            }
            self.path.pop();
        }
    }

    /// The marble that is ahead rolls first, and may then be in the other's way.
    fn roll_both(&self, red: Cell, blue: Cell, tilt: Tilt) -> (Option<Cell>, Option<Cell>) {
        if red.is_ahead_of(blue, tilt) {
            let red = self.roll(red, None, tilt);
            (red, self.roll(blue, red, tilt))
        } else {
            let blue = self.roll(blue, None, tilt);
            (self.roll(red, blue, tilt), blue)
        }
    }

    /// `None` if the marble drops.
    fn roll(&self, mut marble: Cell, obstacle: Option<Cell>, tilt: Tilt) -> Option<Cell> {
        while marble != self.board.hole() {
            let next = marble.next(tilt);
            if self.board.wall_cells().contains(next) || Some(next) == obstacle {
                return Some(marble);
            }
            marble = next;
        }
        None
    }
}
