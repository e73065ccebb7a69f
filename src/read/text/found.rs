//! What a reader fills in: a batch of valid boards, with the damaged ones noted between them.

use super::error::{ParseError, Parsed};
use crate::puzzle::Board;
use crate::read::table::Fields;

/// How many boards are read and solved at a time, so that they stay in the cache.
pub const BATCH: usize = 1024;

/// What a reader has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// The valid boards.
    pub boards: Vec<Board>,
    /// What deserves a message, in the order of the text.
    pub faults: Vec<Fault>,
    /// What the text holds besides boards.
    pub remarks: Remarks,
    /// What a table's records hold besides boards, as far as that was asked for.
    pub(crate) fields: Fields,
}

/// Something that deserves a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// How many of [`Found::boards`] come before it.
    pub boards_before: usize,
    /// Whether it is a damaged board, and so gets an answer.
    pub is_board: bool,
    /// The message.
    pub error: ParseError,
}

/// What a text holds besides boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    /// How many lines were notes.
    pub notes: u64,
    /// The line of the first.
    pub first_note: Option<u64>,
    /// The number of boards that the first line promises.
    pub count: Option<usize>,
}

impl Found {
    /// The number of *places*, which are the boards that get an answer, valid or damaged.
    pub fn places(&self) -> usize {
        self.boards.len() + self.faults.iter().filter(|fault| fault.is_board).count()
    }

    /// The number of boards and faults.
    pub fn size(&self) -> usize {
        self.boards.len() + self.faults.len()
    }

    /// Each board in order: the index of a valid one, or why it is damaged.
    pub fn in_order(&self) -> impl Iterator<Item = Result<usize, &ParseError>> {
        let mut damaged = self.faults.iter().filter(|fault| fault.is_board).peekable();
        let mut valid = 0..self.boards.len();
        std::iter::from_fn(move || match damaged.next_if(|it| it.boards_before == valid.start) {
            Some(fault) => Some(Err(&fault.error)),
            None => valid.next().map(Ok),
        })
    }

    /// Like [`Found::in_order`], but it yields the boards and errors themselves.
    pub fn outcomes(&self) -> impl Iterator<Item = Parsed> {
        self.in_order().map(|board| board.map(|index| self.boards[index]).map_err(Clone::clone))
    }

    /// Forgets the boards and faults, and keeps the remarks.
    pub fn clear(&mut self) {
        self.boards.clear();
        self.faults.clear();
        self.fields = Fields::default();
    }

    pub(crate) fn add(&mut self, board: Parsed) {
        match board {
            Ok(board) => self.boards.push(board),
            Err(error) => {
                self.faults.push(Fault { boards_before: self.boards.len(), is_board: true, error });
            }
        }
    }

    pub(crate) fn complain(&mut self, error: ParseError) {
        self.faults.push(Fault { boards_before: self.boards.len(), is_board: false, error });
    }
}

impl Remarks {
    pub(crate) fn add_notes(&mut self, first_line: u64, lines: u64) {
        self.notes += lines;
        self.first_note = Some(self.first_note.map_or(first_line, |first| first.min(first_line)));
    }
}
