use crate::engine::Answers;
use crate::puzzle::{Board, Tilt};
use crate::text::Found;

/// A batch of consecutive boards with their answers.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub(super) found: &'a Found,
    pub(super) answers: &'a Answers,
}

/// A valid board with its answer.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The board.
    pub board: &'a Board,
    /// `None` if it has no solution within the limit.
    pub fewest_tilts: Option<u16>,
    /// Empty if it has none, or if moves were not asked for.
    pub moves: &'a [Tilt],
}

impl<'a> Solved<'a> {
    /// Every board in its place, with `None` for a damaged one.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = Option<Entry<'a>>> {
        self.found.in_order().map(move |board| board.ok().map(|index| self.entry(index)))
    }

    /// `index` counts the valid boards.
    #[inline]
    pub(super) fn entry(self, index: usize) -> Entry<'a> {
        let (fewest_tilts, moves) = (self.answers.fewest_tilts(index), self.answers.moves(index));
        Entry { board: &self.found.boards[index], fewest_tilts, moves }
    }

    /// The number of boards, valid or damaged.
    pub fn places(self) -> usize {
        self.found.boards.len()
            + self.found.faults.iter().filter(|fault| fault.place.is_some()).count()
    }

    /// For each valid board the fewest tilts, or 0 if it has no solution.
    pub fn counts(self) -> &'a [u16] {
        self.answers.counts()
    }
}
