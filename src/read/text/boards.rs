use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::cause::ParseErrorKind::{NoBoard, SeveralBoards};
use super::error::ParseError;
use super::exact::{Templates, standard_board};
use super::found::Found;
use super::line::is_utf16;
use super::reader::{Ending, Reader};
use crate::puzzle::Board;
use crate::simd::InstructionSet;

/// Reads the boards of a text, in the Baekjoon format or on one line each.
///
/// Spelling is forgiven as it is by the program, and notes between boards are skipped. A damaged
/// board is an error in its place, and reading goes on behind it. Binary data, or a line of more
/// than 64 KiB, is a last error.
///
/// ```
/// let text = "
///     Week 3
///     ######/#R.O#/#####
///     ######/#BRO#/#####";
///
/// let boards: Vec<_> = marble_escape::boards(text).collect();
///
/// assert_eq!(boards.len(), 2);
/// assert_eq!(boards[0].as_ref().unwrap_err().line(), 3);
/// assert_eq!(boards[1].as_ref().unwrap().to_string(), "#####/#BRO#/#####");
/// ```
pub fn boards<T: AsRef<[u8]> + ?Sized>(text: &T) -> Boards<'_> {
    let mut text = Cow::Borrowed(text.as_ref());
    if is_utf16(&text) {
        // The byte-order mark decides the encoding.
        text = Cow::Owned(encoding_rs::UTF_8.decode(&text).0.into_owned().into_bytes());
    }
    let (reader, ready) = Default::default();
    let templates = Templates::new(InstructionSet::chosen(), false);
    Boards { text, bytes_read: 0, reader, templates, ready }
}

/// The iterator that [`boards`] returns.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Boards<'a> {
    text: Cow<'a, [u8]>,
    bytes_read: usize,
    reader: Reader,
    templates: Templates,
    ready: VecDeque<Result<Board, ParseError>>,
}

impl Iterator for Boards<'_> {
    type Item = Result<Board, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.bytes_read < self.text.len() {
            let (mut rest, mut found) = (&self.text[self.bytes_read..], Found::default());
            let templates = Some(&mut self.templates);
            let refusal = self.reader.read(&mut rest, &mut found, 256, templates).err();
            if rest.is_empty() || refusal.is_some() {
                rest = &[];
                self.reader.end_chunk(Ending::End, &mut found);
            }
            self.bytes_read = self.text.len() - rest.len();
            self.ready.extend(found.outcomes().chain(refusal.map(Err)));
        }
        self.ready.pop_front()
    }
}

impl FusedIterator for Boards<'_> {}

impl fmt::Debug for Boards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("bytes_read", &self.bytes_read).finish_non_exhaustive()
    }
}

/// The text must hold exactly one board.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        only_board(text.as_bytes(), InstructionSet::chosen())
    }
}

#[inline(always)]
pub fn only_board(text: &[u8], instructions: InstructionSet) -> Result<Board, ParseError> {
    standard_board(text.trim_ascii(), instructions).map_or_else(|| only_board_by_grammar(text), Ok)
}

pub(crate) fn only_board_by_grammar(mut text: &[u8]) -> Result<Board, ParseError> {
    let (mut reader, mut found) = (Reader::new(false), Found::default());
    reader.read(&mut text, &mut found, 2, None)?;
    reader.end_chunk(Ending::End, &mut found);
    let error = |cause| Err(ParseError::new(cause, 1, [], 0));
    let mut boards = found.outcomes();
    match (boards.next(), boards.next()) {
        (None, _) => error(NoBoard.because("there is no board")),
        (Some(Ok(_)), Some(_)) => error(SeveralBoards.because("there is more than one board")),
        (Some(first), _) => first,
    }
}
