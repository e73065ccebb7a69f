//! The vector engine: each lane of a vector plays one sequence of tilts.
//!
//! # The idea
//!
//! A shortest solution changes axis with every tilt. So there are two *chains* of tilts, vertical
//! first and horizontal first, and each tilt has two choices: *backward* (`D` or `L`) or *forward*
//! (`U` or `R`). That makes 2,048 sequences of ten tilts. The engine plays them with no queue and
//! no visited set, and throws away whole vectors of them that cannot win.
//!
//! # The representation
//!
//! A [`Node`](node::Node) holds both marbles' coordinates for 32 or 64 sequences, a byte each. The
//! first half of its lanes is the vertical-first chain, the second half the other. One table
//! look-up ([`tables`]) slides a marble in all of them. With 32 lanes:
//!
//! ```text
//! lane     0       8       16      24
//! tilt 1   DDDDDDDDUUUUUUUULLLLLLLLRRRRRRRR    The opening: lanes take different
//! tilt 2   LLLLRRRRLLLLRRRRDDDDUUUUDDDDUUUU    directions, and a board is one node.
//! tilt 3   DDUUDDUUDDUUDDUULLRRLLRRLLRRLLRR
//! tilt 4   LRLRLRLRLRLRLRLRDUDUDUDUDUDUDUDU
//!                 /                \
//! tilt 5   DD..DDLL..LL        UU..UURR..RR    Then a node has two children.
//! ```
//!
//! A lane's number and its node's branches spell the tilts ([`route`]).
//!
//! # Why it is fast
//!
//! - A lane dies when blue drops or a tilt moves nothing, and a child is kept only if in some live
//!   lane red could still reach the hole in time ([`reach`]). A random 10x10 board costs about
//!   five nodes, of the 67 in its tree of 32-lane nodes.
//! - Work goes one tilt at a time over a batch of boards ([`search`]). Dropping a node only
//!   clears a bit, so no branch depends on a board, and neighbours' latencies overlap.

mod batch;
mod node;
mod reach;
mod route;
mod search;
mod tables;

use std::panic::{RefUnwindSafe, UnwindSafe};

pub use tables::LineTables;

use super::Answers;
use crate::puzzle::Board;
use crate::simd::{InstructionSet, Kernel, Simd};

/// The longest solution that the engine looks for.
pub const MAX_TILTS: usize = 10;
/// How many boards are searched together. Their tables and nodes fit the first-level cache.
/// Indices are taken modulo this only so that the compiler drops its bounds checks.
const BATCH: usize = 64;

/// The engine, compiled for some instruction set.
pub trait Lanes: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Records every solution of at most `limit` tilts, which is 1 to [`MAX_TILTS`].
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers);
}

/// `None` if the set has no vectors.
pub fn for_instructions(instructions: InstructionSet) -> Option<Box<dyn Lanes>> {
    struct Build;

    impl Kernel for Build {
        type Output = Option<Box<dyn Lanes>>;

        fn vector<S: Simd>(self, simd: S) -> Self::Output {
            Some(Box::new(search::Search::new(simd)))
        }

        fn portable(self) -> Self::Output {
            None
        }
    }

    instructions.run(Build)
}
