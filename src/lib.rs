#![doc = include_str!("../docs/library.md")]

mod bulk;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod printable;
mod puzzle;
mod read;
mod simd;
#[cfg(test)]
mod testing;
mod tools;
mod write;

pub use bulk::{Answer, InputBoards};
pub use engine::{Engine, EngineUnavailable, Limit, Solution, Solver};
pub use puzzle::array::tilt_cells;
pub use puzzle::{Board, BoardError, Cell, ParseValueError, Position, Size, Symmetry, Tilt};
pub use read::text::{Boards, ParseError, ParseErrorKind, boards};
pub use read::{FileError, Input, InputFormat, Warning};
pub use tools::analysis::Analysis;
pub use tools::generate::{Distinct, GenerateError, Generated, Generator};
pub use tools::verify::{Grading, Review, Verdict};
pub use write::PackedWriter;

/// For this package's program, benchmarks and fuzz targets only. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::bulk::{Event, Pipeline, Summary};
    #[cfg(feature = "cli")]
    pub use crate::cli::{command_line, main};
    pub use crate::engine::{Contender, SlideTables, lanes_for};
    pub use crate::read::packed::PackedReader;
    pub use crate::read::source::{Decoding, Source};
    pub use crate::read::table::Field;
    pub use crate::read::text::{BATCH, Ending, Found, Reader, Templates};
    pub use crate::read::{Origin, Reading};
    pub use crate::simd::InstructionSet;
    pub use crate::tools::generate::Workload;
    pub use crate::tools::verify::ClaimLines;
    pub use crate::write::AnswerLines;

    // Only the program uses these. Without its feature, they would count as dead code.
    pub use crate::bulk::FinishedChunk;
    pub use crate::bulk::parallel::map_in_order;
    pub use crate::read::table::text_of;
    pub use crate::tools::generate::BOARDS_IN_TASK;
    pub use crate::tools::verify::Tally;
    pub use crate::write::Solved;
}
