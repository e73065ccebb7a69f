//! Tables with a record for each board, as `docs/tables.md` describes them.
//!
//! The format and the board's column are chosen once, from the [`head`] of the input. From then on
//! only the syntax says where a record ends, so nothing in a field can add an answer or take one
//! away. Where the syntax cannot say it, the reading ends.

mod columns;
mod csv;
mod csv_head;
mod head;
mod holding;
mod json;
mod json_head;
mod printed;
mod records;
mod skeleton;
#[cfg(test)]
mod tests;

pub use columns::{Columns, Field, Fields};
pub use head::{Head, LONGEST_HEAD, Start};
pub use json::text_of;
pub use records::Records;

/// The most bytes in a record.
pub const LONGEST_RECORD: usize = 1 << 20;

/// What the syntax finds at the start of the remaining text.
enum Step {
    /// So many bytes of nothing.
    Blank(usize),
    /// A record at this span, and the bytes up to what follows it.
    Record(std::ops::Range<usize>, usize),
    /// The bracket that closes the records.
    Close,
    /// What opens at this offset is not closed within the text.
    Open(usize),
    /// The syntax breaks at this offset.
    Broken(usize),
}

/// Whether the line is empty or a Markdown fence, with which a copied table may end.
fn is_blank(line: &[u8]) -> bool {
    matches!(super::text::line::without_mark(line).trim_ascii(), b"" | b"```")
}
