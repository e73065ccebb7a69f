//! The search over a batch of boards. Each step is a short loop over all its boards or blocks.

use super::frontier::{Frontier, WITH_MOVES, WITHOUT_MOVES};
use super::hope::{self, Hope};
use super::lines::Batch;
use super::opening::{self, Opening};
use super::scores::Scores;
use super::visited::Visited;
use super::{BATCH, Lanes};
use crate::engine::Answers;
use crate::puzzle::Board;
use crate::simd::{Simd, enabled};

pub struct Search<S: Simd> {
    steps: Steps<S>,
    without_moves: Frontier<WITHOUT_MOVES>,
    with_moves: Frontier<WITH_MOVES>,
    visited: Visited,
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
            visited: Visited::new(),
        }
    }
}

impl<S: Simd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        let steps = &mut self.steps;
        for (first, batch) in (0..).step_by(BATCH).zip(boards.chunks(BATCH)) {
            if answers.keeps_moves() {
                steps.search(batch, limit, &mut self.with_moves);
                for (board, route) in steps.scores.routes[..batch.len()].iter().enumerate() {
                    let tilts = steps.scores.answers[board];
                    answers.set(first + board, tilts, |moves| moves.extend(route.spelling()));
                }
            } else {
                steps.search(batch, limit, &mut self.without_moves);
                let counts = &mut answers.counts_mut()[first..][..batch.len()];
                counts.copy_from_slice(&steps.scores.answers[..batch.len()]);
            }
        }
    }

    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]) {
        let (mut places, mut length) = (vec![0; boards.len()], 0);
        for (first, batch) in (0..).step_by(BATCH).zip(boards.chunks(BATCH)) {
            let is_worth = enabled!(self.steps.simd, Hope, hope::is_worth_searching(batch));
            for (place, &is_worth) in (first..).zip(&is_worth[..batch.len()]) {
                places[length] = place;
                length += usize::from(is_worth);
            }
        }
        let mut batch = Vec::with_capacity(BATCH);
        for places in places[..length].chunks(BATCH) {
            batch.clear();
            batch.extend(places.iter().map(|&place| boards[place]));
            self.steps.search_further(
                &batch,
                limit.into(),
                &mut self.without_moves,
                &mut self.visited,
            );
            for (&place, answer) in places.iter().zip(self.steps.scores.answers) {
                counts[place] = answer;
            }
        }
    }

    fn build_tables(&mut self, boards: &[Board]) {
        let Steps { simd, batch, .. } = &mut self.steps;
        boards.chunks(BATCH).for_each(|boards| enabled!(simd, Load, batch.load(boards)));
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
        if limit <= opening::TILTS {
            return;
        }
        let &mut Steps { simd, ref batch, ref opening, ref mut hope, ref mut scores } = self;
        enabled!(simd, Hope, hope.within_limit(batch, unsolved));
        enabled!(simd, Pack, frontier.start(opening, unsolved));
        for tilt in opening::TILTS + 1..=limit {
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

    fn search_further(
        &mut self,
        boards: &[Board],
        limit: usize,
        frontier: &mut Frontier<WITHOUT_MOVES>,
        visited: &mut Visited,
    ) {
        let room = &mut [0; _];
        let unsolved = self.open(boards, limit, false, room);
        let &mut Steps { simd, ref batch, ref opening, ref mut scores, .. } = self;
        let hope = enabled!(simd, Hope, hope::without_limit(batch, unsolved));
        visited.clear(unsolved.len());
        enabled!(simd, Pack, frontier.start(opening, unsolved));
        for tilt in opening::TILTS + 1..=limit {
            enabled!(simd, Expand, frontier.expand(simd, batch, &hope, tilt, &mut scores.wins));
            enabled!(simd, Score, scores.close(tilt));
            if tilt == limit || frontier.is_empty() {
                break;
            }
            enabled!(simd, DropRepeats, frontier.drop_repeats(visited));
            enabled!(simd, Pack, frontier.pack(simd, &scores.unsolved));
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
        enabled!(simd, Load, batch.load(boards));
        enabled!(simd, Opening, opening.start(simd, batch, boards.len()));
        for tilt in 1..=limit.min(opening::TILTS) {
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
