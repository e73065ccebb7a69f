//! What every output is made from: a batch of boards as they were read, beside their answers.

use crate::engine::Answers;
use crate::puzzle::{Board, Tilt};
use crate::read::table::Field;
use crate::read::text::Found;

/// A batch of consecutive boards with their answers.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub(crate) found: &'a Found,
    pub(crate) answers: &'a Answers,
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

impl<'a> Entry<'a> {
    /// The board at this index of the batch that has these answers.
    #[inline]
    pub(crate) fn at(index: usize, board: &'a Board, answers: &'a Answers) -> Entry<'a> {
        Entry { board, fewest_tilts: answers.fewest_tilts(index), moves: answers.moves(index) }
    }
}

impl<'a> Solved<'a> {
    /// An item for each place, which is `None` for a damaged board.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = Option<Entry<'a>>> {
        self.found.in_order().map(move |board| board.ok().map(|index| self.entry(index)))
    }

    /// The same without the answers.
    pub fn boards(self) -> impl Iterator<Item = Option<Board>> {
        self.found.in_order().map(|board| Some(self.found.boards[board.ok()?]))
    }

    /// `index` counts the valid boards.
    #[inline]
    pub(crate) fn entry(self, index: usize) -> Entry<'a> {
        Entry::at(index, &self.found.boards[index], self.answers)
    }

    /// Adds the valid boards and their answers to those of earlier batches.
    pub fn append_to(self, boards: &mut Vec<Board>, answers: &mut Answers) {
        boards.extend_from_slice(&self.found.boards);
        answers.append(self.answers);
    }

    /// The number of places, which are the boards of the input, valid or damaged.
    pub fn places(self) -> usize {
        self.found.places()
    }

    /// For each place in turn, what a table holds in the columns that were asked for.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.found.fields.iter()
    }

    /// For each valid board the fewest tilts, or 0 if it has no solution.
    pub fn counts(self) -> &'a [u16] {
        self.answers.counts()
    }
}
