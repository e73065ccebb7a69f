//! Tables with a record for each board: CSV or TSV under a header, JSON Lines, or one JSON array.
//!
//! The format is chosen once, from the [`head`] of the input. From then on a record is a place before
//! it is a board: nothing in a field can add a place or take one away.

mod array;
mod columns;
mod csv;
mod field;
mod format;
mod head;
mod hint;
mod json;
mod records;
mod sample;
mod skeleton;
#[cfg(test)]
mod tests;

pub use columns::{ClaimColumns, Columns, Field, Fields, MissingColumn};
pub use format::InputFormat;
pub use head::{Head, Start};
pub use records::Records;

/// The most bytes in a record.
pub const LONGEST_RECORD: usize = 1 << 20;

/// How far a record goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    /// This many bytes.
    Whole(usize),
    /// What opens at this offset is not closed within the text.
    Open(usize),
    /// The syntax breaks at this offset.
    Broken(usize),
}
