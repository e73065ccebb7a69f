//! What the library does with boards besides solving them.

pub mod analysis;
pub mod generate;
mod prompt;
#[cfg(feature = "serde")]
mod serialize;
pub mod svg;
pub mod verify;
