//! What a search must do on a board, whatever its order.

use super::roll::{Roll, Roller};
use crate::engine::bfs::{self, Marbles, Step};
use crate::puzzle::{Board, Cell, Tilt};

/// A position, and the shortest ways to it and on from it to a win.
#[derive(Clone, Copy)]
pub struct Visit {
    pub marbles: Marbles,
    pub tilts: u16,
    ways_to: u64,
    ways_on: u64,
}

/// A tilt that the search tries.
#[derive(Clone, Copy)]
pub struct Try {
    pub roll: Roll,
    /// `from` and `to` are indices of visits. `to` is `None` unless this is a shortest way to a
    /// position.
    pub from: usize,
    pub to: Option<usize>,
    /// Whether every shortest solution has it, so that the answer depends on getting it right.
    pub is_needed: bool,
}

/// The positions that a search of one board visits, and the tilts that it tries. Its buffers serve
/// board after board.
pub struct Survey {
    /// The board's answer, with a limit that is one tilt higher than the problem's.
    pub answer: Option<u16>,
    pub visits: Vec<Visit>,
    /// The four tilts from each visit that the search gets to expand.
    pub tries: Vec<Try>,
    indices: Vec<[Option<u16>; Cell::COUNT]>,
}

impl Survey {
    pub fn new() -> Survey {
        Survey {
            answer: None,
            visits: Vec::new(),
            tries: Vec::new(),
            indices: vec![[None; _]; Cell::COUNT],
        }
    }

    pub fn take(&mut self, board: &Board, limit: u16) -> &Survey {
        self.walk(board, limit, false)
    }

    /// Surveys all that lies within the limit, also past a win, since a depth-first search may get
    /// there first.
    pub fn take_past_wins(&mut self, board: &Board, limit: u16) -> &Survey {
        self.walk(board, limit, true)
    }

    fn walk(&mut self, board: &Board, limit: u16, goes_past_wins: bool) -> &Survey {
        let Survey { answer, visits, tries, indices } = self;
        for Visit { marbles: (red, blue), .. } in visits.drain(..) {
            indices[red.index()][blue.index()] = None;
        }
        tries.clear();
        *answer = None;
        visits.push(Visit {
            marbles: (board.red(), board.blue()),
            tilts: 0,
            ways_to: 1,
            ways_on: 0,
        });
        indices[board.red().index()][board.blue().index()] = Some(0);
        let mut roller = Roller::new(board);
        // The level of the first win is finished, since another order would find another win.
        bfs::walk(board, limit.saturating_add(1), Tilt::ALL, |number, marbles, tilt| {
            if !goes_past_wins && answer.is_some_and(|answer| number > answer) {
                return Step::Won;
            }
            let (roll, from) = (roller.roll(number, marbles, tilt), tries.len() / 4);
            let (mut step, mut to) = (Step::at(board, roll.to), None);
            if let Step::To(marbles @ (red, blue)) = step {
                let index = usize::from(
                    *indices[red.index()][blue.index()].get_or_insert(visits.len() as u16),
                );
                if index == visits.len() {
                    visits.push(Visit { marbles, tilts: number, ways_to: 0, ways_on: 0 });
                } else {
                    step = Step::DeadEnd;
                }
                if visits[index].tilts == number {
                    visits[index].ways_to =
                        visits[index].ways_to.saturating_add(visits[from].ways_to);
                    to = Some(index);
                }
            } else if step == Step::Won {
                (*answer, step) = (answer.or(Some(number)), Step::DeadEnd);
            }
            tries.push(Try { roll, from, to, is_needed: false });
            step
        });
        if self.answer.is_some() {
            self.find_needed();
        }
        self
    }

    fn find_needed(&mut self) {
        let answer = self.answer;
        let ways_on = |visits: &[Visit], tried: &Try| {
            let wins_first =
                tried.roll.drops() == (true, false) && answer == Some(tried.roll.number);
            tried.to.map_or(u64::from(wins_first), |to| visits[to].ways_on)
        };
        for tried in self.tries.iter().rev() {
            self.visits[tried.from].ways_on =
                self.visits[tried.from].ways_on.saturating_add(ways_on(&self.visits, tried));
        }
        for tried in &mut self.tries {
            let through =
                self.visits[tried.from].ways_to.saturating_mul(ways_on(&self.visits, tried));
            tried.is_needed = through == self.visits[0].ways_on;
        }
    }
}
