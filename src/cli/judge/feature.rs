//! What a board is like, for a report on where a program fails.

use super::survey::Survey;
use crate::cli::problem::Problem;
use crate::puzzle::Board;

pub const FEATURES: [&str; 11] = [
    "won in 1 to 4 tilts",
    "won in 5 to 9 tilts",
    "won in exactly 10 tilts",
    "won in exactly 11 tilts",
    "won in 12 tilts or more",
    "no solution",
    "one marble must stop the other",
    "blue can drop on the way",
    "100 positions or more",
    "a side of 3 or 4",
    "a side of 10",
];

/// Whether the board has each of [`FEATURES`].
pub fn features(board: &Board, problem: Problem) -> [bool; FEATURES.len()] {
    let (tilts, mut survey) = (board.analyse().fewest_tilts().unwrap_or(0), Survey::new());
    let Survey { tries, visits, .. } = survey.take(board, problem.limit().tilts() - 1);
    [
        (1..=4).contains(&tilts),
        (5..=9).contains(&tilts),
        tilts == 10,
        tilts == 11,
        tilts >= 12,
        tilts == 0,
        tries.iter().any(|tried| tried.is_needed && tried.roll.marbles_meet()),
        tries.iter().any(|tried| tried.roll.drops().1),
        visits.len() >= 100,
        board.rows().min(board.columns()) <= 4,
        board.rows().max(board.columns()) == 10,
    ]
}
