//! The packed format: twelve bytes a board, in blocks with a checksum. `docs/packed.md` gives the layout.
//!
//! ```text
//! block    magic  version  count  number  board  board  …  checksum
//! bytes      8       2       2      8      12     12           4
//! ```
//!
//! A board is stored as the engines use it, so reading one is only checking it. All blocks of a file
//! but the last are full, so the offset of any board follows from its number.

pub mod block;
mod reading;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub use block::pack;
pub use block::{BLOCK_BYTES, is_packed};
pub use reading::PackedReader;
