//! What the library's callers read boards from.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::chunker::Reading;
use super::summary::Summary;
use crate::input::{self, FileError, MayMap, Source};
use crate::text::Columns;

/// A file, a folder or a reader with any number of boards. Nothing is opened until it is read.
///
/// It may hold boards in any spelling, or a table of them (CSV or JSON Lines), and with the feature
/// `compression` be packed by gzip or zstd. A folder stands for the files below it in natural
/// order, less those that are hidden, end in `.out` or `.ans`, or hold no board.
///
/// ```
/// use marble_escape::{Input, Solver};
///
/// let table = "id,puzzle\n1,#####/#ROB#/#####\n2,#####/#ORB#/#####\n";
/// let mut answers = Vec::new();
/// Solver::new().fewest_tilts_in(Input::reader(table.as_bytes()).with_column("puzzle"), |answer| {
///     answers.push(answer?.fewest_tilts);
///     Ok::<(), Box<dyn std::error::Error>>(())
/// })?;
/// assert_eq!(answers, [Some(1), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Input<'a> {
    origin: Origin<'a>,
    column: Option<String>,
}

enum Origin<'a> {
    Path(PathBuf, Option<MayMap>),
    Reader(Box<dyn FnOnce() -> std::io::Result<Source<'a>> + Send + 'a>),
}

/// One of an input's sources, and its path if it was found in a folder.
pub(super) struct Opened<'a> {
    pub source: Source<'a>,
    pub reading: Reading,
    pub member: Option<PathBuf>,
}

/// An input's sources, opened one after the other.
pub(super) struct Sources<'a> {
    rest: Box<dyn Iterator<Item = Result<Opened<'a>, FileError>> + Send + 'a>,
    lacks_boards: bool,
}

impl Input<'static> {
    /// A file or a folder.
    ///
    /// ```
    /// assert_eq!(marble_escape::Input::path("boards/sample.txt").boards().count(), 4);
    /// ```
    pub fn path(path: impl AsRef<Path>) -> Input<'static> {
        Input { origin: Origin::Path(path.as_ref().to_owned(), None), column: None }
    }

    /// [`Input::path`], with files of plain text mapped into memory, which is somewhat faster.
    ///
    /// # Safety
    ///
    /// No program may change those files while they are read. That is undefined behaviour, and on
    /// Unix a file that shrinks ends the process with `SIGBUS`.
    ///
    /// ```
    /// // SAFETY: nothing writes to the sample.
    /// let input = unsafe { marble_escape::Input::mapped("boards/sample.txt") };
    /// assert_eq!(input.boards().count(), 4);
    /// ```
    #[allow(unsafe_code)]
    pub unsafe fn mapped(path: impl AsRef<Path>) -> Input<'static> {
        // SAFETY: the caller gives the same promise.
        let may_map = unsafe { MayMap::promise() };
        Input { origin: Origin::Path(path.as_ref().to_owned(), Some(may_map)), column: None }
    }

    /// A reader that may pause, such as standard input or a socket. A complete board is handed over
    /// as soon as it does. A thread reads it, and ends with the first read after the run has.
    ///
    /// ```no_run
    /// for board in marble_escape::Input::live(std::io::stdin()).boards() {
    ///     println!("{}", board??);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn live(reader: impl Read + Send + 'static) -> Input<'static> {
        Input { origin: Origin::Reader(Box::new(|| Source::live(reader, false))), column: None }
    }
}

impl<'a> Input<'a> {
    /// Any reader, also a borrowed one such as `&mut file` or `&[u8]`. It is read a few hundred
    /// kilobytes at a time, and needs no buffer.
    ///
    /// ```
    /// let text = "#####/#ROB#/#####\n#####/#ORB#/#####";
    /// assert_eq!(marble_escape::Input::reader(text.as_bytes()).boards().count(), 2);
    /// ```
    pub fn reader(reader: impl Read + Send + 'a) -> Input<'a> {
        Input { origin: Origin::Reader(Box::new(|| Source::ready(reader, false))), column: None }
    }

    /// Takes the boards from this column of a table, and not from `board`.
    ///
    /// ```
    /// let table = "id,puzzle\n1,#####/#ROB#/#####\n2,\n";
    /// assert_eq!(marble_escape::Input::reader(table.as_bytes()).with_column("puzzle").boards().count(), 2);
    /// ```
    pub fn with_column(self, name: impl Into<String>) -> Input<'a> {
        Input { column: Some(name.into()), ..self }
    }

    pub(super) fn sources(self) -> Sources<'a> {
        let columns = Columns { board: self.column, ..Columns::default() };
        let opened = move |source: std::io::Result<Source<'a>>, member: Option<PathBuf>| {
            let reading =
                Reading { strict: false, columns: columns.clone(), is_in_folder: member.is_some() };
            let source =
                source.map_err(|error| FileError::Read(error).in_file(member.as_deref()))?;
            Ok(Opened { source, reading, member })
        };
        let (path, may_map) = match self.origin {
            Origin::Path(path, may_map) => (path, may_map),
            Origin::Reader(open) => {
                return Sources {
                    rest: Box::new(std::iter::once_with(move || opened(open(), None))),
                    lacks_boards: false,
                };
            }
        };
        let rest: Box<dyn Iterator<Item = _> + Send> = match input::members(&path) {
            Ok(members) => Box::new(members.into_iter().map(move |member| {
                let source =
                    File::open(&member.path).and_then(|file| Source::file(file, may_map, false));
                opened(source, member.is_in_folder.then_some(member.path))
            })),
            Err(error) => Box::new(std::iter::once(Err(FileError::Read(error)))),
        };
        Sources { rest, lacks_boards: path.is_dir() }
    }
}

impl<'a> Sources<'a> {
    /// The next source, given what the last one held. `None` at the end.
    pub fn next(&mut self, last: Option<&Summary>) -> Result<Option<Opened<'a>>, FileError> {
        match last {
            Some(summary) if summary.boards > 0 => self.lacks_boards = false,
            Some(summary) if summary.is_refused() => return Err(FileError::NoBoard),
            _ => {}
        }
        match self.rest.next() {
            None if self.lacks_boards => Err(FileError::NoBoard),
            next => next.transpose(),
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = if let Origin::Path(path, _) = &self.origin { Some(path) } else { None };
        f.debug_struct("Input")
            .field("path", &path)
            .field("column", &self.column)
            .finish_non_exhaustive()
    }
}
