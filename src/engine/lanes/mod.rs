//! The vector engine: each lane of a vector plays one sequence of tilts.
//!
//! # The idea
//!
//! A shortest solution changes axis with every tilt, so there are four first tilts and two choices
//! for each later one: 2,048 sequences of ten. The engine plays them with no queue and no visited
//! set, and throws away those that cannot win.
//!
//! # The representation
//!
//! A *block* is 16 lanes of one board, a byte each, and a vector holds a block or two. A board has
//! 16 lines, eight columns and eight rows, so its walls are a block too. One byte shuffle hands every
//! marble the line that it is about to roll along, and nothing is built for a board but its
//! transpose ([`lines`]).
//!
//! ```text
//! lane       0   4   8   12
//! tilt 1     DDDDLLLLRRRRUUUU   The opening: lanes take different directions
//! tilt 2     LLRRDDUUDDUULLRR   until all sixteen differ.
//! tilt 3     DUDULRLRLRLRDUDU
//!
//! backward   .a.....b........   From then on a block is tilted both ways at once,
//! forward    ....c..d....e...   and the children that may still win
//! packed     abcde...........   are packed into as few blocks as hold them.
//! ```
//!
//! # Why it is fast
//!
//! - A child is *hopeful* only if the tilt moved something, blue has not dropped, and red could
//!   still reach the hole in time ([`hope`]). A board seldom has more than a block of them.
//! - Work goes one step at a time over a batch of boards ([`search`]). No jump depends on a board,
//!   and neighbours' latencies overlap.
//!
//! Boards that outlast ten tilts are searched [`further`], with a set of visited positions.
//!
//! This is the search for AVX2, NEON and WebAssembly. AVX-512 runs the one in `dense`, in which eight
//! boards share their vectors.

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

/// The longest solution that the engine looks for.
pub const MAX_TILTS: usize = 10;
/// How many tilts it takes until the sixteen lanes of a block all differ.
const OPENING_TILTS: usize = 3;
/// How many boards are searched together: their blocks fit the first-level cache. Indices are
/// taken modulo this only so that the compiler drops its bounds checks.
const BATCH: usize = 128;

/// The engine, compiled for some instruction set.
pub trait Lanes: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Records each board's shortest solution within `limit`, which is 1 to [`MAX_TILTS`].
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers);

    /// Searches the boards whose count is 0 up to a `limit` over [`MAX_TILTS`], and fills it in.
    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]);

    /// Only the first step of [`Lanes::solve`], for the benchmarks.
    fn build_tables(&mut self, boards: &[Board]);
}

/// `None` if the set has no vectors.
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
