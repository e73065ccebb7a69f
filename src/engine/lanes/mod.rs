//! The vector engine: each lane of a vector plays one sequence of tilts.
//!
//! # The idea
//!
//! A shortest solution changes axis with every tilt, so there are four first tilts and two choices
//! for each later one: 2,048 sequences of ten. The engine plays them with no queue and no visited
//! set, and throws away those that cannot win.
//!
//! A sequence is thrown away if a tilt moved nothing, if blue has dropped, or if red could
//! [no longer reach the hole](super::runs) in the tilts that are left. The cells from which it still
//! could are called *hope*.
//!
//! The work goes one step at a time over a *flight* of 128 boards. So hardly any branch depends on
//! a board, and the CPU works on one board while it waits for another.
//!
//! # The three searches
//!
//! | Search | Tilts | Instructions | Who shares a vector |
//! | --- | --- | --- | --- |
//! | [`blocks`] | up to 10 | AVX2, NEON, WebAssembly | one board has 16 lanes |
//! | `dense` | up to 10 | AVX-512 | eight boards share 64 lanes |
//! | [`further`] | over 10 | those of `blocks` | sixteen boards share a queue |

mod blocks;
#[cfg(any(test, fuzzing, target_arch = "x86_64"))]
mod dense;
mod further;
mod lines;
mod route;

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Answers;
use crate::puzzle::Board;
use crate::simd::InstructionSet;

/// The longest solution that is looked for without a set of visited positions.
pub const MAX_TILTS: usize = 10;
/// How many tilts it takes until the sixteen lanes of a block all differ.
const OPENING_TILTS: usize = 3;
/// How many boards are searched together. Their blocks fit the first-level cache. Indices are taken
/// modulo this only so that the compiler drops its bounds checks.
const FLIGHT: usize = 128;

/// The engine, compiled for some instruction set.
pub trait Lanes: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Records each board's shortest solution within `limit`, which is 1 to [`MAX_TILTS`].
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers);

    /// Searches the boards whose count is 0 up to a `limit` over [`MAX_TILTS`], and fills it in.
    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]);

    /// Only the first step of [`Lanes::solve`], for the benchmarks.
    fn build_tables(&mut self, boards: &[Board]);
}

/// The engine for an instruction set, or `None` if that has no vectors.
pub fn for_instructions(instructions: InstructionSet) -> Option<Box<dyn Lanes>> {
    match instructions {
        #[cfg(any(test, fuzzing))]
        InstructionSet::PlainDense => {
            let further = InstructionSet::available().find_map(for_instructions)?;
            Some(Box::new(dense::Search::new(crate::simd::Portable, further)))
        }
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512(simd) => {
            Some(Box::new(dense::Search::new(simd, Box::new(blocks::Search::new(simd.avx2())))))
        }
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2(simd) => Some(Box::new(blocks::Search::new(simd))),
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon(simd) => Some(Box::new(blocks::Search::new(simd))),
        #[cfg(target_feature = "simd128")]
        InstructionSet::Simd128(simd) => Some(Box::new(blocks::Search::new(simd))),
        InstructionSet::None => None,
    }
}
