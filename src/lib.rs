#![doc = include_str!("../docs/library.md")]

mod bulk;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod generate;
#[cfg(feature = "cli")]
mod judge;
mod parallel;
#[cfg(feature = "cli")]
mod picture;
mod puzzle;
mod simd;
#[cfg(test)]
mod testing;
mod text;

pub use bulk::{Answer, FileError};
pub use engine::{Engine, EngineUnavailable, Limit, Solution, Solver};
pub use puzzle::{Board, Cell, Position, Tilt};
pub use text::{Boards, ParseError, boards};

/// For this package's program, benchmarks and fuzz targets only. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::bulk::{AnswerLines, Piece, Pipeline, Source, Summary};
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::engine::{Contender, SlideTables, lanes_for};
    pub use crate::generate::*;
    pub use crate::parallel::all_cores;
    pub use crate::puzzle::{Size, Symmetry};
    pub use crate::simd::InstructionSet;
    pub use crate::text::{Ending, Form, Found, Reader, write_board};
}
