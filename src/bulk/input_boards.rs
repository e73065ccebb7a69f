//! An input's boards, read on the calling thread and not solved.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::num::NonZeroUsize;

use super::ledger::{Event, Ledger};
use super::report::Report;
use super::sharing::Sharing;
use super::sources::{Desk, Sources};
use crate::puzzle::Board;
use crate::read::text::ParseError;
use crate::read::{FileError, Input};
use crate::simd::InstructionSet;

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
        InputBoards { unopened: Some(self), open: None, ready: VecDeque::new() }
    }
}

/// The iterator that [`Input::boards`] returns.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct InputBoards<'a> {
    unopened: Option<Input<'a>>,
    /// `None` before the input is opened, and again once it has ended.
    open: Option<Box<(Sources<'a>, Ledger<'a>, Desk)>>,
    ready: VecDeque<Result<Result<Board, ParseError>, FileError>>,
}

impl InputBoards<'_> {
    /// Returns whether there may be more.
    fn read_chunk(&mut self) -> Result<bool, FileError> {
        if let Some(Input { origin, reading, on_warning }) = self.unopened.take() {
            let (instructions, chunk_bytes) =
                (InstructionSet::chosen(), NonZeroUsize::new(CHUNK_BYTES));
            let sharing = Sharing {
                most_threads: NonZeroUsize::MIN,
                keeps_all_faults: true,
                chunk_bytes,
                instructions,
            };
            let desk = Desk::new(instructions, reading.strict);
            let sources = Sources::new(origin, reading, sharing)?;
            let ledger = Ledger::new(on_warning, sources.is_folder());
            self.open = Some(Box::new((sources, ledger, desk)));
        }
        let Some((sources, ledger, desk)) = self.open.as_deref_mut() else { return Ok(false) };
        let Some(task) = sources.next(desk) else { return ledger.close().map(|()| false) };
        let (mut report, mut boards) = (Report::default(), Vec::new());
        report.read(task, desk, usize::MAX, |found| {
            boards.extend(found.in_order().map(|board| Some(found.boards[board.ok()?])));
        });
        ledger.enter(&mut report, &mut boards, |path, event| {
            if let Event::Chunk(chunk) = event {
                let boards = chunk.report.with_errors(chunk.digest.drain(..));
                self.ready
                    .extend(boards.map(|board| Ok(board.map_err(|error| error.in_file(path)))));
            }
            Ok::<(), FileError>(())
        })?;
        Ok(true)
    }
}

impl Iterator for InputBoards<'_> {
    type Item = Result<Result<Board, ParseError>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && (self.unopened.is_some() || self.open.is_some()) {
            let outcome = self.read_chunk();
            if !matches!(outcome, Ok(true)) {
                self.open = None;
                self.ready.extend(outcome.err().map(Err));
            }
        }
        self.ready.pop_front()
    }
}

impl FusedIterator for InputBoards<'_> {}

impl fmt::Debug for InputBoards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InputBoards").finish_non_exhaustive()
    }
}
