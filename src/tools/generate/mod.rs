//! Seeded boards: at random, or of a given difficulty.
//!
//! Work is split into numbered tasks, each with a random stream of its own, and results are taken
//! in order. So a seed gives the same boards on any number of threads.

pub mod climb;
mod demands;
mod distinct;
mod generated;
mod generator;
mod plan;
mod random;
mod scatter;
#[cfg(test)]
mod tests;
mod walls;
mod workload;

pub use climb::board_of_difficulty;
pub use demands::Demands;
pub use distinct::{Distinct, Excluded, Key, Seen};
pub use generated::Generated;
pub use generator::{GenerateError, Generator};
pub use plan::{BOARDS_IN_TASK, Plan, Tools};
pub use random::Random;
pub use scatter::{random_board, random_maze, random_placing};
pub use workload::Workload;
