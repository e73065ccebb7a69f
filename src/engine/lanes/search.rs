//! The search over a batch of boards, one tilt at a time.

use super::node::Node;
use super::reach::Reach;
use super::route::{self, Route, first_half_axis, forward_branch};
use super::tables::{LineTables, bottom_up};
use super::{BATCH, Lanes};
use crate::engine::Answers;
use crate::puzzle::{Board, Inner};
use crate::simd::{Simd, Vector};

/// What goes with a node. Lists of tags are filtered, so that nodes need not be moved.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Tag {
    /// Where the node is stored.
    slot: u32,
    /// Its board's place in the batch.
    board: u8,
    /// Its board's place among those that outlast the opening.
    survivor: u8,
    /// Which of the tilts after the opening went forward.
    branches: u8,
}

/// The nodes after some number of tilts.
struct Level<S: Simd> {
    nodes: Vec<Node<S>>,
    tags: Vec<Tag>,
}

pub struct Search<S: Simd> {
    simd: S,
    tables: [LineTables; BATCH],
    reach: Reach,
    best: [Route; BATCH],
    level: Level<S>,
    next_level: Level<S>,
}

impl<S: Simd> Lanes for Search<S> {
    fn solve(&mut self, boards: &[Board], limit: usize, answers: &mut Answers) {
        for (first, batch) in (0..).step_by(BATCH).zip(boards.chunks(BATCH)) {
            if answers.keeps_moves() {
                self.simd.enable(
                    #[inline(always)]
                    || self.search::<true>(batch, limit),
                );
                for (board, route) in (first..).zip(&self.best[..batch.len()]) {
                    answers.set(board, route.length(), |moves| moves.extend(route.spelling()));
                }
            } else {
                self.simd.enable(
                    #[inline(always)]
                    || self.search::<false>(batch, limit),
                );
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
        let blank = Node::start(simd, Inner { open: 0, red: 0, blue: 0, hole: 0 });
        let level = || Level { nodes: vec![blank; BATCH], tags: vec![Tag::default(); BATCH] };
        Search {
            simd,
            tables: [LineTables::default(); _],
            reach: Reach::new(),
            best: [Route::NONE; _],
            level: level(),
            next_level: level(),
        }
    }

    /// Leaves each board's solution in `self.best`.
    #[inline(always)]
    fn search<const MOVES: bool>(&mut self, boards: &[Board], limit: usize) {
        let mut open = self.set_up(boards);
        for tilt in 1..=limit.min(Self::OPENING_TILTS) {
            open = self.tilt_in_place::<MOVES>(open, tilt);
        }
        if limit > Self::OPENING_TILTS {
            open = self.drop_hopeless(boards, open, limit - Self::OPENING_TILTS);
            for tilt in Self::OPENING_TILTS + 1..=limit {
                open = self.branch::<MOVES>(open, tilt, limit - tilt);
            }
        }
    }

    /// This and the following steps return how many nodes are left in `self.level`.
    #[inline(always)]
    fn set_up(&mut self, boards: &[Board]) -> usize {
        let (nodes, tags) = (&mut self.level.nodes[..BATCH], &mut self.level.tags[..BATCH]);
        for (place, board) in (0..BATCH).zip(boards) {
            self.tables[place].build(board);
            nodes[place] = Node::start(self.simd, bottom_up(board));
            tags[place] = Tag { slot: place as u32, board: place as u8, ..Tag::default() };
        }
        boards.len()
    }

    /// A tilt of the opening.
    #[inline(always)]
    fn tilt_in_place<const MOVES: bool>(&mut self, open: usize, tilt: usize) -> usize {
        let (nodes, tags) = (&mut self.level.nodes[..BATCH], &mut self.level.tags[..BATCH]);
        let (simd, forward) = (self.simd, self.simd.load(&Self::OPENING_DIRECTIONS[tilt - 1]));
        let mut kept = 0;
        for place in 0..open.min(BATCH) {
            let tag = tags[place];
            let board = usize::from(tag.board) % BATCH;
            let slides = nodes[board].slides(simd, &self.tables[board], first_half_axis(tilt));
            let tilted = nodes[board].tilt(simd, slides, forward);
            nodes[board] = tilted.node;
            self.best[board] = Self::best_of::<MOVES>(tilted.wins, 0, tilt);
            tags[kept % BATCH] = tag;
            kept += usize::from(self.best[board] == Route::NONE);
        }
        kept
    }

    /// Works out what red can reach on the boards that outlast the opening, and applies it.
    #[inline(always)]
    fn drop_hopeless(&mut self, boards: &[Board], open: usize, tilts_left: usize) -> usize {
        let Level { nodes, tags } = &mut self.level;
        for (survivor, tag) in tags[..open].iter().enumerate() {
            let Inner { open, hole, .. } = bottom_up(&boards[usize::from(tag.board)]);
            self.reach.set_board(survivor, open, hole);
        }
        self.reach.compute(open, tilts_left);
        let mut kept = 0;
        for survivor in 0..open {
            let tag = Tag { survivor: survivor as u8, ..tags[survivor] };
            let cells =
                self.reach.cells(survivor, tilts_left, first_half_axis(Self::OPENING_TILTS + 1));
            tags[kept] = tag;
            kept += usize::from(nodes[tag.slot as usize].has_red_on(self.simd, cells));
        }
        kept
    }

    /// A tilt after the opening: each node has a backward and a forward child.
    #[inline(always)]
    fn branch<const MOVES: bool>(&mut self, open: usize, tilt: usize, tilts_left: usize) -> usize {
        let (simd, axis) = (self.simd, first_half_axis(tilt));
        self.next_level.make_room(2 * open);
        let parents = &self.level.nodes[..];
        let (nodes, tags) =
            (&mut self.next_level.nodes[..2 * open], &mut self.next_level.tags[..2 * open]);
        let mut born = 0;
        for &tag in &self.level.tags[..open] {
            let (parent, board) = (parents[tag.slot as usize], usize::from(tag.board) % BATCH);
            let slides = parent.slides(simd, &self.tables[board], axis);
            let hopeful = self.reach.cells(tag.survivor.into(), tilts_left, axis.other());
            let mut best = self.best[board];
            for (forward, branch) in [(0, 0), (0xFF, forward_branch(tilt))] {
                let child = parent.tilt(simd, slides, simd.splat(forward));
                let branches = tag.branches | branch;
                best = best.min(Self::best_of::<MOVES>(child.wins, branches, tilt));
                (nodes[born], tags[born]) =
                    (child.node, Tag { slot: born as u32, branches, ..tag });
                born += usize::from(child.node.has_red_on(simd, hopeful));
            }
            self.best[board] = best;
        }
        let mut kept = 0;
        for child in 0..born {
            let tag = tags[child];
            tags[kept] = tag;
            kept += usize::from(self.best[usize::from(tag.board) % BATCH] == Route::NONE);
        }
        std::mem::swap(&mut self.level, &mut self.next_level);
        kept
    }

    #[inline(always)]
    fn best_of<const MOVES: bool>(wins: S::Vector, branches: u8, tilt: usize) -> Route {
        if MOVES {
            Route::first_of(wins.intersecting_lanes(wins), S::LANES, branches, tilt)
        } else {
            Route::of_length(wins.intersects(wins), tilt)
        }
    }
}

impl<S: Simd> Level<S> {
    #[inline(always)]
    fn make_room(&mut self, nodes: usize) {
        if self.nodes.len() < nodes {
            self.nodes.resize(nodes, self.nodes[0]);
            self.tags.resize(nodes, Tag::default());
        }
    }
}
