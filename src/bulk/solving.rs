//! The library's way to solve a whole file.

use std::io::Read;
use std::path::Path;

use super::ledger::Event;
use super::pipeline::Pipeline;
use crate::engine::{Solution, Solver};
use crate::puzzle::Board;
use crate::read::text::ParseError;
use crate::read::{FileError, Input};
use crate::write::{Entry, Solved};

/// A board of a file, and its answer.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// The board.
    pub board: Board,
    /// The fewest tilts that win, or `None` if no number within the limit does.
    pub fewest_tilts: Option<u16>,
}

impl Solver {
    /// Solves all boards of an input, on the solver's [threads](Solver::with_threads).
    ///
    /// `handle` runs on the calling thread and gets every board in order: its answer, or why it is
    /// damaged. Memory stays flat however large the input is.
    ///
    /// # Errors
    ///
    /// A [`FileError`] if the input cannot be read or is none of boards, or else the first error
    /// that `handle` returns, which ends the run.
    pub fn fewest_tilts_in<E: From<FileError>>(
        &self,
        input: Input<'_>,
        handle: impl FnMut(Result<Answer, ParseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let answer =
            |entry: Entry<'_>| Answer { board: *entry.board, fewest_tilts: entry.fewest_tilts };
        self.answer_all(input, false, answer, handle)
    }

    /// [`Solver::fewest_tilts_in`] with moves: `handle` gets each board and its solution, if it has
    /// one within the limit.
    ///
    /// # Errors
    ///
    /// As for [`Solver::fewest_tilts_in`].
    ///
    /// ```
    /// use marble_escape::{Input, Solver};
    ///
    /// let text = "
    ///     ########
    ///     ##R...B#
    ///     #####O##
    ///     ########";
    /// let mut moves = Vec::new();
    /// Solver::new().with_threads(2).solve_in(Input::reader(text.as_bytes()), |solved| {
    ///     let (_board, solution) = solved?;
    ///     moves.extend(solution.map(|solution| solution.to_string()));
    ///     Ok::<(), Box<dyn std::error::Error>>(())
    /// })?;
    /// assert_eq!(moves, ["RD"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_in<E: From<FileError>>(
        &self,
        input: Input<'_>,
        handle: impl FnMut(Result<(Board, Option<Solution>), ParseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.answer_all(
            input,
            true,
            |entry| (*entry.board, Solution::new(entry.board, entry.moves)),
            handle,
        )
    }

    /// [`Solver::fewest_tilts_in`] for [`Input::path`].
    ///
    /// # Errors
    ///
    /// As for that.
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// let mut output = Vec::new();
    /// marble_escape::Solver::new().solve_file("boards/sample.txt", |answer| match answer {
    ///     Ok(answer) => write!(output, "{:?} ", answer.fewest_tilts),
    ///     Err(damage) => write!(output, "{damage} "),
    /// })?;
    /// assert_eq!(output, b"Some(2) None Some(8) Some(10) ");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn solve_file<E: From<FileError>>(
        &self,
        path: impl AsRef<Path>,
        handle: impl FnMut(Result<Answer, ParseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.fewest_tilts_in(Input::path(path), handle)
    }

    /// [`Solver::fewest_tilts_in`] for [`Input::live`]. For a borrowed reader, use [`Input::reader`].
    ///
    /// # Errors
    ///
    /// As for [`Solver::fewest_tilts_in`].
    pub fn solve_reader<E: From<FileError>>(
        &self,
        reader: impl Read + Send + 'static,
        handle: impl FnMut(Result<Answer, ParseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.fewest_tilts_in(Input::live(reader), handle)
    }

    fn answer_all<T: Send, E: From<FileError>>(
        &self,
        input: Input<'_>,
        moves: bool,
        convert: impl Fn(Entry<'_>) -> T + Sync,
        mut handle: impl FnMut(Result<T, ParseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let gather = |_: Option<&Path>, solved: Solved<'_>, all: &mut Vec<_>| {
            all.extend(solved.entries().map(|entry| entry.map(&convert)))
        };
        Pipeline { moves, ..Pipeline::new(self.clone()) }.solve(input, gather, |path, event| {
            let Event::Chunk(chunk) = event else { return Ok(()) };
            let mut results = chunk.report.with_errors(chunk.digest.drain(..));
            results.try_for_each(|result| handle(result.map_err(|error| error.in_file(path))))
        })
    }
}
