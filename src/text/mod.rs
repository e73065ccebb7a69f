//! Boards from and to text. `docs/formats.md` has the rules.
//!
//! Reading has two paths. [`fast`] takes a board only if it is exactly spelt. All else goes to
//! [`plain`], a state machine fed a line at a time, which alone knows the forgiven spellings and
//! the messages. [`Reader`] switches between them.

mod boards;
mod draft;
mod error;
mod fast;
mod found;
mod kind;
pub mod line;
mod plain;
mod reader;
mod shape;
mod spelling;
mod strict;
#[cfg(test)]
pub mod tests;
mod write;

pub use boards::{Boards, boards};
pub use error::ParseError;
pub use found::{Fault, Found, Remarks};
pub use reader::{Ending, Reader};
pub use write::{Form, write_board};

/// Whether the text starts with the byte-order mark of UTF-16.
pub fn is_utf16(text: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(text).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
}
