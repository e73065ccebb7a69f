//! Boards to answers. All engines give the same answer and the same moves.

mod answers;
mod backtrack;
pub mod bfs;
mod bitboard;
mod contender;
mod lanes;
mod options;
mod runs;
mod solution;
mod solver;
#[cfg(test)]
mod tests;

pub use answers::Answers;
pub use bitboard::slides::SlideTables;
pub use contender::Contender;
pub use lanes::for_instructions as lanes_for;
pub use options::{Engine, EngineUnavailable, Limit};
pub use solution::Solution;
pub use solver::Solver;
