//! What a program is given in one run.

use std::fmt;
use std::ops::Range;

use crate::cli::problem::Problem;
use crate::puzzle::Board;

/// One board, or for a program that reads many, one or more. It displays in the Baekjoon format.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case(Vec<Board>);

impl Case {
    pub fn new(boards: Vec<Board>) -> Case {
        assert!(!boards.is_empty(), "a case has a board");
        Case(boards)
    }

    pub fn boards(&self) -> &[Board] {
        &self.0
    }

    /// In a case that fails and has no board to spare, this is the one that goes wrong.
    pub fn last(&self) -> &Board {
        &self.0[self.0.len() - 1]
    }

    /// The same case, with this board at those indices.
    pub fn with(&self, board: Board, indices: Range<usize>) -> Case {
        let mut case = self.clone();
        case.0[indices].fill(board);
        case
    }

    pub fn expected_output(&self, problem: Problem) -> Vec<u8> {
        self.0.iter().flat_map(|board| problem.expected_output(board)).collect()
    }
}

impl From<Board> for Case {
    fn from(board: Board) -> Case {
        Case(vec![board])
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|board| writeln!(f, "{board:#}"))
    }
}
