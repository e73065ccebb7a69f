//! Tables with a record for each board: CSV under a header, or JSON Lines.
//!
//! A record's field ends as text for the plain reader, which alone knows the spellings.

mod csv;
mod head;
mod json;
mod records;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub use head::ClaimColumns;
pub use head::{Columns, Head, MissingColumn};
pub use records::Records;

/// The most bytes in a record.
pub const LONGEST_RECORD: usize = 1 << 20;
