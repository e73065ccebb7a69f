//! A batch of boards, in the form that the search wants.

use super::BATCH;
use super::node::Ground;
use super::tables::Barriers;
use crate::puzzle::{Axis, Board, Inner, inner};
use crate::simd::wide::Simd;

pub struct Batch<S: Simd> {
    pub grounds: [Ground<S>; BATCH],
    /// Inner masks, in arrays so that loops over boards can become vector code.
    pub open: [u64; BATCH],
    pub holes: [u64; BATCH],
}

impl<S: Simd> Batch<S> {
    pub fn new(simd: S) -> Batch<S> {
        Batch { grounds: [Ground::blank(simd); _], open: [0; _], holes: [0; _] }
    }

    #[inline(always)]
    pub fn load(&mut self, simd: S, boards: &[Board]) {
        for (index, (board, ground)) in boards.iter().zip(&mut self.grounds).enumerate() {
            let Inner { open, hole, .. } = board.inner();
            (self.open[index], self.holes[index]) = (open, 1 << (hole % 64));
            ground.set_hole(simd, hole);
        }
        // In a loop of its own over whole arrays, the transposing becomes vector code.
        let (mut backward, mut forward) = ([[0; BATCH]; 2], [[0; BATCH]; 2]);
        for (index, (&open, &hole)) in self.open.iter().zip(&self.holes).enumerate() {
            let by_column = Barriers::new(inner::transpose(open), inner::transpose(hole));
            for (axis, barriers) in [by_column, Barriers::new(open, hole)].into_iter().enumerate() {
                (backward[axis][index], forward[axis][index]) =
                    (barriers.backward, barriers.forward);
            }
        }
        for (index, ground) in self.grounds.iter_mut().take(boards.len()).enumerate() {
            for axis in [Axis::Vertical, Axis::Horizontal] {
                let [backward, forward] =
                    [&backward, &forward].map(|words| words[axis as usize][index]);
                ground.tables.build(simd, axis, Barriers { backward, forward });
            }
        }
    }
}
