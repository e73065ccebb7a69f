//! What the checks share.

use marble_escape::{Board, FileError, Input};

/// Gives a number below the one that it is given.
pub struct Dice<'a>(pub &'a mut dyn FnMut(usize) -> usize);

impl Dice<'_> {
    pub fn below(&mut self, sides: usize) -> usize {
        (self.0)(sides)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

pub fn rows_of(board: &Board) -> Vec<String> {
    board.to_string().split('/').map(str::to_owned).collect()
}

/// The board in each place, or `None` for a damaged one; and what ended the reading early.
pub fn places(text: &[u8]) -> (Vec<Option<Board>>, Option<FileError>) {
    let (mut places, mut refusal) = (Vec::new(), None);
    for place in Input::reader(text).boards() {
        match place {
            Ok(board) => places.push(board.ok()),
            Err(error) => refusal = Some(error),
        }
    }
    (places, refusal)
}

/// The places of these boards, with one of them damaged.
pub fn all_but(boards: &[Board], damaged: Option<usize>) -> Vec<Option<Board>> {
    (0..boards.len()).map(|place| (Some(place) != damaged).then_some(boards[place])).collect()
}
