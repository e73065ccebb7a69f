//! Bytes to chunks to threads to answers in order.
//!
//! A thread takes the next chunk of a [`Source`], then reads, solves and digests it a thousand
//! boards at a time, so that they never leave its cache. The calling thread commits the digests
//! in order. Nothing allocates or locks for a board that is exactly spelt.

mod answer_lines;
mod chunker;
mod error;
mod file;
mod mapping;
mod pipeline;
mod solved;
mod source;
mod stream;
#[cfg(test)]
mod tests;

pub use answer_lines::AnswerLines;
pub use error::FileError;
pub use file::Answer;
pub use pipeline::{Piece, Pipeline, Summary};
pub use solved::{Entry, Solved};
pub use source::Source;
