//! Boards from and to text. `docs/formats.md` has the rules.
//!
//! A line is cut into [parts](part), each of some [kind], and [`plain`], a state machine, makes
//! boards of them. It alone knows the spellings and the messages. Two fast readers take what they are
//! sure of: [`fast`] the exact forms, and [`pattern`] rows that are spelt like their top row.
//! [`Reader`] switches between the three. A [`table`]'s field goes the same way.

mod boards;
mod cause;
mod draft;
mod error;
mod excerpt;
mod fast;
mod found;
mod kind;
pub mod line;
mod part;
mod pattern;
mod plain;
mod printable;
mod reader;
mod seam;
mod shape;
mod spelling;
mod strict;
mod table;
#[cfg(test)]
pub mod tests;
mod write;

pub use boards::{Boards, boards};
pub use error::{ParseError, ParseErrorKind};
pub use found::{BATCH, Fault, Found, Remarks};
pub use line::is_utf16;
pub use printable::printable;
pub use reader::{Ending, Reader};
pub use shape::Form;
#[cfg(feature = "cli")]
pub use table::ClaimColumns;
pub use table::{Columns, Head, LONGEST_RECORD, MissingColumn, Records};
pub use write::write_board;
