//! One search backwards from the hole, which answers every placing of the marbles on a maze.
//!
//! What a horizontal tilt does depends only on which [segment](super::segments) of a row each
//! marble is in, and on their order if they share one; likewise for a vertical tilt. So the search
//! runs over *states*: an axis and a pair of segments. A 10x10 maze has some 600 of them, against
//! 2,000 placings. Each state has two *moves*, to either end, and each move leads to a state of the
//! other axis. A placing's answer is the lesser distance of its two states.

use std::hint::select_unpredictable;

use super::segments::{MOST_SEGMENTS, Segments};
use crate::puzzle::{Axis, Board, Maze};

// A state is `axis << 10 | red's segment << 5 | blue's segment`. Where the segment is shared,
// that stands for red on the lower cell, and the other order has a number from `BLUE_LOWER` on.
const BLUE_LOWER: usize = 2 * MOST_SEGMENTS * MOST_SEGMENTS;
const WON: usize = BLUE_LOWER + 2 * MOST_SEGMENTS;
const LOST: usize = WON + 1;
const STATES: usize = LOST + 1;
/// A move is `state * 2 + end`. Tables have a power of two entries, so that indices can be masked.
const ROOM: usize = (2 * STATES).next_power_of_two();
const NO_MOVE: u16 = u16::MAX;
const UNREACHED: u16 = u16::MAX;

/// The answers for one maze, in buffers that serve maze after maze.
#[derive(Clone)]
pub struct Distances {
    maze: Maze,
    segments: [Segments; 2],
    /// For each state, the fewest tilts that win if the first is along its axis.
    tilts: [u16; ROOM],
    /// The moves that lead to a state, as a linked list: its head, and each move's successor.
    first_move_into: [u16; ROOM],
    next_move: [u16; ROOM],
    /// The states that can be won, the nearest first.
    reached: [u16; ROOM],
    reached_count: usize,
    /// The moves still to follow at this distance, and at the next.
    frontiers: [[u16; ROOM]; 2],
}

impl Distances {
    /// Buffers, for [`Distances::search`] to fill.
    pub fn new() -> Box<Distances> {
        let maze = Maze { size: crate::puzzle::Size::LARGEST, open: 1, hole: 0 };
        Box::new(Distances {
            maze,
            segments: Axis::BOTH.map(|axis| Segments::new(maze, axis)),
            tilts: [UNREACHED; _],
            first_move_into: [NO_MOVE; _],
            next_move: [NO_MOVE; _],
            reached: [0; _],
            reached_count: 0,
            frontiers: [[0; _]; _],
        })
    }

