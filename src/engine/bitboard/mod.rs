//! Breadth-first search with slide tables and a flat 100x100 bitset of visited positions.
//!
//! For each board, the [`slides`] are filled in first. They say where a marble stops if it is alone,
//! so a tilt is two look-ups. If both marbles get the same cell, the one behind steps back.
//!
//! A search sees a few dozen positions, so its cost is set-up, latency and mispredicted branches.
//! The buffers therefore serve board after board, and four tilts are played at a time. The only
//! branches are those that end the search: every position is written to the queue, which grows only
//! if the position was new.

pub mod slides;

use std::hint::select_unpredictable;

use self::slides::{DROPS, SlideTables};
use super::runs::red_may_drop;
use crate::puzzle::{Axis, Board, Cell, Tilt};

/// Two marbles have at most 63 x 62 positions.
const QUEUE_LENGTH: usize = 4096;
/// The bitset needs 157 words. With this many, any two bytes are within it, so no index is checked.
const VISITED_WORDS: usize = 512;

/// Red's cell in the low byte and blue's in the high one, each with its [`DROPS`] bit.
type Marbles = u16;
const RED_DROPS: Marbles = DROPS as Marbles;
const BLUE_DROPS: Marbles = RED_DROPS << 8;

/// What to add to [`Marbles`] that have met, so that the one behind steps back. The indices are the
/// axis, whether red started on the lower cell, and which of the two tilts it was.
const STEP_BACK: [[[Marbles; 2]; 2]; 2] = {
    const fn back(tilt: Tilt, red_is_lower: bool) -> Marbles {
        (-tilt.step() as Marbles) << if red_is_lower == (tilt.step() > 0) { 0 } else { 8 }
    }
    const fn along(axis: Axis) -> [[Marbles; 2]; 2] {
        let [first, second] = axis.tilts();
        [[back(first, false), back(second, false)], [back(first, true), back(second, true)]]
    }
    [along(Axis::Vertical), along(Axis::Horizontal)]
};

/// A position and how it was reached. It is one word, so that it is stored and loaded in one piece.
///
/// ```text
/// bits    63..49   48     47..32   16       15..0
///         tilts    axis   parent   choice   marbles
/// ```
///
/// `parent` is an index in the queue. The last tilt was number `choice` of the two along `axis`.
#[derive(Clone, Copy)]
struct Node(u64);

impl Node {
    fn marbles(self) -> Marbles {
        self.0 as Marbles
    }

    fn choice(self) -> usize {
        (self.0 >> 16) as usize % 2
    }

    fn parent(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    fn axis(self) -> usize {
        (self.0 >> 48) as usize % 2
    }

    fn tilts(self) -> u16 {
        (self.0 >> 49) as u16
    }
}

pub struct BitboardSearch {
    slides: SlideTables,
    /// Bit `red * 100 + blue`. Between searches it is all zero.
    visited: [u64; VISITED_WORDS],
    queue: [Node; QUEUE_LENGTH],
    /// The last search's winning tilt, as one more node.
    win: Node,
}

impl BitboardSearch {
    pub fn new() -> Box<BitboardSearch> {
        Box::new(BitboardSearch {
            slides: SlideTables::default(),
            visited: [0; _],
            queue: [Node(0); _],
            win: Node(0),
        })
    }

    pub fn fewest_tilts(&mut self, board: &Board, limit: u16) -> Option<u16> {
        if !red_may_drop(board.inner()) {
            return None;
        }
        self.slides.build(board);
        let win = self.search(board, limit);
        self.visited[..(Cell::COUNT * Cell::COUNT).div_ceil(64)].fill(0);
        self.win = win?;
        Some(self.win.tilts()).filter(|&tilts| tilts <= limit)
    }

    /// Appends the solution that [`BitboardSearch::fewest_tilts`] just found.
    pub fn spell(&self, tilts: &mut Vec<Tilt>) {
        let start = tilts.len();
        let mut node = self.win;
        while node.tilts() > 0 {
            tilts.push(Axis::BOTH[node.axis()].tilts()[node.choice()]);
            node = self.queue[node.parent()];
        }
        tilts[start..].reverse();
    }

    /// The first win, which may be one tilt over the limit.
    #[inline(always)]
    fn search(&mut self, board: &Board, limit: u16) -> Option<Node> {
        let start = Node((board.red().index() | board.blue().index() << 8) as u64);
        self.visit(start.marbles());
        self.queue[0] = start;
        let [[down, up], [left, right]] = [0, 1].map(|axis| self.children(start, 0, axis));
        let (mut children, mut next, mut length) = ([down, left, right, up], 1, 1);
        loop {
            let wins = |child: &Node| child.marbles() & (RED_DROPS | BLUE_DROPS) == RED_DROPS;
            if children.iter().fold(false, |any, child| any | wins(child)) {
                return children.into_iter().find(wins);
            }
            for child in children {
                self.queue[length % QUEUE_LENGTH] = child;
                length += usize::from(self.visit(child.marbles()));
            }
            // If only one node is waiting, it is taken twice, which finds nothing new.
            let indices = [next, (next + 1).min(length - 1)];
            if next == length || self.queue[next % QUEUE_LENGTH].tilts() >= limit {
                return None;
            }
            let [[a, b], [c, d]] = indices.map(|index| {
                let parent = self.queue[index % QUEUE_LENGTH];
                self.children(parent, index, 1 - parent.axis())
            });
            (children, next) = ([a, b, c, d], indices[1] + 1);
        }
    }

    /// What the two tilts along an axis lead to.
    #[inline(always)]
    fn children(&self, parent: Node, index: usize, axis: usize) -> [Node; 2] {
        let [red, blue] = parent.marbles().to_le_bytes();
        let (red_ends, blue_ends) = (self.slides.ends(axis, red), self.slides.ends(axis, blue));
        let meet = (red_ends[0] ^ blue_ends[0]) & !DROPS == 0;
        let back = select_unpredictable(meet, &STEP_BACK[axis][usize::from(red < blue)], &[0, 0]);
        let history =
            (index as u64) << 32 | (axis as u64) << 48 | u64::from(parent.tilts() + 1) << 49;
        [0, 1].map(|choice| {
            let marbles = Marbles::from_le_bytes([red_ends[choice], blue_ends[choice]])
                .wrapping_add(back[choice]);
            Node(history | (choice as u64) << 16 | u64::from(marbles))
        })
    }

    /// Returns whether the position is new, and blue is still on the board.
    #[inline(always)]
    fn visit(&mut self, marbles: Marbles) -> bool {
        let [red, blue] = marbles.to_le_bytes().map(usize::from);
        let bit = red * Cell::COUNT + blue;
        let word = &mut self.visited[bit / 64];
        let before = *word;
        *word |= u64::from(marbles & BLUE_DROPS == 0) << (bit % 64);
        *word != before
    }
}
