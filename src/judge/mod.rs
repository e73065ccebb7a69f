//! Tests somebody's solution: chooses boards that expose mistakes, runs the program on them, shrinks
//! a board on which it fails, and names the mistake.

mod command;
mod diagnosis;
mod examiner;
mod feature;
mod mistake;
mod problem;
mod roll;
mod shrink;
mod situations;
mod survey;
mod syllabus;
#[cfg(test)]
mod tests;
mod verdict;

pub use command::Command;
pub use diagnosis::{Diagnosis, diagnose};
pub use examiner::{Attempt, Examiner, Stop};
pub use feature::{FEATURES, features};
pub use problem::Problem;
pub use shrink::{Shrunk, shrink};
pub use syllabus::{DEFAULT_RUNS, Syllabus};
pub use verdict::Verdict;