    /// Answers all placings on a maze.
    pub fn search(&mut self, maze: Maze) -> &Distances {
        self.maze = maze;
        self.segments = Axis::BOTH.map(|axis| Segments::new(maze, axis));
        for (axis, segments) in self.segments.iter().enumerate() {
            let states = pair(axis, 0, 0)..pair(axis, 0, 0) + segments.count * MOST_SEGMENTS;
            self.tilts[states.clone()].fill(UNREACHED);
            self.first_move_into[states].fill(NO_MOVE);
        }
        self.tilts[BLUE_LOWER..STATES].fill(UNREACHED);
        self.first_move_into[BLUE_LOWER..STATES].fill(NO_MOVE);
        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            self.link_moves(axis, end);
        }
        self.spread_from_win();
        self
    }

    /// The fewest tilts for marbles on two different cells of the floor.
    #[inline]
    pub fn fewest_tilts(&self, red: u8, blue: u8) -> Option<u16> {
        let along = |axis| self.tilts[state_of(&self.segments[axis], axis, red, blue) % ROOM];
        Some(along(0).min(along(1))).filter(|&tilts| tilts != UNREACHED)
    }

    /// A placing with the longest solution, and that length.
    pub fn hardest(&self) -> Option<(Board, u16)> {
        self.reached[..self.reached_count].iter().rev().find_map(|&state| {
            let tilts = self.tilts[usize::from(state)];
            let (red, blue) = self
                .placings_of(state.into())
                .find(|&(red, blue)| self.fewest_tilts(red, blue) == Some(tilts))?;
            Some((self.maze.with_marbles(red, blue), tilts))
        })
    }

    /// The longest solution of any placing, or 0. All shorter lengths occur too.
    pub fn longest(&self) -> u16 {
        self.hardest().map_or(0, |(_, tilts)| tilts)
    }

    /// The maze that was searched last.
    pub fn maze(&self) -> Maze {
        self.maze
    }

    fn placings_of(&self, state: usize) -> impl Iterator<Item = (u8, u8)> {
        let n = MOST_SEGMENTS;
        let (axis, red, blue) = match state.checked_sub(BLUE_LOWER) {
            Some(shared) => (shared / n, shared % n, shared % n),
            None => (state / (n * n), state / n % n, state % n),
        };
        let segments = &self.segments[axis];
        let placings = segments
            .cells(red)
            .flat_map(move |red| segments.cells(blue).map(move |blue| (red, blue)));
        placings.filter(|(red, blue)| red != blue)
    }

    /// Works out every state's move towards one end, and adds it to the list of the state that it
    /// leads to.
    #[inline]
    fn link_moves(&mut self, axis: usize, end: usize) {
        let (segments, crossing) = (&self.segments[axis], &self.segments[1 - axis]);
        let (stops, drops) = (&segments.ends[end][..segments.count], segments.before_hole[end]);
        let mut link = |from: usize, to: usize| {
            let this_move = (2 * from + end) % ROOM;
            self.next_move[this_move] =
                std::mem::replace(&mut self.first_move_into[to % ROOM], this_move as u16);
        };
        for (red, &red_stop) in stops.iter().enumerate() {
            for (blue, &blue_stop) in stops.iter().enumerate() {
                let to = if Some(red) == drops {
                    WON
                } else {
                    state_of(crossing, 1 - axis, red_stop, blue_stop)
                };
                // Marbles that share a segment are dealt with further down.
                let is_void = (blue == red) | (Some(blue) == drops);
                link(pair(axis, red, blue), select_unpredictable(is_void, LOST, to));
            }
        }
        for (shared, &ahead) in stops.iter().enumerate() {
            if Some(shared) != drops && segments.ends[0][shared] != segments.ends[1][shared] {
                let behind = if end == 0 { ahead + segments.step } else { ahead - segments.step };
                let (lower, higher) = (ahead.min(behind), ahead.max(behind));
                link(pair(axis, shared, shared), state_of(crossing, 1 - axis, lower, higher));
                link(blue_lower(axis, shared), state_of(crossing, 1 - axis, higher, lower));
            }
        }
    }

    /// Searches breadth first, with no branch on a state. Every entry is written, and only a real
    /// one is kept.
    #[inline]
    fn spread_from_win(&mut self) {
        let [now, later] = &mut self.frontiers;
        let (mut now, mut later) = (now, later);
        now[0] = self.first_move_into[WON];
        let (mut now_count, mut tilts, mut reached) = (usize::from(now[0] != NO_MOVE), 1, 0);
        while now_count > 0 {
            let (mut followed, mut later_count) = (0, 0);
            while followed < now_count {
                let this_move = usize::from(now[followed % ROOM]) % ROOM;
                followed += 1;
                let sibling = self.next_move[this_move];
                now[now_count % ROOM] = sibling;
                now_count += usize::from(sibling != NO_MOVE);

                let state = this_move / 2;
                let (is_new, first_move) =
                    (self.tilts[state] == UNREACHED, self.first_move_into[state]);
                self.tilts[state] = self.tilts[state].min(tilts);
                self.reached[reached % ROOM] = state as u16;
                reached += usize::from(is_new);
                later[later_count % ROOM] = first_move;
                later_count += usize::from(is_new & (first_move != NO_MOVE));
            }
            (now, later, now_count, tilts) = (later, now, later_count, tilts + 1);
        }
        self.reached_count = reached;
    }
}

#[inline(always)]
fn pair(axis: usize, red: usize, blue: usize) -> usize {
    (axis * MOST_SEGMENTS + red) * MOST_SEGMENTS + blue
}

#[inline(always)]
fn blue_lower(axis: usize, shared: usize) -> usize {
    BLUE_LOWER + axis * MOST_SEGMENTS + shared
}

#[inline(always)]
fn state_of(segments: &Segments, axis: usize, red_cell: u8, blue_cell: u8) -> usize {
    let [red, blue] =
        [red_cell, blue_cell].map(|cell| usize::from(segments.of_cell[usize::from(cell % 64)]));
    select_unpredictable(
        (red == blue) & (blue_cell < red_cell),
        blue_lower(axis, red),
        pair(axis, red, blue),
    )
}
