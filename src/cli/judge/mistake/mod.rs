//! A plain solution with some hundreds of small mistakes to switch on, one at a time.
//!
//! They name what is wrong with a program, and measure how much the judge catches. The choice of
//! boards never sees them.

mod depth_first;
mod leaks;
mod marks;
mod rules;
mod search;

use std::fmt;

use self::depth_first::DepthFirstMistake;
use self::leaks::{Leak, LeakyRoller};
use self::marks::Seen;
use self::rules::RuleMistake;
use self::search::SearchMistake;
use super::roll::Roller;
use crate::cli::problem::Problem;
use crate::engine::Limit;
use crate::engine::bfs::{self, Step};
use crate::puzzle::{Board, Tilt};

/// The order in which a search tries the tilts.
type Order = [Tilt; 4];

/// One mistake has many variants, such as one for each order. They share their words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    InRules(RuleMistake),
    InSearch(SearchMistake, Order),
    Leak(Leak, Order),
    DepthFirst(DepthFirstMistake, Order),
}

/// The solution crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash;

/// The first number that a solution prints.
pub type Outcome = Result<i32, Crash>;

impl Mistake {
    pub fn all(problem: Problem) -> impl Iterator<Item = Mistake> {
        (RuleMistake::all().map(Mistake::InRules))
            .chain(in_each_order(SearchMistake::all(), Mistake::InSearch))
            .chain(in_each_order(Leak::all(), Mistake::Leak))
            .chain(in_each_order(DepthFirstMistake::all(problem.limit()), Mistake::DepthFirst))
    }

    /// What the solution with this mistake does on the board.
    pub fn outcome(self, problem: Problem, board: &Board) -> Outcome {
        let limit = problem.limit();
        let answer = match self {
            Mistake::InRules(mistake) => {
                let mut roller = Roller::new(board);
                breadth_first(board, limit, Tilt::ALL, |number, from, tilt| {
                    let roll = roller.roll(number, from, tilt);
                    match mistake.step(board, &roll) {
                        Some(Step::Won) if mistake.slip == rules::Slip::Crashes => Err(Crash),
                        step => Ok(step.unwrap_or_else(|| Step::at(board, roll.to))),
                    }
                })?
            }
            Mistake::InSearch(mistake, order) => mistake.answer(board, limit, order),
            Mistake::Leak(leak, order) => {
                let mut roller = LeakyRoller::new(board, Some(leak));
                breadth_first(board, limit, order, |number, from, tilt| {
                    roller.ends(number, from, tilt).map(|ends| Step::at(board, ends))
                })?
            }
            Mistake::DepthFirst(mistake, order) => mistake.answer(board, limit, order)?,
        };
        Ok(problem.first_word(answer))
    }
}

/// A right search, with tilts that may be wrong.
fn breadth_first(
    board: &Board,
    limit: Limit,
    order: Order,
    mut step: impl FnMut(u16, bfs::Marbles, Tilt) -> Result<Step, Crash>,
) -> Result<Option<u16>, Crash> {
    let (mut seen, mut has_crashed) = (Seen::new(board, None), false);
    let end = bfs::walk(board, limit.tilts(), order, |number, from, tilt| {
        let step = step(number, from, tilt);
        has_crashed = step.is_err();
        // Only a win ends the walk.
        seen.only_new(step.unwrap_or(Step::Won))
    });
    if has_crashed { Err(Crash) } else { Ok(end.map(|(tilts, ..)| tilts)) }
}

/// These words complete the sentence "it behaves as if …".
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mistake::InRules(mistake) => mistake.fmt(f),
            Mistake::InSearch(mistake, _) => mistake.fmt(f),
            Mistake::Leak(leak, _) => leak.fmt(f),
            Mistake::DepthFirst(mistake, _) => mistake.slip.fmt(f),
        }
    }
}

fn in_each_order<Slip: Copy>(
    slips: impl Iterator<Item = Slip>,
    mistake: fn(Slip, Order) -> Mistake,
) -> impl Iterator<Item = Mistake> {
    let all = (0..256).map(|digits| [6, 4, 2, 0].map(|shift| Tilt::ALL[digits >> shift & 3]));
    let orders = all.filter(|order| Tilt::ALL.iter().all(|tilt| order.contains(tilt)));
    slips.flat_map(move |slip| orders.clone().map(move |order| mistake(slip, order)))
}
