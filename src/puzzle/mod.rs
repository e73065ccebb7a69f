//! The puzzle's vocabulary and its rules.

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
