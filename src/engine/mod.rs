//! Boards to answers. All engines give the same answer and the same moves.
//!
//! The [`Solver`] hands a batch of boards to one of four engines. [`bfs`] and [`backtrack`] are the
//! textbook searches. [`bitboard`] is a tuned search of one board at a time, and [`lanes`] searches
//! many at once with vectors. The last two skip what [`runs`] shows to be hopeless.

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
