//! The search over a batch of boards, one tilt at a time.
//!
//! A set of boards is a `u64`, and loops go over its bits. Dropping a node only leaves a bit
//! clear, so nothing is moved, and no address depends on what a tilt led to.

use super::batch::Batch;
use super::node::Node;
use super::reach::Reach;
use super::route::{self, Route, first_half_axis};
use super::{BATCH, Lanes, MAX_TILTS};
use crate::engine::Answers;
use crate::puzzle::Board;
use crate::puzzle::inner::bits;
use crate::simd::{Simd, Vector};

/// A *path* has a bit for each tilt after the opening, the first lowest, set if it went forward.
/// This many can have nodes that are worth keeping.
const PATHS: usize = 1 << (MAX_TILTS - 1 - route::opening_tilts(32));

pub struct Search<S: Simd> {
    simd: S,
    batch: Batch,
    reach: Reach,
    best: [Route; BATCH],
    /// For each path and board, the node. A backward child takes its parent's place. One more
    /// row takes the last tilt's forward children, which nothing reads.
    nodes: Vec<[Node<S>; BATCH]>,
}

impl<S: Simd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        for (first, batch) in (0..).step_by(BATCH).zip(boards.chunks(BATCH)) {
            if answers.keeps_moves() {
                self.search::<true>(batch, limit);
                for (board, route) in (first..).zip(&self.best[..batch.len()]) {
                    answers.set(board, route.length(), |moves| moves.extend(route.spelling()));
                }
            } else {
                self.search::<false>(batch, limit);
                for (count, route) in answers.counts_mut()[first..].iter_mut().zip(&self.best) {
                    *count = route.length();
                }
            }
        }
    }
}

impl<S: Simd> Search<S> {
    const OPENING_TILTS: usize = route::opening_tilts(S::LANES);
    const OPENING_DIRECTIONS: &[[u8; 64]; 5] = &route::opening_directions(S::LANES);

    pub fn new(simd: S) -> Search<S> {
        let blank = Node::start(simd, 0, 0);
        Search {
            simd,
            batch: Batch::new(),
            reach: Reach::new(),
            best: [Route::NONE; _],
            nodes: vec![[blank; _]; PATHS + 1],
        }
    }

    /// Leaves each board's solution in `self.best`.
    fn search<const MOVES: bool>(&mut self, boards: &[Board], limit: usize) {
        let simd = self.simd;
        self.batch.load(simd, boards);
        let all = u64::MAX >> (BATCH - boards.len());
        let unsolved = simd.enable(
            #[inline(always)]
            || self.open::<MOVES>(all, limit),
        );
        if limit > Self::OPENING_TILTS {
            let hopeful = simd.enable(
                #[inline(always)]
                || self.hopeful(unsolved, limit),
            );
            simd.enable(
                #[inline(always)]
                || self.branch_out::<MOVES>(hopeful, limit),
            );
        }
    }

    /// The opening. Returns the boards that it does not solve.
    #[inline(always)]
    fn open<const MOVES: bool>(&mut self, boards: u64, limit: usize) -> u64 {
        let mut unsolved = self.tilt_in_place::<MOVES>(boards, 1);
        for tilt in 2..=limit.min(Self::OPENING_TILTS) {
            unsolved = self.tilt_in_place::<MOVES>(unsolved, tilt);
        }
        unsolved
    }

    #[inline(always)]
    fn tilt_in_place<const MOVES: bool>(&mut self, boards: u64, tilt: usize) -> u64 {
        let (simd, forward) = (self.simd, self.simd.load(&Self::OPENING_DIRECTIONS[tilt - 1]));
        let (nodes, mut unsolved) = (&mut self.nodes[0], 0);
        for board in bits(boards).map(|board| usize::from(board) % BATCH) {
            let [red, blue, _] = self.batch.pieces[board];
            let node = if tilt == 1 { Node::start(simd, red, blue) } else { nodes[board] };
            let slides = node.slides(simd, &self.batch.tables[board], first_half_axis(tilt));
            let tilted = node.tilt(simd, slides, forward);
            let route = Self::best_of::<MOVES>(tilted.wins, 0, tilt);
            (nodes[board], self.best[board]) = (tilted.node, route);
            unsolved |= u64::from(route == Route::NONE) << board;
        }
        unsolved
    }

