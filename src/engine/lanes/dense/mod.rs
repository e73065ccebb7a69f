//! The dense search, for AVX-512 with VBMI2 and GFNI: eight boards share their vectors.
//!
//! # The representation
//!
//! A [`Group`](group::Group) is eight boards. Their 64 columns and 64 rows are 128 bytes, so one
//! look-up hands every marble the line that it rolls along, whichever board it is on. A marble is the
//! index of that line, and its offset along it.
//!
//! ```text
//! index      0 a bbb lll        the axis, the board, and the column or row
//!
//! parents    aabccceh........   Half a vector has up to 32 positions of one group.
//! backward   .a...c.h........   A whole vector tilts them both ways,
//! forward    a.b...e.........
//! packed     achabe..........   and the hopeful children of all eight boards are packed together.
//! ```
//!
//! # Why it is fast
//!
//! Few lanes are idle, and nothing is built for a board but its transpose: the carry of an
//! addition runs up to the first wall ([`tilt`]).

mod frontier;
mod group;
mod route_bits;
mod tilt;

use self::frontier::{Frontier, WITH_MOVES, WITHOUT_MOVES};
use self::group::{Flight, GROUPS};
use super::route::Route;
use super::{FLIGHT, Lanes};
use crate::engine::Answers;
use crate::puzzle::Board;
use crate::simd::dense::{DENSE_LANES, DenseSimd, DenseVector};
use crate::simd::enabled;

pub struct Search<S: DenseSimd> {
    simd: S,
    flight: Flight<S>,
    without_moves: Frontier<S, WITHOUT_MOVES>,
    with_moves: Frontier<S, WITH_MOVES>,
    /// The search for what outlasts ten tilts.
    further: Box<dyn Lanes>,
}

/// Which boards of a flight are won, and how.
struct Scores {
    /// A bit for each board that is not yet won.
    unsolved: [u8; GROUPS],
    /// The fewest tilts, or 0.
    answers: [u8; FLIGHT],
    routes: [Route; FLIGHT],
}

impl<S: DenseSimd> Search<S> {
    pub fn new(simd: S, further: Box<dyn Lanes>) -> Search<S> {
        let (without_moves, with_moves) = (Frontier::new(), Frontier::new());
        Search { simd, flight: Flight::new(simd), without_moves, with_moves, further }
    }
}

impl<S: DenseSimd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        let &mut Search { simd, ref mut flight, .. } = self;
        for (first, boards) in (0..).step_by(FLIGHT).zip(boards.chunks(FLIGHT)) {
            enabled!(simd, Load, flight.load(simd, boards));
            enabled!(simd, Hope, flight.find_hope(simd, limit));
            let scores = if answers.keeps_moves() {
                let scores = search(simd, flight, limit, &mut self.with_moves);
                let routes = scores.routes[..boards.len()].iter();
                answers.set_moves(first, routes.map(|route| route.spelling()));
                scores
            } else {
                search(simd, flight, limit, &mut self.without_moves)
            };
            let counts = answers.counts_mut()[first..].iter_mut().zip(scores.answers);
            counts.for_each(|(count, tilts)| *count = tilts.into());
        }
    }

    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]) {
        self.further.count_further(boards, limit, counts);
    }

    fn build_tables(&mut self, boards: &[Board]) {
        let &mut Search { simd, ref mut flight, .. } = self;
        boards.chunks(FLIGHT).for_each(|boards| enabled!(simd, Load, flight.load(simd, boards)));
    }
}

fn search<S: DenseSimd, const PLANES: usize>(
    simd: S,
    flight: &Flight<S>,
    limit: usize,
    frontier: &mut Frontier<S, PLANES>,
) -> Scores {
    let unsolved = (u128::MAX >> (FLIGHT - flight.boards)).to_le_bytes();
    let mut scores = Scores { unsolved, answers: [0; _], routes: [Route::NONE; _] };
    enabled!(simd, Opening, frontier.start(simd, flight));
    for tilt in 1..=limit {
        let winners = enabled!(simd, Expand, frontier.expand(simd, flight, tilt));
        if PLANES == WITH_MOVES {
            enabled!(simd, Score, frontier.note_routes(simd, &mut scores.routes));
        }
        enabled!(simd, Score, scores.close(simd, winners, tilt));
        if tilt < limit {
            enabled!(simd, Hope, frontier.sift(simd, &flight.hope[limit - tilt], &scores.unsolved));
            enabled!(simd, Pack, frontier.pack(simd));
        }
    }
    scores
}

impl Scores {
    /// Gives the boards that have just been won their answer. For each group, `wins` has a bit for
    /// each board in any of its bytes.
    #[inline(always)]
    fn close<S: DenseSimd>(&mut self, simd: S, wins: [u64; GROUPS], tilt: usize) {
        let halves = self.answers.as_chunks_mut::<DENSE_LANES>().0.iter_mut();
        for ((answers, unsolved), &wins) in
            halves.zip(self.unsolved.as_chunks_mut().0).zip(wins.as_chunks().0)
        {
            let won = group::by_bit(simd, simd.words(wins)) & u64::from_le_bytes(*unsolved);
            simd.load(answers).replaced_in(won, simd.splat(tilt as u8)).store(answers);
            *unsolved = (u64::from_le_bytes(*unsolved) ^ won).to_le_bytes();
        }
    }
}
