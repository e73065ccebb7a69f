//! From which cells red could reach the hole in a given number of tilts, at best ([`Runs`]).
//!
//! The sets grow backwards from the hole as bit masks. Each step is the same few shifts for
//! every board, in loops that the compiler turns into vector code.

use super::batch::Batch;
use super::{BATCH, boards_in};
use crate::engine::runs::Runs;
use crate::puzzle::Axis;
use crate::simd::wide::Simd;

/// The most tilts that can be left after the opening.
const MOST_TILTS_LEFT: usize = 6;
/// Boards are worked on in groups that fill whole vectors.
const GROUP: usize = 8;

pub struct Reach {
    /// By tilts left, axis of the first of them, and place: the cells.
    /// With no tilts left the sets stay empty.
    cells: [[[u64; BATCH]; 2]; MOST_TILTS_LEFT + 1],
}

impl Reach {
    pub fn new() -> Reach {
        Reach { cells: [[[0; _]; _]; _] }
    }

    /// Works out the sets of the chosen boards, for up to `tilts_left` tilts. A board's *place* is
    /// its rank among them.
    #[inline(always)]
    pub fn compute(&mut self, batch: &Batch<impl Simd>, chosen: u64, tilts_left: usize) {
        let (mut open, mut hole) = ([0; BATCH], [0; BATCH]);
        for (place, board) in boards_in(chosen).enumerate() {
            (open[place % BATCH], hole[place % BATCH]) = (batch.open[board], batch.holes[board]);
        }
        let places = (chosen.count_ones() as usize).next_multiple_of(GROUP).min(BATCH);
        for tilts in 1..=tilts_left {
            let [fewer, these] =
                self.cells.get_disjoint_mut([tilts - 1, tilts]).expect("they differ");
            for place in 0..places {
                let sets = [fewer[0][place], fewer[1][place]];
                [these[0][place], these[1][place]] =
                    Runs::of(open[place]).one_tilt_before(sets, hole[place]);
            }
        }
    }

    /// The sets for a node's two halves, when the first half's next tilt is along `axis`.
    #[inline(always)]
    pub fn cells(&self, place: usize, tilts_left: usize, axis: Axis) -> [u64; 2] {
        let cells = &self.cells[tilts_left];
        [cells[axis as usize][place % BATCH], cells[axis.other() as usize][place % BATCH]]
    }
}
