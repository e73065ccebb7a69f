//! The search for AVX-512, which gives a board a whole vector and builds slide tables for it.
//!
//! The search in blocks does less work, but has not been raced against this one on a CPU that
//! runs both. If it wins there, this folder and `simd/wide` can go.
//!
//! There are two *chains* of tilts, vertical first and horizontal first, and each tilt has two
//! choices: the *early* one in the alphabet (`D` or `L`) or the *late* one (`U` or `R`).
//!
//! # The representation
//!
//! A [`Node`](node::Node) holds both marbles' cells for 64 sequences, a byte each. The first
//! half of its lanes is the vertical-first chain, the second half the other. One table look-up
//! ([`tables`]) slides a marble in all of them. Drawn with 32 lanes, and so one tilt fewer:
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
//! A [`Heading`](node::Heading) is one such row of directions, and a [`Ground`](node::Ground) a
//! board's tables and hole ([`batch`] builds them). After the opening, a node and its hopeful lanes
//! are a [`Branch`](frontier::Branch). One with too many is split in two, and one with none is
//! dropped. If moves are wanted, each lane carries its tilts along ([`route`]).

mod batch;
mod frontier;
mod node;
mod reach;
mod route;
mod search;
mod tables;

pub use search::Search;

use super::{Lanes, MAX_TILTS};
use crate::puzzle::inner;

/// How many boards are searched together: a set of them is a `u64`, and their tables and nodes
/// fit the first-level cache. Indices are taken modulo this only so that the compiler drops its
/// bounds checks.
const BATCH: usize = u64::BITS as usize;

/// The members of a set of boards, which has a bit for each.
#[inline(always)]
fn boards_in(set: u64) -> impl Iterator<Item = usize> {
    inner::bits(set).map(|board| usize::from(board) % BATCH)
}

#[test]
fn on_plain_primitives_it_agrees_with_bfs() {
    use crate::engine::{Answers, bfs};
    use crate::generate::Workload;
    use crate::simd::InstructionSet;

    let Some(further) = InstructionSet::available().find_map(super::for_instructions) else {
        return crate::testing::report_skipped_sets("lanes::wide");
    };
    let mut search = Search::new(crate::simd::wide::Plain, further);
    let (boards, mut answers) =
        (Workload::ALL.map(|workload| workload.boards(150)).concat(), Answers::default());
    for (limit, moves) in [(3, true), (6, false), (7, true), (10, false), (10, true)] {
        answers.reset(boards.len(), moves);
        search.solve(&boards, limit.into(), &mut answers);
        for (place, board) in boards.iter().enumerate() {
            let expected = bfs::solve(board, limit).unwrap_or_default();
            assert_eq!(usize::from(answers.counts()[place]), expected.len(), "{board}");
            assert!(!moves || answers.moves(place) == expected, "{board}");
        }
    }
}
