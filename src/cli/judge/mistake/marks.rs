//! A search's visited set, and keys for it that do not tell all positions apart.

use std::fmt;

use crate::engine::bfs::{Marbles, Step};
use crate::puzzle::{Board, Cell};

/// What a search remembers of a position, where that is too little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Red,
    Blue,
    EachApart,
    Unordered,
    Sum,
    /// All but one of red's row, red's column, blue's row and blue's column.
    Without(usize),
    /// A cell's number is `row * factor + column`.
    RowTimes(usize),
    RowTimesRows,
    /// A position's number is `red * factor + blue`.
    RedTimes(usize),
    BlueTimes(usize),
    /// The right number, in a hash table of this size that ignores collisions.
    Modulo(usize),
    /// Three bits for each row and column, so that an 8 spills into its neighbour.
    ThreeBits,
}

impl Key {
    pub fn all() -> impl Iterator<Item = Key> {
        use Key::*;
        [Red, Blue, EachApart, Unordered, Sum, RowTimesRows, ThreeBits]
            .into_iter()
            .chain([0, 1, 2, 3].map(Without))
            .chain([4, 7].map(RowTimes))
            .chain([10, 31, 32, 50, 60, 64, 70, 73, 75, 77].map(RedTimes))
            .chain([10, 31, 32, 50, 60, 64, 70, 73, 75, 77].map(BlueTimes))
            .chain([997, 1009, 1024, 2048, 4096, 5003, 6007, 7001, 7477].map(Modulo))
    }
}

/// A search's marks.
pub struct Seen {
    key: Option<Key>,
    rows: usize,
    marks: [u64; 256],
    /// How many positions [`Seen::only_new`] has let through, with the first.
    pub count: usize,
}

impl Seen {
    /// A set in which only the start is marked.
    pub fn new(board: &Board, key: Option<Key>) -> Seen {
        let mut seen = Seen { key, rows: board.rows(), marks: [0; _], count: 0 };
        seen.only_new(Step::To((board.red(), board.blue())));
        seen
    }

    /// Marks where the step leads, and makes it a dead end if that was marked already.
    pub fn only_new(&mut self, step: Step) -> Step {
        let Step::To(marbles) = step else { return step };
        let is_new = self.mark_position(marbles);
        self.count += usize::from(is_new);
        if is_new { step } else { Step::DeadEnd }
    }

    fn mark_position(&mut self, (red, blue): Marbles) -> bool {
        let (rows, pair) = (self.rows, |red: usize, blue: usize| red * Cell::COUNT + blue);
        let by_rows = |factor: usize| {
            pair(red.row() * factor + red.column(), blue.row() * factor + blue.column())
        };
        let (r, b) = (red.index(), blue.index());
        let mut parts = [red.row(), red.column(), blue.row(), blue.column()];
        match self.key {
            None => self.mark(pair(r, b)),
            Some(Key::Red) => self.mark(r),
            Some(Key::Blue) => self.mark(b),
            Some(Key::EachApart) => self.mark(pair(r, 0)) | self.mark(b),
            Some(Key::Unordered) => self.mark(pair(r.min(b), r.max(b))),
            Some(Key::Sum) => self.mark(r + b),
            Some(Key::Without(part)) => {
                parts[part] = 0;
                self.mark(parts.into_iter().fold(0, |key, part| 10 * key + part))
            }
            Some(Key::RowTimes(factor)) => self.mark(by_rows(factor)),
            Some(Key::RowTimesRows) => self.mark(by_rows(rows)),
            Some(Key::RedTimes(factor)) => self.mark(r * factor + b),
            Some(Key::BlueTimes(factor)) => self.mark(b * factor + r),
            Some(Key::Modulo(size)) => self.mark(pair(r, b) % size),
            Some(Key::ThreeBits) => {
                self.mark(parts.into_iter().fold(0, |key, part| key << 3 | part))
            }
        }
    }

    /// Returns whether the mark is new.
    fn mark(&mut self, bit: usize) -> bool {
        let word = &mut self.marks[bit / 64];
        std::mem::replace(word, *word | 1 << (bit % 64)) >> (bit % 64) & 1 == 0
    }
}

/// These words complete the sentence "its visited set …".
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Key::Red => write!(f, "held only red's cell, and not blue's"),
            Key::Blue => write!(f, "held only blue's cell, and not red's"),
            Key::EachApart => write!(f, "held each marble's cells apart, and not the pair"),
            Key::Unordered => write!(f, "did not tell red from blue"),
            Key::Sum => write!(f, "held the sum of the two cells"),
            Key::Without(part) => write!(
                f,
                "left out {}'s {}",
                ["red", "blue"][part / 2],
                ["row", "column"][part % 2]
            ),
            Key::RowTimes(factor) => write!(f, "numbered cells as row * {factor} + column"),
            Key::RowTimesRows => {
                write!(f, "numbered cells by the number of rows, and not of columns")
            }
            Key::RedTimes(factor) => write!(f, "numbered positions as red * {factor} + blue"),
            Key::BlueTimes(factor) => write!(f, "numbered positions as blue * {factor} + red"),
            Key::Modulo(size) => write!(f, "took a position's number modulo {size}"),
            Key::ThreeBits => write!(f, "had only three bits for each row and column"),
        }
    }
}
