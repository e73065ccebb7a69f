//! The library's way to solve a whole file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{FileError, Pipeline, Solved, Source};
use crate::engine::Solver;
use crate::puzzle::Board;
use crate::text::ParseError;

/// A board of a file, and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// The board.
    pub board: Board,
    /// The fewest tilts that win, or `None` if no number within the limit does.
    pub fewest_tilts: Option<u16>,
}

impl Solver {
    /// Solves a whole file, mapped into memory and on all cores.
    ///
    /// The file is read as [`boards`](crate::boards) reads a text. `handle` runs on the calling
    /// thread and gets every board in order: its answer, or why it is damaged. Memory stays flat
    /// however large the file is.
    ///
    /// No other program may change the file meanwhile. On Unix, a mapped file that shrinks can
    /// end the process with `SIGBUS`; [`Solver::solve_reader`] has no such risk.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is no file of boards, or if `handle` returns an error.
    ///
    /// ```
    /// let mut solvable = 0;
    /// marble_escape::Solver::new().solve_file("boards/sample.txt", |answer| {
    ///     if answer.is_ok_and(|answer| answer.fewest_tilts.is_some()) {
    ///         solvable += 1;
    ///     }
    ///     Ok(())
    /// })?;
    /// assert_eq!(solvable, 3);
    /// # Ok::<(), marble_escape::FileError>(())
    /// ```
    pub fn solve_file(
        &self,
        path: impl AsRef<Path>,
        handle: impl FnMut(Result<Answer, ParseError>) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let source = File::open(path).and_then(|file| Source::file(file, true));
        self.solve_source(source.map_err(FileError::Read)?, handle)
    }

    /// [`Solver::solve_file`] for a stream, such as standard input. A complete board is answered
    /// as soon as the stream pauses.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve_file`].
    pub fn solve_reader(
        &self,
        reader: impl Read + Send + 'static,
        handle: impl FnMut(Result<Answer, ParseError>) -> io::Result<()>,
    ) -> Result<(), FileError> {
        self.solve_source(Source::halting(reader), handle)
    }

    pub(crate) fn solve_source(
        &self,
        source: Source,
        mut handle: impl FnMut(Result<Answer, ParseError>) -> io::Result<()>,
    ) -> Result<(), FileError> {
        Pipeline::new(self.clone()).run(source, gather, |piece| {
            let mut errors = piece.faults.iter().filter(|fault| fault.place.is_some());
            let mut next_error =
                || errors.next().expect("one for each damaged board").error.clone();
            let mut answers =
                piece.digest.drain(..).map(|answer| answer.ok_or_else(&mut next_error));
            answers.try_for_each(&mut handle).map_err(FileError::Handler)
        })?;
        Ok(())
    }
}

fn gather(solved: Solved<'_>, answers: &mut Vec<Option<Answer>>) {
    answers.extend(solved.entries().map(|entry| {
        entry.map(|entry| Answer { board: *entry.board, fewest_tilts: entry.fewest_tilts })
    }));
}
