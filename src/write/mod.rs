//! Boards and answers to bytes.

mod answer_lines;
mod board;
mod packed;
mod solved;

pub use answer_lines::AnswerLines;
pub use board::{Form, write_board};
pub use packed::PackedWriter;
pub use solved::{Entry, Solved};
