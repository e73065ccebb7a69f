//! The puzzle's vocabulary and its rules.

mod bitboard;
mod board;
mod cell;
pub mod inner;
mod position;
mod size;
mod symmetry;
mod tilt;

pub use bitboard::Bitboard;
pub use board::Board;
pub use cell::Cell;
pub use inner::Inner;
pub use position::Position;
pub use size::Size;
pub use symmetry::Symmetry;
pub use tilt::{Axis, Tilt};
