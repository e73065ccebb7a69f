//! What the checks share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use marble_escape::{Board, FileError, Input, Warning};

/// Checks a law on some boards, with its change at the board of that index.
pub type Law = fn(&[Board], usize, &mut Dice<'_>);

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

/// What reading a text gives.
#[derive(Debug)]
pub struct Outcome {
    /// `None` for a damaged board.
    pub boards: Vec<Option<Board>>,
    pub refusal: Option<FileError>,
    /// How many lines a warning says were skipped.
    pub notes: u64,
}

impl From<Input<'_>> for Outcome {
    fn from(input: Input<'_>) -> Outcome {
        let (mut boards, notes) = (Vec::new(), Arc::new(AtomicU64::new(0)));
        let noted = notes.clone();
        let input = input.on_warning(move |warning| {
            if let Warning::Notes { lines, .. } = warning {
                noted.store(lines, Relaxed);
            }
        });
        let refusal =
            input.boards().find_map(|board| board.map(|board| boards.push(board.ok())).err());
        Outcome { boards, refusal, notes: notes.load(Relaxed) }
    }
}

impl Outcome {
    pub fn of(text: &[u8]) -> Outcome {
        Input::reader(text).into()
    }

    /// Whether the program would exit with status 0.
    pub fn is_clean(&self) -> bool {
        self.refusal.is_none() && !self.boards.contains(&None)
    }
}

/// These boards, with one of them damaged.
pub fn all_but(boards: &[Board], damaged: Option<usize>) -> Vec<Option<Board>> {
    (0..boards.len()).map(|index| (Some(index) != damaged).then_some(boards[index])).collect()
}

/// The text after one accident: a few bytes are changed, dropped or put in, two lines are joined, or a
/// line is cut short. Some of every line is left, since nothing shows that a whole line is missing.
pub fn accident(text: &str, dice: &mut Dice<'_>) -> Vec<u8> {
    let mut text = text.as_bytes().to_vec();
    let signs = b"##..RBOx7 ,;\"'/\\[]{}:\t\n\0\xff";
    let at = 1 + dice.below(text.len() - 1);
    let end = at + text[at..].iter().position(|&byte| byte == b'\n').unwrap_or(text.len() - at);
    let new: Vec<_> = (0..1 + dice.below(2)).map(|_| dice.pick(signs)).collect();
    match dice.below(5) {
        0 => text[at] = new[0],
        1 => drop(text.drain(at..text.len().min(at + 1 + dice.below(4)))),
        2 => drop(text.splice(at..at, new)),
        3 => drop(text.drain(end..text.len().min(end + 1))),
        _ => drop(text.drain(at.max(3).min(end)..end)),
    }
    text
}
