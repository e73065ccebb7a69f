//! A plain solution with some hundreds of small mistakes to switch on, one at a time.
//!
//! They name what is wrong with a program, and measure how much the judge catches. The choice of
//! boards never sees them.

mod rules;
mod search;

use std::fmt;

use self::rules::{RuleMistake, Slip};
use self::search::SearchMistake;
use super::roll::Roller;
use crate::engine::Limit;
use crate::engine::bfs::{self, Step};
use crate::puzzle::{Board, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    InRules(RuleMistake),
    /// With the order in which the search tries the tilts.
    InSearch(SearchMistake, [Tilt; 4]),
}

/// The solution crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash;

impl Mistake {
    /// Each mistake in the search comes once for each order of the tilts.
    pub fn all() -> impl Iterator<Item = Mistake> {
        let in_search = SearchMistake::all()
            .flat_map(|mistake| orders().map(move |order| Mistake::InSearch(mistake, order)));
        RuleMistake::all().map(Mistake::InRules).chain(in_search)
    }

    /// Whether the two differ only in the order of the tilts.
    pub fn is_like(self, other: Mistake) -> bool {
        match (self, other) {
            (Mistake::InSearch(one, _), Mistake::InSearch(other, _)) => one == other,
            _ => self == other,
        }
    }

    /// The fewest tilts, as the solution with this mistake gives them.
    pub fn answer(self, board: &Board, limit: Limit) -> Result<Option<u16>, Crash> {
        match self {
            Mistake::InSearch(mistake, order) => Ok(mistake.answer(board, limit, order)),
            Mistake::InRules(mistake) => {
                let (mut roller, mut seen, mut has_crashed) =
                    (Roller::new(board), search::Seen::new(board, None), false);
                let win = bfs::walk(board, limit.tilts(), Tilt::ALL, |number, from, tilt| {
                    let roll = roller.roll(number, from, tilt);
                    let step = mistake.step(board, &roll);
                    has_crashed = step == Some(Step::Won) && mistake.slip == Slip::Crashes;
                    seen.only_new(step.unwrap_or_else(|| Step::at(board, roll.to)))
                });
                if has_crashed { Err(Crash) } else { Ok(win.map(|(tilts, ..)| tilts)) }
            }
        }
    }
}

/// It goes on from "it behaves as if".
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mistake::InRules(mistake) => mistake.fmt(f),
            Mistake::InSearch(mistake, _) => mistake.fmt(f),
        }
    }
}

fn orders() -> impl Iterator<Item = [Tilt; 4]> {
    let all = (0..256).map(|digits| [6, 4, 2, 0].map(|shift| Tilt::ALL[digits >> shift & 3]));
    all.filter(|order| Tilt::ALL.iter().all(|tilt| order.contains(tilt)))
}
