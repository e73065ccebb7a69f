//! Bytes to chunks to threads to answers in order.
//!
//! A thread takes the next *chunk* of a source. It reads and solves that a *batch* of 1,024 boards
//! at a time, so that they never leave its cache, and gathers what is wanted of them in a *digest*,
//! such as the text of their answers. The calling thread commits the digests in order. Nothing
//! allocates or locks for a board that is exactly spelt.
//!
//! ```text
//! one thread at a time    any number at once                the calling thread
//! sources ─> chunker ───> chunk ─> solver ─> digest ──────> ledger ─> the caller
//! ```

mod chunk;
mod chunker;
mod input_boards;
mod ledger;
pub mod parallel;
mod pipeline;
mod range;
mod report;
mod sharing;
mod solving;
mod sources;
mod summary;
#[cfg(test)]
mod tests;

pub use input_boards::InputBoards;
pub use ledger::{Event, FinishedChunk};
pub use pipeline::Pipeline;
#[cfg(feature = "cli")]
pub use range::after;
pub use solving::Answer;
pub use summary::Summary;
