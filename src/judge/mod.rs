//! Tests somebody's solution: chooses boards that expose mistakes, runs the program on them, and
//! shrinks a board on which it fails.

mod command;
mod examiner;
mod feature;
mod problem;
mod shrink;
#[cfg(test)]
mod tests;
mod twist;
mod verdict;

pub use command::{Command, Run};
pub use examiner::{Examiner, Failure, Stop};
pub use feature::{Feature, Syllabus};
pub use problem::Problem;
pub use shrink::shrink;
pub use verdict::Verdict;
