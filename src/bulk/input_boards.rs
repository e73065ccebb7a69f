//! An input's boards, read on the calling thread and not solved.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::path::PathBuf;

use super::chunker::Chunker;
use super::input::Input;
use super::report::Report;
use super::sources::Sources;
use super::summary::Summary;
use crate::input::{FileError, Stored, Window};
use crate::puzzle::Board;
use crate::simd::InstructionSet;
use crate::text::{Found, ParseError};

const CHUNK_BYTES: usize = 64 << 10;

impl<'a> Input<'a> {
    /// Reads the boards on this thread, and solves nothing. A damaged board is an inner error in
    /// its place, and an outer error is the last item.
    ///
    /// ```
    /// use marble_escape::Input;
    ///
    /// let text = "#####/#ROB#/#####\n#####/#R.B#/#####\n";
    /// let boards: Vec<_> = Input::reader(text.as_bytes()).boards().collect::<Result<_, _>>()?;
    /// assert!(boards[0].is_ok() && boards[1].is_err());
    /// # Ok::<(), marble_escape::FileError>(())
    /// ```
    pub fn boards(self) -> InputBoards<'a> {
        InputBoards { sources: Some(Sources::new(self)), current: None, ready: VecDeque::new() }
    }
}

/// The iterator that [`Input::boards`] returns.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct InputBoards<'a> {
    /// `None` once it has ended.
    sources: Option<Sources<'a>>,
    current: Option<Box<Current<'a>>>,
    ready: VecDeque<Result<Board, ParseError>>,
}

struct Current<'a> {
    chunker: Chunker<'a>,
    stored: Stored,
    member: Option<PathBuf>,
    window: Window,
    report: Report,
    total: Summary,
}

impl InputBoards<'_> {
    /// Returns whether there may be more.
    fn read_chunk(&mut self) -> Result<bool, FileError> {
        let Some(sources) = &mut self.sources else { return Ok(false) };
        if let Some(Current { chunker, stored, member, window, report, total }) =
            self.current.as_deref_mut()
        {
            let in_file = |error: FileError| error.in_file(member.as_deref());
            report.close(total).map_err(in_file)?;
            if let Some(chunk) = chunker.next(window) {
                let mut boards = Vec::new();
                report.read(chunk, window, &mut Found::default(), usize::MAX, |found| {
                    boards.extend(found.in_order().map(|board| Some(found.boards[board.ok()?])));
                });
                report.append_to(total, stored).map_err(in_file)?;
                sources.take_in(report, member.as_deref());
                let boards = report.with_errors(boards.into_iter());
                self.ready.extend(
                    boards.map(|board| board.map_err(|error| error.in_file(member.as_deref()))),
                );
                return Ok(true);
            }
            sources.finish(total, member.as_deref())?;
        }
        let Some(next) = sources.next()? else { return Ok(false) };
        let member = next.member();
        let (source, reading) =
            sources.open(next).map_err(|error| error.in_file(member.as_deref()))?;
        let (stored, total) = (source.stored().clone(), Summary::before(&reading));
        let chunker = Chunker::new(source, CHUNK_BYTES, reading, InstructionSet::chosen());
        let (window, report) = Default::default();
        self.current = Some(Box::new(Current { chunker, stored, member, window, report, total }));
        Ok(true)
    }
}

impl Iterator for InputBoards<'_> {
    type Item = Result<Result<Board, ParseError>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let outcome = self.read_chunk();
            if !matches!(outcome, Ok(true)) {
                (self.sources, self.current) = (None, None);
                return outcome.err().map(Err);
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl FusedIterator for InputBoards<'_> {}

impl fmt::Debug for InputBoards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InputBoards").finish_non_exhaustive()
    }
}
