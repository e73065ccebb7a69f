//! Bytes to chunks to threads to answers in order.
//!
//! A thread takes the next chunk of a source, then reads, solves and digests it a thousand boards
//! at a time, so that they never leave its cache. The calling thread commits the digests in order.
//! Nothing allocates or locks for a board that is exactly spelt.

mod answer_lines;
mod chunker;
mod input;
mod input_boards;
mod pipeline;
mod report;
mod solved;
mod solving;
mod summary;
#[cfg(test)]
mod tests;

pub use answer_lines::AnswerLines;
pub use chunker::Reading;
pub use input::Input;
pub use input_boards::InputBoards;
pub use pipeline::Pipeline;
pub use solved::Entry;
pub use solving::Answer;
pub use summary::Summary;
#[cfg(feature = "cli")]
pub use {pipeline::FinishedChunk, solved::Solved};
