//! The nodes that are still being searched.

use std::hint::select_unpredictable;

use super::BATCH;
use super::node::Node;
use super::route::Trail;
use crate::simd::wide::Simd;

/// A node of some board.
#[derive(Clone, Copy)]
pub struct Branch<S: Simd> {
    pub node: Node<S>,
    /// The lanes that are worth another tilt.
    pub hopeful: u64,
    pub board: u8,
    /// Where [`Reach`](super::reach::Reach) keeps the board's sets.
    pub place: u8,
    /// Only kept up if moves are wanted.
    pub trail: Trail<S>,
}

/// At least a batch of branches, of which the first few are in use.
pub struct Frontier<S: Simd> {
    branches: Vec<Branch<S>>,
    in_use: usize,
}

impl<S: Simd> Frontier<S> {
    /// The first and third quarter of a vector.
    const FRONT_QUARTERS: u64 = ((1 << (S::LANES / 4)) - 1) * (1 << (S::LANES / 2) | 1);

    pub fn new(simd: S) -> Frontier<S> {
        let (node, trail) = (Node::start(simd, 0, 0), Trail::start(simd));
        let blank = Branch { node, hopeful: 0, board: 0, place: 0, trail };
        Frontier { branches: vec![blank; BATCH], in_use: 0 }
    }

    /// Forgets all branches. The caller fills in the first `in_use` of those returned.
    #[inline(always)]
    pub fn start(&mut self, in_use: usize) -> &mut [Branch<S>; BATCH] {
        self.in_use = in_use;
        self.branches.first_chunk_mut().expect("it never shrinks")
    }

    #[inline(always)]
    pub fn branches(&mut self) -> &mut [Branch<S>] {
        &mut self.branches[..self.in_use]
    }

    /// Keeps the hopeful lanes of the unsolved boards, each twice: once for each direction of the
    /// next tilt. A branch with too many is split, and one with none is dropped.
    #[inline(always)]
    pub fn pack<const MOVES: bool>(&mut self, simd: S, unsolved: u64) {
        // A branch splits at most once.
        if self.branches.len() < 2 * self.in_use {
            self.branches.resize(2 * self.in_use, self.branches[0]);
        }
        let (branches, mut in_use) = (&mut self.branches[..], self.in_use);
        let (mut next, mut kept) = (0, 0);
        while next < in_use {
            let Branch { node, hopeful, board, place, trail } = branches[next];
            let mut lanes = select_unpredictable(unsolved >> (board % 64) & 1 == 1, hopeful, 0);
            if Self::is_crowded(lanes) {
                branches[in_use] =
                    Branch { hopeful: lanes & !Self::FRONT_QUARTERS, ..branches[next] };
                (lanes, in_use) = (lanes & Self::FRONT_QUARTERS, in_use + 1);
            }
            // A branch with no lanes is written too, and then overwritten.
            let packed = &mut branches[kept];
            (packed.node, packed.board, packed.place) =
                (node.pack_twice(simd, lanes), board, place);
            if MOVES {
                packed.trail = trail.pack_twice(simd, lanes);
            }
            (next, kept) = (next + 1, kept + usize::from(lanes != 0));
        }
        self.in_use = kept;
    }

    /// Whether some half has more lanes than fit it twice.
    #[inline(always)]
    fn is_crowded(lanes: u64) -> bool {
        let (first, second) = (lanes & !(u64::MAX << (S::LANES / 2)), lanes >> (S::LANES / 2));
        first.count_ones().max(second.count_ones()) as usize > S::LANES / 4
    }
}
