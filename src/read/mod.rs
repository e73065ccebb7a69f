//! Bytes to boards.
//!
//! ```text
//!                              ┌─> text ──────────────┐
//! Input ──> source ──> bytes ──┼─> table ──> text ────┼──> boards
//!                              └─> packed ────────────┘
//! ```
//!
//! An [`Input`] says what to read. A [`source`] opens it, and undoes its compression and encoding.
//! The first bytes then show which of the three readers gets them. A [`table`] hands the board's
//! field of each record to the reader of [`text`].

mod file_error;
mod format;
mod input;
pub mod packed;
pub mod source;
pub mod table;
pub mod text;
mod warning;

pub use file_error::FileError;
pub use format::InputFormat;
pub use input::{Input, OnWarning, Origin, Reading};
pub use warning::Warning;
