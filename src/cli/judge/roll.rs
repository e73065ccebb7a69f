//! One tilt under the true rules, with all that a mistake might depend on.

use crate::engine::bfs::{self, Marbles};
use crate::puzzle::{Axis, Board, Cell, Tilt};

#[derive(Clone, Copy)]
pub struct Roll {
    pub tilt: Tilt,
    /// Which tilt of the game it is, from 1.
    pub number: u16,
    pub from: Marbles,
    /// Where each marble would stop if it were alone, and where they do.
    pub alone: Marbles,
    pub to: Marbles,
    hole: Cell,
}

/// The tilt's index in [`Tilt::ALL`].
pub const fn rank(tilt: Tilt) -> usize {
    match tilt {
        Tilt::Down => 0,
        Tilt::Left => 1,
        Tilt::Right => 2,
        Tilt::Up => 3,
    }
}

/// A board, and the slides on it that have been asked for.
pub struct Roller<'a> {
    pub board: &'a Board,
    slides: [[Option<Cell>; Cell::COUNT]; 4],
}

impl<'a> Roller<'a> {
    pub fn new(board: &'a Board) -> Roller<'a> {
        Roller { board, slides: [[None; _]; _] }
    }

    #[inline]
    pub fn roll(&mut self, number: u16, from: Marbles, tilt: Tilt) -> Roll {
        let (board, slides) = (self.board, &mut self.slides[rank(tilt)]);
        let mut slide =
            |cell: Cell| *slides[cell.index()].get_or_insert_with(|| board.slide(cell, tilt));
        let alone = (slide(from.0), slide(from.1));
        // Mistaken rules may have put both marbles on one cell.
        let to = if from.0 == from.1 { alone } else { bfs::kept_apart(board, from, alone, tilt) };
        Roll { tilt, number, from, alone, to, hole: board.hole() }
    }
}

impl Roll {
    /// Whether one marble stops the other.
    pub fn marbles_meet(&self) -> bool {
        self.alone != self.to
    }

    /// Whether the marbles roll along the same row or column.
    pub fn is_in_one_line(&self) -> bool {
        self.ahead(self.from.0, self.from.1).is_some()
    }

    /// Whether the hole lies between the marbles, and the one behind rolls into it.
    pub fn hole_parts_marbles(&self) -> bool {
        self.is_in_one_line() && self.drops() == (!self.red_is_ahead(), self.red_is_ahead())
    }

    pub fn red_is_ahead(&self) -> bool {
        self.from.0.is_ahead_of(self.from.1, self.tilt)
    }

    /// Where the marble starts that is behind, if both are in one line.
    pub fn behind(&self) -> Cell {
        if self.red_is_ahead() { self.from.1 } else { self.from.0 }
    }

    /// Whether red drops, and whether blue does.
    pub fn drops(&self) -> (bool, bool) {
        (self.to.0 == self.hole, self.to.1 == self.hole)
    }

    /// How many cells red rolls, and blue.
    pub fn lengths(&self) -> (usize, usize) {
        (self.from.0.distance(self.to.0), self.from.1.distance(self.to.1))
    }

    /// How far `cell` lies ahead of `origin`, if both are in one line of this tilt.
    #[inline]
    pub fn ahead(&self, origin: Cell, cell: Cell) -> Option<isize> {
        let (down, right) = offset(origin, cell);
        let (along, across) =
            if self.tilt.axis() == Axis::Vertical { (down, right) } else { (right, down) };
        (across == 0).then_some(along * isize::from(self.tilt.step().signum()))
    }
}

/// How many rows further down `cell` is, and how many columns further right.
#[inline]
pub fn offset(origin: Cell, cell: Cell) -> (isize, isize) {
    (cell.row() as isize - origin.row() as isize, cell.column() as isize - origin.column() as isize)
}
