//! The grammar of text, as `docs/grammar.md` gives it. It alone knows the spellings and the messages.
//!
//! ```text
//! line     b = ['#', 'R', 'O', 'B', '#']  // red first
//! tidy     b = ['#ROB#']  // red first
//! tokens         Row
//! ```
//!
//! [`tidy`] closes up spaced cells, the [`lexer`] finds a line's sizes, rows and one-line boards,
//! the [`assembler`] gathers those into drafts, and a [`draft`] is a board or says why it is none.
//! Nothing is ever repaired: rows that are in doubt become a damaged board.

mod assembler;
mod draft;
mod lexer;
mod row;
mod stack;
mod strict;
mod tidy;

pub use assembler::Assembler;
pub use draft::MOST_ROWS;
pub use lexer::{Kind, Lexer, Token, is_missing_mark, plain_note};
