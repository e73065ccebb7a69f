//! Replays somebody's moves, and says how they end.

use std::fmt;

use crate::puzzle::{Board, Tilt};

/// How a sequence of moves ends, and on which tilt. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    WinsOn(usize),
    /// Red drops, but moves are left over.
    GoesOnAfter(usize),
    BlueDropsOn(usize),
    BothDropOn(usize),
    NotWonAfter(usize),
}

impl Outcome {
    pub fn of(board: &Board, moves: &[Tilt]) -> Outcome {
        let positions = board.play(moves.iter().copied());
        let (played, end) = (1..).zip(positions).last().unwrap_or((0, board.start()));
        match (end.is_lost(), end.is_won()) {
            (true, _) if end.red().is_none() => Outcome::BothDropOn(played),
            (true, _) => Outcome::BlueDropsOn(played),
            (_, false) => Outcome::NotWonAfter(played),
            _ if played < moves.len() => Outcome::GoesOnAfter(played),
            _ => Outcome::WinsOn(played),
        }
    }

    /// `None` if the moves win on their last tilt.
    pub fn failure(self) -> Option<Outcome> {
        (!matches!(self, Outcome::WinsOn(_))).then_some(self)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::WinsOn(tilt) => write!(f, "red drops on tilt {tilt}"),
            Outcome::GoesOnAfter(tilt) => {
                write!(f, "the moves go on after red has dropped on tilt {tilt}")
            }
            Outcome::BlueDropsOn(tilt) | Outcome::BothDropOn(tilt) => {
                write!(f, "blue drops on tilt {tilt}")
            }
            Outcome::NotWonAfter(0) => f.write_str("red is still on the board"),
            Outcome::NotWonAfter(tilt) => write!(f, "red is still on the board after tilt {tilt}"),
        }
    }
}
