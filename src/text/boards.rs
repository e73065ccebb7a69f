use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::error::{Cause, ParseError};
use super::fast::{self, WINDOW_BYTES};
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
///     3 5
///     ######
///     ##RBO#
///     ######
///     ######/#R.O#/#####
///     ######/#BRO#/#####";
///
/// let boards: Vec<_> = marble_escape::boards(text).collect();
///
/// assert_eq!(boards.len(), 3);
/// assert_eq!(boards[1].as_ref().unwrap_err().line(), 7);
/// assert_eq!(boards[2].as_ref().unwrap().to_string(), "#####/#BRO#/#####");
/// ```
pub fn boards<T: AsRef<[u8]> + ?Sized>(text: &T) -> Boards<'_> {
    let mut text = Cow::Borrowed(text.as_ref());
    if is_utf16(&text) {
        // The byte-order mark decides the encoding.
        text = Cow::Owned(encoding_rs::UTF_8.decode(&text).0.into_owned().into_bytes());
    }
    Boards {
        text,
        bytes_read: 0,
        reader: Reader::new(Some(InstructionSet::chosen()), false),
        found: Found::default(),
        ready: VecDeque::new(),
    }
}

/// The iterator that [`boards`] returns.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Boards<'a> {
    text: Cow<'a, [u8]>,
    bytes_read: usize,
    reader: Reader,
    found: Found,
    ready: VecDeque<Result<Board, ParseError>>,
}

impl Boards<'_> {
    fn read_some(&mut self) {
        let mut rest = &self.text[self.bytes_read..];
        self.found.clear();
        let refusal = self.reader.read(&mut rest, &mut self.found, 256).err();
        if rest.is_empty() || refusal.is_some() {
            rest = &[];
            self.reader.end_chunk(Ending::End, &mut self.found);
        }
        self.bytes_read = self.text.len() - rest.len();
        let boards = self.found.in_order().map(|board| match board {
            Ok(index) => Ok(self.found.boards[index]),
            Err(error) => Err(error.clone()),
        });
        self.ready.extend(boards.chain(refusal.map(Err)));
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Board, ParseError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.bytes_read < self.text.len() {
            self.read_some();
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

#[inline]
pub(super) fn only_board(text: &[u8], instructions: InstructionSet) -> Result<Board, ParseError> {
    if let Some(board) = fast::one_line_board(text.trim_ascii(), instructions) {
        return Ok(board);
    }
    // Rows on lines of their own, as an array of JSON gives them.
    if text.len() < WINDOW_BYTES && text.starts_with(b"#") && !text.contains(&b'/') {
        let slashed: Vec<_> =
            text.trim_ascii().iter().map(|&byte| if byte == b'\n' { b'/' } else { byte }).collect();
        if let Some(board) = fast::one_line_board(&slashed, instructions) {
            return Ok(board);
        }
    }
    // The fast readers leave the end of a text alone.
    let padded = [text, b"\n", &[b' '; WINDOW_BYTES]].concat();
    let (mut rest, mut reader, mut found) =
        (&padded[..], Reader::new(Some(instructions), false), Found::default());
    reader.read(&mut rest, &mut found, 2)?;
    reader.end_chunk(Ending::End, &mut found);
    let error = |cause| Err(ParseError::new(cause, 1, b"", 0));
    let mut boards = found.in_order();
    match (boards.next(), boards.next()) {
        (None, _) => error(Cause::NoBoard),
        (Some(Err(error)), _) => Err(error.clone()),
        (Some(Ok(index)), None) => Ok(found.boards[index]),
        (Some(Ok(_)), Some(_)) => error(Cause::SeveralBoards),
    }
}
