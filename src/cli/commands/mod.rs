//! A file for each command: its options, and a `run`.

pub mod bench;
pub mod completions;
pub mod filter;
pub mod generate;
pub mod hardest;
pub mod judge;
mod records;
pub mod show;
pub mod solve;
pub mod stats;
