//! Boards from and to text. This follows `docs/grammar.md`, and for tables `docs/tables.md`.
//!
//! ```text
//! bytes ── table ──> fields or lines ── lexer ──> tokens ── assembler ──> places
//! ```
//!
//! The [`lexer`] and the [`assembler`] are the plain reader, which alone knows the spellings and the
//! messages. Two fast readers take what they are sure of: [`fast`] the exact forms, and [`pattern`]
//! rows that are spelt like their top row. [`Reader`] switches between the three.

mod assembler;
mod binary;
mod boards;
mod cause;
mod cells;
mod draft;
mod error;
mod fast;
mod found;
mod gap;
mod lexer;
pub mod line;
mod pattern;
mod printable;
mod reader;
mod row;
mod shape;
mod spelling;
mod strict;
pub mod table;
#[cfg(test)]
pub mod tests;
mod token;
mod words;
mod write;

pub use boards::{Boards, boards};
pub use error::{ParseError, ParseErrorKind};
pub use found::{BATCH, Fault, Found, Remarks};
pub use line::is_utf16;
pub use printable::printable;
pub use reader::{Ending, Reader};
pub use shape::Form;
pub use table::InputFormat;
pub use write::write_board;
