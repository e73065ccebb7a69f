//! Boards to order, as the `generate` command makes them.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::{Distances, Random, board_of_difficulty, random_board};
use crate::engine::{Limit, Solver};
use crate::parallel;
use crate::puzzle::{Board, Size};
use crate::text::{Form, write_board};

/// A request gives up after this many tries in a row that bring no new board.
const PATIENCE: usize = 2_000_000;
/// How many random boards a task draws.
const BOARDS_IN_TASK: usize = 4096;
/// A task starts no further climb after this many layouts.
const LAYOUTS_IN_TASK: usize = 256;

/// What the boards' answers, with no limit, must be.
#[derive(Clone, Debug)]
pub enum Wish {
    /// Anything.
    Any,
    /// No solution.
    Unsolvable,
    /// In a range that starts at 1 or more. These boards are all distinct.
    Tilts(RangeInclusive<u16>),
}

/// An order for boards.
#[derive(Clone, Debug)]
pub struct Request {
    /// How many.
    pub count: u64,
    /// The sizes to draw from, each with its numbers of inner walls. There is at least one.
    pub sizes: Vec<(Size, RangeInclusive<usize>)>,
    /// Their answers.
    pub wish: Wish,
    /// How to write them.
    pub form: Form,
    /// The seed.
    pub seed: u64,
}

#[derive(Default)]
struct Made {
    boards: Vec<Board>,
    /// The boards as text, unless some may yet be dropped as repeats.
    text: Vec<u8>,
    tries: usize,
}

impl Request {
    /// Hands `emit` the boards' text a piece at a time, with the number of boards in each. There
    /// are too few in all if the request cannot be met.
    pub fn make<Error>(
        &self,
        threads: NonZeroUsize,
        mut emit: impl FnMut(&[u8], u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut tasks, mut seen) = (0.., HashSet::new());
        let (mut missing, mut tries_in_vain) = (self.count, 0);
        let is_distinct = matches!(self.wish, Wish::Tilts(_));
        let outcome = parallel::in_order(
            threads,
            Distances::new,
            |_| tasks.next(),
            |distances, task, made: &mut Made| {
                self.draw(&mut Random::new(self.seed, task), distances, made);
                if !is_distinct {
                    made.write(self.form);
                }
            },
            |made| {
                if is_distinct || made.boards.len() as u64 > missing {
                    made.boards.retain(|&board| !is_distinct || seen.insert(board));
                    made.boards.truncate(missing.try_into().unwrap_or(usize::MAX));
                    made.write(self.form);
                }
                emit(&made.text, made.boards.len() as u64).map_err(Some)?;
                missing -= made.boards.len() as u64;
                tries_in_vain = if made.boards.is_empty() { tries_in_vain + made.tries } else { 0 };
                if missing == 0 || tries_in_vain > PATIENCE { Err(None) } else { Ok(()) }
            },
        );
        outcome.or_else(|error| error.map_or(Ok(()), Err))
    }

    fn draw(&self, random: &mut Random, distances: &mut Distances, made: &mut Made) {
        made.boards.clear();
        made.tries = 0;
        if let Wish::Tilts(tilts) = &self.wish {
            while made.tries < LAYOUTS_IN_TASK {
                let (size, walls) = random.choose(&self.sizes);
                let longest_climb = 16 * size.inner_cells().pow(2);
                let mut patience = longest_climb;
                made.boards.extend(board_of_difficulty(
                    *size,
                    walls,
                    tilts,
                    &mut patience,
                    distances,
                    random,
                ));
                made.tries += longest_climb - patience;
            }
            return;
        }
        made.tries = BOARDS_IN_TASK;
        made.boards.extend((0..BOARDS_IN_TASK).map(|_| {
            let (size, walls) = random.choose(&self.sizes);
            random_board(*size, random.within(walls), random)
        }));
        if let Wish::Unsolvable = self.wish {
            let mut answers =
                Solver::new().with_limit(Limit::None).fewest_tilts_each(&made.boards).into_iter();
            made.boards.retain(|_| answers.next() == Some(None));
        }
    }
}

impl Made {
    fn write(&mut self, form: Form) {
        self.text.clear();
        for board in &self.boards {
            write_board(&mut self.text, board, form);
        }
    }
}
