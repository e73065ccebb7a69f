//! Mistakes in a breadth-first search: its limit, its marks, its queue and its order.

use std::fmt;

use super::marks::{Key, Seen};
use crate::cli::judge::roll::Roller;
use crate::engine::Limit;
use crate::engine::bfs::{self, Step};
use crate::puzzle::{Board, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMistake {
    Limit(u16),
    NoLimit,
    /// The eleventh tilt counts if it is the first that is taken from the queue.
    GoalBeforeLimit,
    CountsOneTooMany,
    CountsOneTooFew,
    Marks(Key),
    /// No more positions than this are queued.
    QueueHolds(usize),
    BlueDropEndsPosition,
    BlueDropEndsSearch,
    NeverTriesLast,
}

impl SearchMistake {
    pub fn all() -> impl Iterator<Item = SearchMistake> {
        use SearchMistake::*;
        let others = [
            NoLimit,
            GoalBeforeLimit,
            CountsOneTooMany,
            CountsOneTooFew,
            BlueDropEndsPosition,
            BlueDropEndsSearch,
            NeverTriesLast,
        ];
        others
            .into_iter()
            .chain([8, 9, 10, 11, 12].map(Limit))
            .chain([50, 100, 128, 200, 256].map(QueueHolds))
            .chain(Key::all().map(Marks))
    }

    pub fn answer(self, board: &Board, limit: Limit, order: [Tilt; 4]) -> Option<u16> {
        let limit = match self {
            SearchMistake::Limit(tilts) => tilts,
            SearchMistake::NoLimit => u16::MAX,
            SearchMistake::GoalBeforeLimit => limit.tilts().saturating_add(1),
            _ => limit.tilts(),
        };
        let key = if let SearchMistake::Marks(key) = self { Some(key) } else { None };
        let (mut roller, mut seen) = (Roller::new(board), Seen::new(board, key));
        let (mut given_up, mut has_ended) = (None, false);
        let win = bfs::walk(board, limit, order, |number, from, tilt| {
            let roll = roller.roll(number, from, tilt);
            let step = Step::at(board, roll.to);
            if has_ended || given_up == Some(from) {
                return Step::DeadEnd;
            }
            match self {
                SearchMistake::GoalBeforeLimit if number == limit => {
                    has_ended = step != Step::DeadEnd
                }
                SearchMistake::BlueDropEndsPosition if roll.drops().1 => given_up = Some(from),
                SearchMistake::BlueDropEndsSearch if roll.drops().1 => has_ended = true,
                SearchMistake::NeverTriesLast if tilt == order[3] => return Step::DeadEnd,
                SearchMistake::QueueHolds(most) if seen.count >= most && step != Step::Won => {
                    return Step::DeadEnd;
                }
                _ => {}
            }
            seen.only_new(step)
        });
        win.map(|(tilts, ..)| {
            tilts + u16::from(self == SearchMistake::CountsOneTooMany)
                - u16::from(self == SearchMistake::CountsOneTooFew)
        })
    }
}

impl fmt::Display for SearchMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            SearchMistake::Limit(tilts) => write!(f, "the limit were {tilts} tilts"),
            SearchMistake::NoLimit => write!(f, "there were no limit on the tilts"),
            SearchMistake::GoalBeforeLimit => {
                write!(f, "the goal were tested before the limit, which lets a win in 11 through")
            }
            SearchMistake::CountsOneTooMany => write!(f, "it counted one tilt too many"),
            SearchMistake::CountsOneTooFew => write!(f, "it counted one tilt too few"),
            SearchMistake::Marks(key) => write!(f, "its visited set {key}"),
            SearchMistake::QueueHolds(most) => write!(f, "its queue held only {most} positions"),
            SearchMistake::BlueDropEndsPosition => {
                write!(f, "a tilt that drops blue kept it from trying the other directions")
            }
            SearchMistake::BlueDropEndsSearch => {
                write!(f, "a tilt that drops blue ended the whole search")
            }
            SearchMistake::NeverTriesLast => write!(f, "it never tried one of the four directions"),
        }
    }
}
