//! Boards from text, in any spelling.
//!
//! ```text
//! text ──> exact ──────────────┬──> boards
//!            └──> grammar ─────┘
//! ```
//!
//! The [`grammar`] knows every spelling and every message. [`exact`] is its fast path, and hands it
//! whatever differs from a board that it has seen. The [`Reader`] lets the two take turns.

mod boards;
pub mod cause;
mod error;
pub mod exact;
mod found;
pub mod grammar;
pub mod line;
mod reader;
#[cfg(test)]
pub mod tests;

pub use boards::{Boards, boards, only_board};
pub use cause::{ParseErrorKind, Remedy, broken};
pub use error::{ParseError, Parsed};
pub use exact::{HEAD_BYTES, Templates, standard_template};
pub use found::{BATCH, Fault, Found, Remarks};
pub use reader::{Ending, Reader};
