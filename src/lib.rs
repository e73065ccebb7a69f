#![doc = include_str!("../docs/library.md")]

mod analysis;
mod bulk;
mod cells;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod generate;
mod input;
#[cfg(feature = "cli")]
mod judge;
mod parallel;
mod picture;
mod prompt;
mod puzzle;
#[cfg(feature = "serde")]
mod serialize;
mod simd;
#[cfg(test)]
mod testing;
mod text;
mod verify;

pub use analysis::Analysis;
pub use bulk::{Answer, Input, InputBoards, Warning};
pub use cells::tilt_cells;
pub use engine::{Engine, EngineUnavailable, Limit, Solution, Solver};
pub use generate::{Distinct, GenerateError, Generated, Generator};
pub use input::FileError;
pub use puzzle::{Board, BoardError, Cell, ParseValueError, Position, Size, Symmetry, Tilt};
pub use text::{Boards, InputFormat, ParseError, ParseErrorKind, boards};
pub use verify::{Grading, Review, Verdict};

/// For this package's program, benchmarks and fuzz targets only. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::bulk::{
        AnswerLines, Event, FinishedChunk, Origin, Pipeline, Reading, Solved, Summary,
    };
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::engine::{Contender, SlideTables, lanes_for};
    pub use crate::generate::Workload;
    pub use crate::input::{MayMap, Source};
    pub use crate::simd::InstructionSet;
    pub use crate::text::table::ClaimColumns;
    pub use crate::text::{BATCH, Ending, Found, Reader};
    pub use crate::verify::ClaimLines;
}
