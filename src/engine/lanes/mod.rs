//! The vector engine: each lane of a vector plays one sequence of tilts.
//!
//! # The idea
//!
//! A shortest solution changes axis with every tilt. So there are two *chains* of tilts, vertical
//! first and horizontal first, and each tilt has two choices: the *early* one in the alphabet (`D`
//! or `L`) or the *late* one (`U` or `R`). That makes 2,048 sequences of ten tilts. The engine plays
//! them with no queue and no visited set, and throws away those that cannot win.
//!
//! # The representation
//!
//! A [`Node`](node::Node) holds both marbles' cells for 32 or 64 sequences, a byte each. The first
//! half of its lanes is the vertical-first chain, the second half the other. One table look-up
//! ([`tables`]) slides a marble in all of them. With 32 lanes:
//!
//! ```text
//! lane     0       8       16      24
//! tilt 1   DDDDDDDDUUUUUUUULLLLLLLLRRRRRRRR    The opening: lanes take different
//! tilt 2   LLLLRRRRLLLLRRRRDDDDUUUUDDDDUUUU    directions until all differ.
//! tilt 3   DDUUDDUUDDUUDDUULLRRLLRRLLRRLLRR
//! tilt 4   LRLRLRLRLRLRLRLRDUDUDUDUDUDUDUDU
//! hopeful  ..a....b....c......d.......e....    From then on, the lanes that may
//! packed   abc.....abc.....de......de......    still win are packed twice,
//! tilt 5   DDDDDDDDUUUUUUUULLLLLLLLRRRRRRRR    once for each direction.
//! ```
//!
//! A [`Heading`](node::Heading) is one such row of directions, and a [`Layout`](node::Layout) a
//! board's tables and hole ([`batch`] builds them). After the opening, a node and its hopeful lanes
//! are a [`Branch`](frontier::Branch). One with too many is split in two, and one with none is
//! dropped. If moves are wanted, each lane carries its tilts along ([`route`]).
//!
//! # Why it is fast
//!
//! - A lane is hopeful only if every tilt moved something, blue has not dropped, and red could
//!   still reach the hole in time ([`reach`]). That leaves so few that a board seldom needs more
//!   than one node.
//! - Work goes one tilt at a time over a batch of boards ([`search`]). Dropping a board or a node
//!   takes no jump, and neighbours' latencies overlap.

mod batch;
mod frontier;
mod node;
mod reach;
mod route;
mod search;
mod tables;

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Answers;
use crate::puzzle::{Board, inner};
use crate::simd::{InstructionSet, Kernel, Simd};

/// The longest solution that the engine looks for.
pub const MAX_TILTS: usize = 10;
/// How many boards are searched together: a set of them is a `u64`, and their tables and nodes
/// fit the first-level cache. Indices are taken modulo this only so that the compiler drops its
/// bounds checks.
const BATCH: usize = u64::BITS as usize;

/// The members of a set of boards, which has a bit for each.
#[inline(always)]
fn boards_in(set: u64) -> impl Iterator<Item = usize> {
    inner::bits(set).map(|board| usize::from(board) % BATCH)
}

/// The engine, compiled for some instruction set.
pub trait Lanes: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Records each board's shortest solution within `limit`, which is 1 to [`MAX_TILTS`].
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers);

    /// Only the first step of [`Lanes::solve`], for the benchmarks.
    fn build_tables(&mut self, boards: &[Board]);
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
