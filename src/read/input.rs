//! What boards are read from: the one way in, for the library's callers and for the program.

use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::source::{Bytes, Decoding, ListedFile, MayMap};
use super::table::Columns;
use super::{InputFormat, Warning};
use crate::puzzle::ParseValueError;

/// A file, a folder or a reader with any number of boards. Nothing is opened until it is read.
///
/// It may hold boards in any spelling, a table of them (CSV, TSV or JSON) or packed boards, and with
/// the feature `compression` be compressed by gzip or zstd. A folder stands for the files below
/// it in natural order, less those that are hidden, end in `.out`, `.ans` or `.partial`, or hold no
/// board.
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
    pub(crate) origin: Origin<'a>,
    pub(crate) reading: Reading,
    pub(crate) on_warning: Option<OnWarning<'a>>,
}

pub type OnWarning<'a> = Box<dyn FnMut(Warning) + Send + 'a>;

/// Where the bytes of an [`Input`] come from.
pub enum Origin<'a> {
    /// A file or a folder.
    Path(PathBuf),
    /// The same, already listed.
    Files(Vec<ListedFile>),
    /// A reader that never pauses.
    Reader(Bytes<'a>),
    /// A reader that may pause, such as a pipe.
    Live(Bytes<'static>),
    /// The standard input of this process.
    StandardInput,
}

/// How an [`Input`] is to be read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Whether to object to every forgiven spelling, and to tables.
    pub strict: bool,
    /// `None` to choose it from the first lines.
    pub format: Option<InputFormat>,
    /// `None` for UTF-8, or UTF-16 with a byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// Which boards are wanted, counted from 0, if not all are. `u64::MAX` stands for no end.
    pub range: Option<Range<u64>>,
    /// For tests: the format is chosen from only so many bytes. A table is not cut into chunks
    /// before that, which otherwise takes a thousand records.
    pub head_bytes: Option<usize>,
    /// What is wanted of a table.
    pub columns: Columns,
    /// With it, files of plain text are mapped.
    pub may_map: Option<MayMap>,
    /// Whether a live source pauses as soon as it has nothing more.
    pub answers_at_once: bool,
    /// Whether the source was found in a folder, and so may hold no board.
    pub is_in_folder: bool,
}

impl Reading {
    /// How its bytes become text.
    pub fn decoding(&self) -> Decoding {
        match self.encoding {
            Some(encoding) => Decoding::As(encoding),
            None if self.strict => Decoding::Never,
            None => Decoding::ByMark,
        }
    }

    /// An input that is read from `origin` with these settings.
    pub fn of(self, origin: Origin<'_>) -> Input<'_> {
        Input { origin, reading: self, on_warning: None }
    }
}

impl Input<'static> {
    /// A file or a folder.
    pub fn path(path: impl AsRef<Path>) -> Input<'static> {
        Reading::default().of(Origin::Path(path.as_ref().to_owned()))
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
        let may_map = Some(unsafe { MayMap::promise() });
        Reading { may_map, ..Reading::default() }.of(Origin::Path(path.as_ref().to_owned()))
    }

    /// A reader that may pause, such as standard input or a socket. A complete board is handed over
    /// as soon as it does. A thread of its own reads it. Once the run is over, that thread ends
    /// when its current read returns.
    pub fn live(reader: impl Read + Send + 'static) -> Input<'static> {
        Reading::default().of(Origin::Live(Box::new(reader)))
    }
}

impl<'a> Input<'a> {
    /// Any reader, also a borrowed one such as `&mut file` or `&[u8]`. It is read a few hundred
    /// kilobytes at a time, and needs no buffer.
    pub fn reader(reader: impl Read + Send + 'a) -> Input<'a> {
        Reading::default().of(Origin::Reader(Box::new(reader)))
    }

    /// Takes the boards from this column of a table, and not from `board`. In JSON a dot reaches
    /// into a value, as in `doc.board` or `boards.0`.
    pub fn with_column(mut self, name: impl Into<String>) -> Input<'a> {
        self.reading.columns.board = Some(name.into());
        self
    }

    /// Reads it in this format, and does not choose one from its first lines.
    pub fn with_format(mut self, format: InputFormat) -> Input<'a> {
        self.reading.format = Some(format);
        self
    }

    /// Decodes its text as this encoding, such as `euc-kr`. Boards are read in any encoding that extends
    /// ASCII, so only the names of columns and UTF-16 with no byte-order mark need it.
    ///
    /// # Errors
    ///
    /// Unless the label is one of the [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels).
    pub fn with_encoding(mut self, label: &str) -> Result<Input<'a>, ParseValueError> {
        self.reading.encoding = Some(super::source::encoding(label)?);
        Ok(self)
    }

    /// Takes only the Baekjoon format and the one-line form, exactly spelt, and so no table. Any other
    /// board is damaged, and any other line is a [`Warning::Objection`].
    ///
    /// ```
    /// let text = "#####/#ROB#/#####\n#####/#rob#/#####\n".as_bytes();
    /// let boards = marble_escape::Input::reader(text).strict().boards().flatten();
    /// assert!(boards.map(|board| board.is_ok()).eq([true, false]));
    /// ```
    pub fn strict(mut self) -> Input<'a> {
        self.reading.strict = true;
        self
    }

    /// Hands `take` each [`Warning`], on the thread that gets the boards. Most come at a file's end.
    pub fn on_warning(self, take: impl FnMut(Warning) + Send + 'a) -> Input<'a> {
        Input { on_warning: Some(Box::new(take)), ..self }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = if let Origin::Path(path) = &self.origin { Some(path) } else { None };
        f.debug_struct("Input")
            .field("path", &path)
            .field("column", &self.reading.columns.board)
            .field("format", &self.reading.format)
            .finish_non_exhaustive()
    }
}
