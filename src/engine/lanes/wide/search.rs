//! The search over a batch of boards, one tilt at a time.
//!
//! Each step is a short loop over many boards or branches, so that their latencies overlap. A set
//! of boards is a `u64`.

use super::batch::Batch;
use super::frontier::Frontier;
use super::node::{Heading, Node, Tilted};
use super::reach::Reach;
use super::route::{self, Trail, first_half_axis};
use super::{BATCH, Lanes, MAX_TILTS, boards_in};
use crate::engine::Answers;
use crate::engine::lanes::route::Route;
use crate::puzzle::{Board, Inner};
use crate::simd::enabled;
use crate::simd::wide::{Mask, Simd};

pub struct Search<S: Simd> {
    simd: S,
    /// For each tilt, from the first.
    headings: [Heading<S>; MAX_TILTS],
    batch: Batch<S>,
    reach: Reach,
    /// For each board, its one node during the opening.
    openings: [Node<S>; BATCH],
    frontier: Frontier<S>,
    /// For each board, the last tilt that was played on it.
    tilts: [u16; BATCH],
    /// Its first win in that tilt, if moves are wanted.
    routes: [Route; BATCH],
    /// The search in blocks, which goes beyond ten tilts.
    further: Box<dyn Lanes>,
}

impl<S: Simd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        for (first, batch) in (0..).step_by(BATCH).zip(boards.chunks(BATCH)) {
            if answers.keeps_moves() {
                self.search::<true>(batch, limit);
                for (board, route) in self.routes[..batch.len()].iter().enumerate() {
                    let tilts = self.tilts[board];
                    answers.set(first + board, tilts, |moves| moves.extend(route.spelling()));
                }
            } else {
                self.search::<false>(batch, limit);
                let counts = &mut answers.counts_mut()[first..][..batch.len()];
                counts.copy_from_slice(&self.tilts[..batch.len()]);
            }
        }
    }

    fn count_further(&mut self, boards: &[Board], limit: u16, counts: &mut [u16]) {
        self.further.count_further(boards, limit, counts);
    }

    fn build_tables(&mut self, boards: &[Board]) {
        boards.chunks(BATCH).for_each(|batch| self.load(batch));
    }
}

impl<S: Simd> Search<S> {
    const OPENING_TILTS: usize = route::opening_tilts(S::LANES);

    pub fn new(simd: S, further: Box<dyn Lanes>) -> Search<S> {
        let heading =
            |tilt| Heading::new(simd, first_half_axis(tilt), route::late_lanes(S::LANES, tilt));
        Search {
            simd,
            headings: std::array::from_fn(|index| heading(index + 1)),
            batch: Batch::new(simd),
            reach: Reach::new(),
            openings: [Node::start(simd, 0, 0); _],
            frontier: Frontier::new(simd),
            tilts: [0; _],
            routes: [Route::NONE; _],
            further,
        }
    }

    /// Leaves each board's answer in `self.tilts`, or 0 if it has none.
    ///
    /// Each step has an `enable` of its own, which makes it a function with all the registers to
    /// itself, and a line in a profile.
    fn search<const MOVES: bool>(&mut self, boards: &[Board], limit: usize) {
        let simd = self.simd;
        self.load(boards);
        let mut unsolved = enabled!(simd, Opening, self.play_opening::<MOVES>(boards, limit));
        if limit > Self::OPENING_TILTS {
            enabled!(simd, Hope, self.find_hope::<MOVES>(unsolved, limit - Self::OPENING_TILTS));
        }
        for tilt in Self::OPENING_TILTS + 1..=limit {
            enabled!(simd, Pack, self.frontier.pack::<MOVES>(simd, unsolved));
            unsolved &= !enabled!(simd, Expand, self.tilt_branches::<MOVES>(tilt, limit - tilt));
        }
        boards_in(unsolved).for_each(|board| self.tilts[board] = 0);
    }

    fn load(&mut self, boards: &[Board]) {
        let simd = self.simd;
        enabled!(simd, Load, self.batch.load(simd, boards));
    }

    /// Returns the boards that the opening does not solve.
    #[inline(always)]
    fn play_opening<const MOVES: bool>(&mut self, boards: &[Board], limit: usize) -> u64 {
        let (mut unsolved, heading) = (0, self.headings[0]);
        for (board, start) in boards.iter().take(BATCH).enumerate() {
            let Inner { red, blue, .. } = start.inner();
            unsolved |= self.play::<MOVES>(board, Node::start(self.simd, red, blue), 1, &heading);
        }
        for tilt in 2..=limit.min(Self::OPENING_TILTS) {
            let heading = self.headings[tilt - 1];
            for board in boards_in(std::mem::take(&mut unsolved)) {
                unsolved |= self.play::<MOVES>(board, self.openings[board], tilt, &heading);
            }
        }
        unsolved
    }

    /// A tilt of the opening. Returns the board's bit unless it wins.
    #[inline(always)]
    fn play<const MOVES: bool>(
        &mut self,
        board: usize,
        node: Node<S>,
        tilt: usize,
        heading: &Heading<S>,
    ) -> u64 {
        let Tilted { node, wins, goes_on } = node.tilt(&self.batch.grounds[board], heading);
        (self.openings[board], self.tilts[board]) = (node.only(goes_on), tilt as u16);
        if MOVES {
            self.routes[board] = route::first_of(wins.lanes(), S::LANES);
        }
        u64::from(!wins.any()) << board
    }

    /// Works out what red can reach on the boards that outlast the opening, and from that the
    /// lanes in which it might still drop in time.
    #[inline(always)]
    fn find_hope<const MOVES: bool>(&mut self, unsolved: u64, tilts_left: usize) {
        self.reach.compute(&self.batch, unsolved, tilts_left);
        let (axis, trail) = (first_half_axis(Self::OPENING_TILTS + 1), Trail::start(self.simd));
        let branches = self.frontier.start(unsolved.count_ones() as usize);
        for (place, board) in boards_in(unsolved).enumerate() {
            let (node, branch) = (self.openings[board], &mut branches[place % BATCH]);
            let cells = self.reach.cells(place, tilts_left, axis);
            branch.hopeful = node.with_red_on(self.simd, cells, node.live_lanes());
            (branch.node, branch.board, branch.place) = (node, board as u8, place as u8);
            if MOVES {
                (branch.trail, self.routes[board]) = (trail, Route::NONE);
            }
        }
    }

    /// A tilt after the opening. Returns the boards that it solves.
    #[inline(always)]
    fn tilt_branches<const MOVES: bool>(&mut self, tilt: usize, tilts_left: usize) -> u64 {
        let (simd, heading, next_axis) =
            (self.simd, self.headings[tilt - 1], first_half_axis(tilt + 1));
        let mut solved = 0;
        for branch in self.frontier.branches() {
            let board = usize::from(branch.board) % BATCH;
            let Tilted { node, wins, goes_on } =
                branch.node.tilt(&self.batch.grounds[board], &heading);
            let cells = self.reach.cells(branch.place.into(), tilts_left, next_axis);
            branch.hopeful = node.with_red_on(simd, cells, goes_on & node.live_lanes());
            branch.node = node;
            self.tilts[board] = tilt as u16;
            solved |= u64::from(wins.any()) << board;
            if MOVES {
                branch.trail.push(simd, tilt);
                self.routes[board] = self.routes[board].min(branch.trail.first_of(wins.lanes()));
            }
        }
        solved
    }
}
