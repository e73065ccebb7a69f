//! The search for the few boards that outlast ten tilts.
//!
//! It needs a set of visited positions, or it would never end. Such a set leaves a board about four
//! new positions a tilt, so most lanes of a block would idle. Here sixteen boards share their blocks
//! instead ([`pairs`]). Only the slide tables and the set are read one position at a time, and no
//! jump depends on a position, but for a win.

mod haunts;
mod pairs;

use self::pairs::{BOARDS, PAIRS, Pair, Slides};
use super::FLIGHT;
use super::lines::Flight;
use crate::puzzle::Board;
use crate::simd::{Block, LANES, Simd, Vector, enabled};

/// No position is queued twice, so all fit. Indices are taken modulo this only so that the compiler
/// drops its bounds checks.
const QUEUE: usize = 1 << 16;
/// How many parents are tilted before their children are queued.
const FEW: usize = 64;

/// Room for two blocks for each block of parents. They hold the slides of red and blue first, and
/// then the children of the tilts backward and forward.
#[repr(align(64))]
struct Work([[Block; FEW / PAIRS]; 2]);

pub struct Further {
    slides: Slides,
    /// A position has been seen if its entry is `stamp`, so that a new search clears nothing. The
    /// axis does not count: from where a tilt has led, the opposite one ends as it would have before.
    visited: Box<[u8; 1 << 16]>,
    stamp: u8,
    /// The positions whose next tilt is vertical, and those whose next tilt is horizontal.
    queues: [Box<[Pair; QUEUE + FEW]>; 2],
    work: Work,
}

impl Further {
    pub fn new() -> Further {
        let (visited, queues) = (pairs::zeros(), [pairs::zeros(), pairs::zeros()]);
        Further { slides: Slides::new(), visited, stamp: 0, queues, work: Work([[[0; _]; _]; _]) }
    }

    /// Searches the boards whose count is 0 up to the limit, and fills in the counts of those it wins.
    pub fn count<S: Simd>(
        &mut self,
        simd: S,
        flight: &mut Flight,
        boards: &[Board],
        limit: u16,
        counts: &mut [u16],
    ) {
        let unsolved = chosen(counts.iter().map(|&count| count == 0).enumerate());
        let mut is_worth = Vec::with_capacity(unsolved.len() + FLIGHT);
        for some in unsolved.chunks(FLIGHT) {
            let some = some.iter().map(|&index| &boards[index]);
            is_worth.extend(enabled!(simd, Hope, haunts::is_worth_searching(some)));
        }
        for few in chosen(unsolved.into_iter().zip(is_worth)).chunks(BOARDS) {
            enabled!(simd, Load, flight.load(few.iter().map(|&index| &boards[index])));
            enabled!(simd, Load, self.start(simd, flight, few.len()));
            let found = enabled!(simd, Further, self.search(simd, few.len(), limit));
            few.iter().zip(found).for_each(|(&index, count)| counts[index] = count);
        }
    }

    /// Starts on the first `boards` of the flight, at most [`BOARDS`].
    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, flight: &Flight, boards: usize) {
        if self.stamp == u8::MAX {
            self.visited.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        for board in 0..boards.min(BOARDS) {
            let [red, blue, hole, ..] = flight.pieces[board % FLIGHT].to_le_bytes();
            let start = pairs::position(board, red, blue);
            self.visited[pairs::index(start)] = self.stamp;
            self.queues.iter_mut().for_each(|queue| queue[board] = start);
            self.slides.fill::<S, 0>(simd, flight, board, hole);
            self.slides.fill::<S, 1>(simd, flight, board, hole);
        }
    }

    /// For each of those boards the fewest tilts within the limit, or 0.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, boards: usize, limit: u16) -> [u16; BOARDS] {
        let (mut counts, mut starts, mut ends) = ([0; BOARDS], [0; 2], [boards; 2]);
        for tilt in 1..=limit {
            let mut new_ends = ends;
            for axis in 0..2 {
                for first in (starts[axis]..ends[axis]).step_by(FEW) {
                    let count = FEW.min(ends[axis] - first);
                    let wins = self.expand(simd, axis, first, count);
                    new_ends[1 - axis] = self.queue_new(1 - axis, new_ends[1 - axis], count);
                    for parent in wins {
                        let board = pairs::board(self.queues[axis][first + parent]);
                        counts[board] = tilt;
                        self.slides.close(board);
                    }
                }
            }
            (starts, ends) = (ends, new_ends);
            if starts == ends {
                break;
            }
        }
        counts
    }

    /// Tilts `count` parents from an axis's queue both ways, and returns which of them win.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        axis: usize,
        first: usize,
        count: usize,
    ) -> impl Iterator<Item = usize> + use<S> {
        let parents = self.queues[axis][first % QUEUE..][..FEW].as_flattened().as_chunks().0;
        let (blocks, [reds, blues]) = (count.min(FEW).div_ceil(PAIRS), &mut self.work.0);
        for first in simd.vectors(blocks) {
            let [red, blue] = pairs::entries(simd, simd.load(&parents[first..]));
            red.store(&mut reds[first..]);
            blue.store(&mut blues[first..]);
        }
        for block in 0..blocks {
            self.slides.replace_by_ends(axis, [&mut reds[block], &mut blues[block]]);
        }
        let mut wins = [0; FEW / PAIRS];
        for first in simd.vectors(blocks) {
            let ends = [simd.load(&reds[first..]), simd.load(&blues[first..])];
            let ([backward, forward], won) =
                pairs::tilted(simd, axis, simd.load(&parents[first..]), ends);
            backward.store(&mut reds[first..]);
            forward.store(&mut blues[first..]);
            won.store_lanes(&mut wins[first..]);
        }
        let mut lanes = wins.iter().rev().fold(0, |all, &lanes| all << LANES | u128::from(lanes))
            & u128::MAX >> (2 * (FEW - count));
        std::iter::from_fn(move || {
            let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
            lanes &= lanes - 1;
            Some(lane / 2)
        })
    }

    /// Queues those children of `count` parents that were not seen before, and returns the queue's end.
    #[inline(always)]
    fn queue_new(&mut self, axis: usize, mut end: usize, count: usize) -> usize {
        let (queue, visited, stamp) = (&mut *self.queues[axis], &mut *self.visited, self.stamp);
        let children = self.work.0.each_ref().map(|blocks| blocks.as_flattened().as_chunks().0);
        for parent in 0..count.min(FEW) {
            let [backward, forward]: [Pair; 2] = children.map(|children| children[parent]);
            let are_new = [backward, forward]
                .map(|child| std::mem::replace(&mut visited[pairs::index(child)], stamp) < stamp);
            let first = std::hint::select_unpredictable(are_new[0], backward, forward);
            queue[end % QUEUE..][..2].copy_from_slice(&[first, forward]);
            end += usize::from(are_new[0]) + usize::from(are_new[1]);
        }
        end
    }
}

/// Lists the indices that come with `true`. Every index is written and only some are kept, since a
/// branch on them could not be predicted.
fn chosen(indices: impl ExactSizeIterator<Item = (usize, bool)>) -> Vec<usize> {
    let (mut chosen, mut length) = (vec![0; indices.len()], 0);
    for (index, is_chosen) in indices {
        chosen[length] = index;
        length += usize::from(is_chosen);
    }
    chosen.truncate(length);
    chosen
}
