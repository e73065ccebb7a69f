//! What the fuzz targets share: their kinds of input, and the laws that the seeded tests check too.

#[path = "../../tests/laws/dice.rs"]
pub mod dice;
#[path = "../../tests/laws/packed.rs"]
pub mod packed;
#[path = "../../tests/laws/tables.rs"]
pub mod tables;
#[path = "../../tests/laws/texts.rs"]
pub mod texts;

mod choices;
mod text;

pub use choices::Choices;
pub use text::{Text, mutate_text};

/// A number below `sides` that all the bytes decide. The fuzzer cannot learn to steer it, so a slow
/// check that hangs on it stays rare. The same bytes give the same number in any process.
pub fn lot(bytes: &[u8], sides: usize) -> usize {
    crc32fast::hash(bytes) as usize % sides
}
