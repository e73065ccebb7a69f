//! What the program shows to a person, as opposed to its results.

pub mod frames;
pub mod log;
pub mod messages;
pub mod progress;
