//! Seeded boards: at random, by difficulty, and the longest that can be found.
//!
//! Work is split into numbered tasks, each with a random stream of its own, and results are taken
//! in order. So a seed gives the same boards on any number of threads.

mod climb;
mod demands;
mod distinct;
#[cfg(feature = "cli")]
mod exhaustive;
mod generated;
mod generator;
#[cfg(feature = "cli")]
mod hardest;
mod plan;
mod random;
mod scatter;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod walls;
mod workload;

pub use climb::board_of_difficulty;
pub use distinct::Distinct;
pub use generated::Generated;
pub use generator::{GenerateError, Generator};
pub use random::Random;
pub use scatter::{random_board, random_maze, random_placing};
pub use workload::Workload;
#[cfg(feature = "cli")]
pub use {
    demands::Demands,
    distinct::{Excluded, Key, Seen},
    exhaustive::{Proof, Shard},
    hardest::{Effort, Findings, Record, climb_for_longest},
    plan::{BOARDS_IN_TASK, Plan, Tools},
};
