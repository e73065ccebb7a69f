//! The library's way to solve a whole file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{FileError, Pipeline, Solved, Source, Summary};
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
    /// No other program may change the file meanwhile. As with any mapping, that is undefined
    /// behaviour, and on Unix a file that shrinks ends the process with `SIGBUS`.
    /// [`Solver::solve_reader`] has no such risk.
    ///
    /// # Errors
    ///
    /// A [`FileError`] if the file cannot be read or is no file of boards, or else the first error
    /// that `handle` returns, which ends the run.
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
        let source = File::open(path).and_then(|file| Source::file(file, true));
        self.solve_source(source.map_err(FileError::Read)?, handle).map(drop)
    }

    /// [`Solver::solve_file`] for a stream, such as standard input. A complete board is answered
    /// as soon as the stream pauses.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve_file`].
    pub fn solve_reader<E: From<FileError>>(
        &self,
        reader: impl Read + Send + 'static,
        handle: impl FnMut(Result<Answer, ParseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.solve_source(Source::halting(reader), handle).map(drop)
    }

    pub(crate) fn solve_source<E: From<FileError>>(
        &self,
        source: Source,
        mut handle: impl FnMut(Result<Answer, ParseError>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        Pipeline::new(self.clone()).run(source, gather, |piece| {
            let mut errors = piece.damage().cloned();
            let mut next_error = || errors.next().expect("one for each damaged board");
            piece.digest.drain(..).try_for_each(|answer| handle(answer.ok_or_else(&mut next_error)))
        })
    }
}

fn gather(solved: Solved<'_>, answers: &mut Vec<Option<Answer>>) {
    answers.extend(solved.entries().map(|entry| {
        entry.map(|entry| Answer { board: *entry.board, fewest_tilts: entry.fewest_tilts })
    }));
}
