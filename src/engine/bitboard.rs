//! Breadth-first search with slide tables and a flat 100x100 bitset of visited positions.
//!
//! A search sees a few dozen positions, so its cost is set-up and mispredicted branches. The
//! buffers therefore serve board after board, and the only branches are the ones that end the
//! search: a position is always written to the queue, which grows only if it was new.

use std::hint::select_unpredictable;

use super::slides::{DROPPED, SlideTables};
use crate::puzzle::{Board, Cell, Tilt};

/// Two marbles have at most 63 x 62 positions.
const QUEUE_LENGTH: usize = 4096;
const STEPS: [i8; 4] = [Tilt::Down.step(), Tilt::Left.step(), Tilt::Right.step(), Tilt::Up.step()];
/// After each tilt, the first of the two along the other axis. The second is three minus it.
const FIRST_CROSSING: [u8; 4] = [1, 0, 0, 1];

/// Tilts are given by their place in [`Tilt::ALL`].
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Entry {
    red: u8,
    blue: u8,
    last_tilt: u8,
    parent: u16,
    tilts: u16,
}

pub struct BitboardSearch {
    slides: SlideTables,
    /// Bit `red * 100 + blue`. Between searches it is all zero.
    visited: [u64; (Cell::COUNT * Cell::COUNT).div_ceil(64).next_power_of_two()],
    queue: [Entry; QUEUE_LENGTH],
    /// The last search's winning tilt, as one more entry.
    win: Entry,
}

impl BitboardSearch {
    pub fn new() -> Box<BitboardSearch> {
        Box::new(BitboardSearch {
            slides: SlideTables::default(),
            visited: [0; _],
            queue: [Entry::default(); _],
            win: Entry::default(),
        })
    }

    pub fn fewest_tilts(&mut self, board: &Board, limit: u16) -> Option<u16> {
        self.slides.build(board);
        let mut length = 0;
        let won = limit > 0 && self.search(board, limit, &mut length);
        for entry in &self.queue[..length] {
            self.visited[bit(entry.red, entry.blue) / 64 % self.visited.len()] = 0;
        }
        won.then_some(self.win.tilts)
    }

    /// Appends the solution that [`BitboardSearch::fewest_tilts`] just found.
    pub fn spell(&self, tilts: &mut Vec<Tilt>) {
        let start = tilts.len();
        let mut entry = self.win;
        while entry.tilts > 0 {
            tilts.push(Tilt::ALL[usize::from(entry.last_tilt)]);
            entry = self.queue[usize::from(entry.parent)];
        }
        tilts[start..].reverse();
    }

    #[inline(always)]
    fn search(&mut self, board: &Board, limit: u16, length: &mut usize) -> bool {
        let (red, blue) = (board.red().index() as u8, board.blue().index() as u8);
        let start = Entry { red, blue, ..Entry::default() };
        self.push(start, length);
        for tilt in 0..4 {
            if self.try_tilt(start, 0, tilt, length) {
                return true;
            }
        }
        let mut next = 1;
        while next < *length {
            let from = self.queue[next % QUEUE_LENGTH];
            if from.tilts >= limit {
                break;
            }
            let first = FIRST_CROSSING[usize::from(from.last_tilt % 4)];
            if self.try_tilt(from, next, first, length)
                || self.try_tilt(from, next, 3 - first, length)
            {
                return true;
            }
            next += 1;
        }
        false
    }

    /// Returns whether the tilt wins, and otherwise queues what it leads to.
    #[inline(always)]
    fn try_tilt(&mut self, from: Entry, place: usize, tilt: u8, length: &mut usize) -> bool {
        let (red, blue) =
            (self.slides.end(tilt.into(), from.red), self.slides.end(tilt.into(), from.blue));
        let to = Entry { red, blue, last_tilt: tilt, parent: place as u16, tilts: from.tilts + 1 };
        if (red == DROPPED) & (blue != DROPPED) {
            self.win = to;
            return true;
        }
        // Marbles that end on one cell met, and the one that started behind steps back.
        let step = STEPS[usize::from(tilt % 4)];
        let back = select_unpredictable((red == blue) & (blue != DROPPED), step as u8, 0);
        let red_back = select_unpredictable((from.red < from.blue) == (step > 0), back, 0);
        let (red, blue) = (red.wrapping_sub(red_back), blue.wrapping_sub(back ^ red_back));
        self.push(Entry { red, blue, ..to }, length);
        false
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, length: &mut usize) {
        let bit = bit(entry.red, entry.blue);
        let word = &mut self.visited[bit / 64 % self.visited.len()];
        let before = *word;
        *word |= u64::from(entry.blue != DROPPED) << (bit % 64);
        self.queue[*length % QUEUE_LENGTH] = entry;
        *length += usize::from(*word != before);
    }
}

#[inline(always)]
fn bit(red: u8, blue: u8) -> usize {
    usize::from(red) * Cell::COUNT + usize::from(blue)
}