    /// Works out what red can reach on the boards that outlast the opening, and returns those on
    /// which it might still drop in time.
    #[inline(always)]
    fn hopeful(&mut self, unsolved: u64, limit: usize) -> u64 {
        let (tilts_left, axis) =
            (limit - Self::OPENING_TILTS, first_half_axis(Self::OPENING_TILTS + 1));
        self.reach.compute(&self.batch, unsolved, tilts_left);
        let (nodes, mut hopeful) = (&self.nodes[0], 0);
        for board in bits(unsolved).map(|board| usize::from(board) % BATCH) {
            let cells = self.reach.cells(board, tilts_left, axis);
            hopeful |= u64::from(nodes[board].has_red_on(self.simd, cells)) << board;
        }
        hopeful
    }

    /// The tilts after the opening, in which each node has two children.
    #[inline(always)]
    fn branch_out<const MOVES: bool>(&mut self, mut unsolved: u64, limit: usize) {
        let mut boards_on_path = [0; 2 * PATHS];
        boards_on_path[0] = unsolved;
        for tilt in Self::OPENING_TILTS + 1..=limit {
            let (paths, mut solved) = (1 << (tilt - 1 - Self::OPENING_TILTS), 0);
            for path in 0..paths {
                // Of two solutions of one length, only the moves make one the better.
                let wanted = if MOVES { unsolved } else { unsolved & !solved };
                let boards = boards_on_path[path] & wanted;
                let children = [path, path + paths];
                let (hopeful, won) = self.branch::<MOVES>(boards, children, tilt, limit - tilt);
                [boards_on_path[path], boards_on_path[path + paths]] = hopeful;
                solved |= won;
            }
            unsolved &= !solved;
        }
    }

    /// Returns the boards on which each child is worth keeping, and those that the tilt solves.
    #[inline(always)]
    fn branch<const MOVES: bool>(
        &mut self,
        boards: u64,
        children: [usize; 2],
        tilt: usize,
        tilts_left: usize,
    ) -> ([u64; 2], u64) {
        let (simd, axis) = (self.simd, first_half_axis(tilt));
        let (before, behind) = self.nodes.split_at_mut(children[1].min(PATHS));
        let (nodes, forward_nodes) = (&mut before[children[0]], &mut behind[0]);
        let (mut hopeful, mut won) = ([0, 0], 0);
        for board in bits(boards).map(|board| usize::from(board) % BATCH) {
            let parent = nodes[board];
            let slides = parent.slides(simd, &self.batch.tables[board], axis);
            let cells = self.reach.cells(board, tilts_left, axis.other());
            let backward = parent.tilt(simd, slides, simd.splat(0));
            let forward = parent.tilt(simd, slides, simd.splat(0xFF));
            (nodes[board], forward_nodes[board]) = (backward.node, forward.node);
            hopeful[0] |= u64::from(backward.node.has_red_on(simd, cells)) << board;
            hopeful[1] |= u64::from(forward.node.has_red_on(simd, cells)) << board;
            let route = if MOVES {
                let backward = Self::best_of::<MOVES>(backward.wins, children[0], tilt);
                backward
                    .min(Self::best_of::<MOVES>(forward.wins, children[1], tilt))
                    .min(self.best[board])
            } else {
                Self::best_of::<MOVES>(backward.wins | forward.wins, 0, tilt)
            };
            self.best[board] = route;
            won |= u64::from(route != Route::NONE) << board;
        }
        (hopeful, won)
    }

    #[inline(always)]
    fn best_of<const MOVES: bool>(wins: S::Vector, path: usize, tilt: usize) -> Route {
        if MOVES {
            Route::first_of(wins.nonzero_lanes(), S::LANES, path, tilt)
        } else {
            Route::of_length(wins.any(), tilt)
        }
    }
}
