//! The block search, in which each board has 16 lanes of its own.
//!
//! A *block* is 16 lanes of one board, a byte each, and a vector holds a block or two. A board has
//! 16 lines, eight columns and eight rows, so its walls are a block too. One byte shuffle hands every
//! marble the line that it is about to roll along, and nothing is built for a board but its
//! transpose ([`lines`](super::lines)).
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
//! The [`opening`] plays the first three tilts, and the [`frontier`] the others. Each step is a short
//! loop over all boards or blocks of the flight. A board seldom has more than one block.

mod frontier;
mod hope;
mod opening;
mod positions;
mod scores;

use self::frontier::{Frontier, WITH_MOVES, WITHOUT_MOVES};
use self::hope::Hope;
use self::opening::Opening;
use self::scores::Scores;
use super::further::Further;
use super::lines::Flight;
use super::{FLIGHT, Lanes, OPENING_TILTS};
use crate::engine::Answers;
use crate::puzzle::Board;
use crate::simd::{Simd, enabled};

pub struct Search<S: Simd> {
    steps: Steps<S>,
    without_moves: Frontier<WITHOUT_MOVES>,
    with_moves: Frontier<WITH_MOVES>,
    further: Further,
}

#[repr(align(64))]
struct Steps<S: Simd> {
    simd: S,
    flight: Flight,
    opening: Opening,
    hope: Hope,
    scores: Scores,
}

impl<S: Simd> Search<S> {
    pub fn new(simd: S) -> Search<S> {
        let (flight, opening, hope) = (Flight::new(), Opening::new(), Hope::new());
        Search {
            steps: Steps { simd, flight, opening, hope, scores: Scores::BLANK },
            without_moves: Frontier::new(),
            with_moves: Frontier::new(),
            further: Further::new(),
        }
    }
}

impl<S: Simd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        let steps = &mut self.steps;
        for (first, flight) in (0..).step_by(FLIGHT).zip(boards.chunks(FLIGHT)) {
            if answers.keeps_moves() {
                steps.search(flight, limit, &mut self.with_moves);
                let routes = steps.scores.routes[..flight.len()].iter();
                answers.set_moves(first, routes.map(|route| route.spelling()));
            } else {
                steps.search(flight, limit, &mut self.without_moves);
            }
            let counts = &mut answers.counts_mut()[first..][..flight.len()];
            counts.copy_from_slice(&steps.scores.answers[..flight.len()]);
        }
    }

    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]) {
        let Steps { simd, flight, .. } = &mut self.steps;
        self.further.count(*simd, flight, boards, limit, counts);
    }

    fn build_tables(&mut self, boards: &[Board]) {
        let Steps { simd, flight, .. } = &mut self.steps;
        boards.chunks(FLIGHT).for_each(|boards| enabled!(simd, Load, flight.load(boards.iter())));
    }
}

// Each step is enabled on its own, which makes it a function with all the registers to itself.
impl<S: Simd> Steps<S> {
    fn search<const PLANES: usize>(
        &mut self,
        boards: &[Board],
        limit: usize,
        frontier: &mut Frontier<PLANES>,
    ) {
        let (moves, room) = (PLANES == WITH_MOVES, &mut [0; _]);
        let unsolved = self.open(boards, limit, moves, room);
        if limit <= OPENING_TILTS {
            return;
        }
        let &mut Steps { simd, ref flight, ref opening, ref mut hope, ref mut scores } = self;
        enabled!(simd, Hope, hope.within_limit(flight, unsolved));
        enabled!(simd, Pack, frontier.start(opening, unsolved));
        for tilt in OPENING_TILTS + 1..=limit {
            let hope = hope.with_tilts_left(limit - tilt);
            enabled!(simd, Expand, frontier.expand(simd, flight, hope, tilt, &mut scores.wins));
            if moves {
                enabled!(simd, Score, frontier.note_routes(&mut scores.routes));
            }
            enabled!(simd, Score, scores.close(tilt));
            if tilt < limit {
                enabled!(simd, Pack, frontier.pack(simd, &scores.unsolved));
            }
        }
    }

    /// Plays the opening, and lists the boards that outlast it.
    fn open<'a>(
        &mut self,
        boards: &[Board],
        limit: usize,
        moves: bool,
        unsolved: &'a mut [u8; FLIGHT],
    ) -> &'a [u8] {
        let &mut Steps { simd, ref mut flight, ref mut opening, ref mut scores, .. } = self;
        *scores = Scores::BLANK;
        enabled!(simd, Load, flight.load(boards.iter()));
        enabled!(simd, Opening, opening.start(simd, flight, boards.len()));
        for tilt in 1..=limit.min(OPENING_TILTS) {
            enabled!(
                simd,
                Opening,
                opening.play(simd, flight, boards.len(), tilt, &mut scores.wins)
            );
            if moves {
                enabled!(simd, Score, scores.note_opening_routes());
            }
            enabled!(simd, Score, scores.close(tilt));
        }
        let mut count = 0;
        for (board, &mask) in scores.unsolved[..boards.len()].iter().enumerate() {
            unsolved[count % FLIGHT] = board as u8;
            count += usize::from(mask & 1);
        }
        &unsolved[..count]
    }
}
