//! Boards from text.
//!
//! ```text
//! bytes ─┬────────────────────┬─ exact ──────────┬─> boards
//!        └─ table ──> fields ─┘    └─> lines ────┘
//! ```
//!
//! The reader has three parts, and each can be understood without the others. [`lines`] is the grammar
//! of text. [`exact`] is its fast path, which hands on whatever differs from a template. [`table`] cuts
//! records into fields, and gives the board's field to those two.

mod boards;
mod cause;
mod error;
mod exact;
mod found;
pub mod line;
mod lines;
mod reader;
pub mod table;
#[cfg(test)]
pub mod tests;

pub use boards::{Boards, boards};
pub use cause::{ParseErrorKind, Remedy, broken};
pub use error::{ParseError, Parsed};
pub use exact::{HEAD_BYTES, Templates, standard_template};
pub use found::{BATCH, Fault, Found, Remarks};
pub use reader::{Ending, Reader};
pub use table::InputFormat;
