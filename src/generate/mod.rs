//! Seeded boards: at random, by difficulty, and the longest that can be found.
//!
//! Work is split into numbered tasks, each with a random stream of its own, and results are taken
//! in order. So a seed gives the same boards on any number of threads.

mod climb;
mod distances;
mod exhaustive;
mod hardest;
mod layout;
mod random;
mod request;
mod segments;
#[cfg(test)]
mod tests;
mod walls;
mod workload;

pub use climb::board_of_difficulty;
pub use distances::Distances;
pub use exhaustive::{Proof, Shard, TooManyLayouts};
pub use hardest::{Effort, Findings, Record, climb_for_longest};
pub use layout::{Layout, random_board};
pub use random::Random;
pub use request::{Request, Wish};
pub use walls::wall_counts;
pub use workload::Workload;
