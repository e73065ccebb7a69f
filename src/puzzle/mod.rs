//! The puzzle's vocabulary and its rules.
//!
//! A [`Board`] is always valid, so nothing that takes one checks it. [`Board::tilt`] has the rules at
//! their plainest, and every faster way to tilt is tested against it.
//!
//! A set of cells has two forms. A [`Bitboard`] has all 100 cells of the largest board. An
//! [inner mask](inner) has only the 64 inside the border, and so fits one register.
//!
//! ```text
//! board     bits of a Bitboard    bits of an inner mask
//! #####      0  1  2  3  4
//! #ROB#     10 11 12 13 14           0  1  2
//! #...#     20 21 22 23 24           8  9 10
//! #####     30 31 32 33 34
//! ```

#[cfg(feature = "arbitrary")]
mod arbitrary;
pub mod array;
mod bitboard;
mod board;
mod building;
mod cell;
mod error;
pub mod inner;
mod maze;
mod position;
mod rolling;
mod size;
mod symmetry;
mod tilt;

pub use bitboard::Bitboard;
pub use board::Board;
pub use cell::Cell;
pub use error::{BoardError, ParseValueError};
pub use inner::Inner;
pub use maze::Maze;
pub use position::Position;
pub use size::Size;
pub use symmetry::Symmetry;
pub use tilt::{Axis, Tilt};
