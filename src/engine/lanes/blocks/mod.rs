//! The search over a batch of boards. Each step is a short loop over all its boards or blocks.

mod frontier;
mod hope;
mod opening;
mod positions;
mod scores;

use self::frontier::{Frontier, WITH_MOVES, WITHOUT_MOVES};
use self::hope::Hope;
use self::opening::Opening;
use self::scores::Scores;
use super::further::{Further, pairs};
use super::lines::Batch;
use super::{BATCH, Lanes, OPENING_TILTS};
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
    batch: Batch,
    opening: Opening,
    hope: Hope,
    scores: Scores,
}

impl<S: Simd> Search<S> {
    pub fn new(simd: S) -> Search<S> {
        let (batch, opening, hope) = (Batch::new(), Opening::new(), Hope::new());
        Search {
            steps: Steps { simd, batch, opening, hope, scores: Scores::BLANK },
            without_moves: Frontier::new(),
            with_moves: Frontier::new(),
            further: Further::new(),
        }
    }
}

impl<S: Simd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        let steps = &mut self.steps;
        for (first, batch) in (0..).step_by(BATCH).zip(boards.chunks(BATCH)) {
            if answers.keeps_moves() {
                steps.search(batch, limit, &mut self.with_moves);
                let routes = steps.scores.routes[..batch.len()].iter();
                answers.set_moves(first, routes.map(|route| route.spelling()));
            } else {
                steps.search(batch, limit, &mut self.without_moves);
            }
            let counts = &mut answers.counts_mut()[first..][..batch.len()];
            counts.copy_from_slice(&steps.scores.answers[..batch.len()]);
        }
    }

    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]) {
        let Search { steps: Steps { simd, batch, .. }, further, .. } = self;
        let unsolved = chosen(counts.iter().map(|&count| count == 0).enumerate());
        let mut is_worth = Vec::with_capacity(unsolved.len() + BATCH);
        for some in unsolved.chunks(BATCH) {
            let some = some.iter().map(|&place| &boards[place]);
            is_worth.extend(enabled!(simd, Hope, hope::is_worth_searching(some)));
        }
        for few in chosen(unsolved.into_iter().zip(is_worth)).chunks(pairs::BOARDS) {
            enabled!(simd, Load, batch.load(few.iter().map(|&place| &boards[place])));
            enabled!(simd, Load, further.start(*simd, batch, few.len()));
            let found = enabled!(simd, Further, further.search(*simd, few.len(), limit));
            few.iter().zip(found).for_each(|(&place, count)| counts[place] = count);
        }
    }

    fn build_tables(&mut self, boards: &[Board]) {
        let Steps { simd, batch, .. } = &mut self.steps;
        boards.chunks(BATCH).for_each(|boards| enabled!(simd, Load, batch.load(boards.iter())));
    }
}

/// The places that come with `true`. Each is written, since a jump on it could not be predicted.
fn chosen(places: impl ExactSizeIterator<Item = (usize, bool)>) -> Vec<usize> {
    let (mut chosen, mut length) = (vec![0; places.len()], 0);
    for (place, is_chosen) in places {
        chosen[length] = place;
        length += usize::from(is_chosen);
    }
    chosen.truncate(length);
    chosen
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
        let &mut Steps { simd, ref batch, ref opening, ref mut hope, ref mut scores } = self;
        enabled!(simd, Hope, hope.within_limit(batch, unsolved));
        enabled!(simd, Pack, frontier.start(opening, unsolved));
        for tilt in OPENING_TILTS + 1..=limit {
            let hope = hope.with_tilts_left(limit - tilt);
            enabled!(simd, Expand, frontier.expand(simd, batch, hope, tilt, &mut scores.wins));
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
        unsolved: &'a mut [u8; BATCH],
    ) -> &'a [u8] {
        let &mut Steps { simd, ref mut batch, ref mut opening, ref mut scores, .. } = self;
        *scores = Scores::BLANK;
        enabled!(simd, Load, batch.load(boards.iter()));
        enabled!(simd, Opening, opening.start(simd, batch, boards.len()));
        for tilt in 1..=limit.min(OPENING_TILTS) {
            enabled!(
                simd,
                Opening,
                opening.play(simd, batch, boards.len(), tilt, &mut scores.wins)
            );
            if moves {
                enabled!(simd, Score, scores.note_opening_routes());
            }
            enabled!(simd, Score, scores.close(tilt));
        }
        let mut count = 0;
        for (board, &mask) in scores.unsolved[..boards.len()].iter().enumerate() {
            unsolved[count % BATCH] = board as u8;
            count += usize::from(mask & 1);
        }
        &unsolved[..count]
    }
}
