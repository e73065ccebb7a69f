//! Tests somebody's solution: builds it, chooses boards that expose mistakes, runs the program on
//! them, shrinks a board on which it fails, and names the mistake.

mod batch;
mod case;
mod command;
mod coverage;
mod diagnosis;
mod edits;
mod examiner;
mod feature;
mod mistake;
mod rarities;
mod roll;
mod shrink;
mod situations;
mod source;
mod survey;
mod suspects;
mod syllabus;
#[cfg(test)]
mod tests;
mod verdict;

pub use batch::examine_in_batches;
pub use command::{Command, Limits};
pub use diagnosis::{Diagnosis, diagnose};
pub use examiner::{Attempt, Examiner, Stop};
pub use feature::{FEATURES, features};
pub use shrink::{Patience, Shrunk, shrink};
pub use source::{Built, Language, NotBuilt, build};
pub use syllabus::{DEFAULT_RUNS, Syllabus};
pub use verdict::Verdict;
