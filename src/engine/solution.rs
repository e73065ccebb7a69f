use std::fmt;

use crate::puzzle::{Board, Position, Tilt};

/// A shortest way to win a board: of all that are as short, the first in the alphabet.
///
/// It displays as its tilts' initials.
///
/// ```
/// use marble_escape::{Board, Solver, Tilt};
///
/// let board: Board = "
///     ######
///     ##R..#
///     ####.#
///     ##B#O#
///     ######"
///     .parse()?;
/// let solution = Solver::new().solve(&board).unwrap();
///
/// assert_eq!(solution.tilts(), [Tilt::Right, Tilt::Down]);
/// assert_eq!(solution.to_string(), "RD");
/// assert!(solution.positions().last().unwrap().is_won());
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    board: Board,
    tilts: Vec<Tilt>,
}

impl Solution {
    /// An empty list of tilts stands for no solution, and gives `None`.
    pub(crate) fn new(board: &Board, tilts: &[Tilt]) -> Option<Solution> {
        (!tilts.is_empty()).then(|| Solution { board: *board, tilts: tilts.to_vec() })
    }

    /// The board that it solves.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The tilts, in the order they are played. There is at least one.
    pub fn tilts(&self) -> &[Tilt] {
        &self.tilts
    }

    /// The position after each tilt.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.board.play(self.tilts.iter().copied())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.tilts.iter().map(|tilt| tilt.letter()).collect::<String>())
    }
}
