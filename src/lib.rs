#![doc = include_str!("../docs/library.md")]

mod analysis;
mod bulk;
mod cells;
mod engine;
mod generate;
mod input;
mod packed;
mod parallel;
mod printable;
mod prompt;
mod puzzle;
#[cfg(feature = "serde")]
mod serialize;
mod simd;
mod svg;
#[cfg(test)]
mod testing;
mod text;
mod verify;
mod write;

// The program, and what only it uses.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod hardest;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod problem;

pub use analysis::Analysis;
pub use bulk::{Answer, Input, InputBoards, Warning};
pub use cells::tilt_cells;
pub use engine::{Engine, EngineUnavailable, Limit, Solution, Solver};
pub use generate::{Distinct, GenerateError, Generated, Generator};
pub use input::FileError;
pub use packed::PackedWriter;
pub use puzzle::{Board, BoardError, Cell, ParseValueError, Position, Size, Symmetry, Tilt};
pub use text::{Boards, InputFormat, ParseError, ParseErrorKind, boards};
pub use verify::{Grading, Review, Verdict};

/// For this package's program, benchmarks and fuzz targets only. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::bulk::{AnswerLines, Pipeline, Reading, Summary};
    #[cfg(feature = "cli")]
    pub use crate::cli::{command_line, main};
    pub use crate::engine::{Contender, SlideTables, lanes_for};
    pub use crate::generate::Workload;
    pub use crate::input::{Decoding, Source};
    pub use crate::packed::Blocks;
    pub use crate::simd::InstructionSet;
    pub use crate::text::{BATCH, Ending, Found, Reader, Templates};
    pub use crate::verify::ClaimLines;

    // Only the program uses these. Without its feature, they would count as dead code.
    pub use crate::bulk::{Event, FinishedChunk, Origin, Solved};
    pub use crate::generate::BOARDS_IN_TASK;
    pub use crate::parallel::map_in_order;
    pub use crate::text::table::text_of;
    pub use crate::verify::Tally;
}
