use std::path::Path;
use std::{error, fmt};

use bstr::ByteSlice;

pub use super::cause::{Cause, ParseErrorKind};
use super::printable::printable;

/// Why some text is not a board, and where.
///
/// ```
/// use marble_escape::{Board, ParseErrorKind};
///
/// let error = "3 6\n######\n#RBO#\n######".parse::<Board>().unwrap_err();
///
/// assert_eq!((error.kind(), error.line(), error.column()), (ParseErrorKind::RowWidth, 3, 5));
/// assert_eq!(error.to_string(), "line 3, column 5: row 2 has 5 cells, but the size line says 6");
/// ```
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    cause: Cause,
    line: u64,
    text: Box<[u8]>,
    offset: usize,
    path: Option<Box<Path>>,
}

impl ParseError {
    pub(super) fn new(cause: Cause, line: u64, text: &[u8], offset: usize) -> ParseError {
        ParseError(Box::new(Details { cause, line, text: text.into(), offset, path: None }))
    }

    pub(crate) fn binary() -> ParseError {
        ParseError::new(Cause::Binary, 1, b"", 0)
    }

    /// Which rule is broken.
    ///
    /// ```
    /// let error = "\
    /// ######
    /// ##RxB#
    /// ######".parse::<marble_escape::Board>().unwrap_err();
    /// assert_eq!(error.kind(), marble_escape::ParseErrorKind::UnknownCell);
    /// ```
    pub fn kind(&self) -> ParseErrorKind {
        self.0.cause.kind()
    }

    /// The file, if the text was one of a folder's.
    ///
    /// ```
    /// let error = "#####/#RxB#/#####".parse::<marble_escape::Board>().unwrap_err();
    /// assert_eq!(error.path(), None);
    /// ```
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line, from 1.
    ///
    /// ```
    /// let error = "\
    /// ######
    /// ##RxB#
    /// ######".parse::<marble_escape::Board>().unwrap_err();
    /// assert_eq!(error.line(), 2);
    /// ```
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character in that line, from 1. In a table it counts within the board's field.
    ///
    /// ```
    /// let error = "\
    /// ######
    /// ##RxB#
    /// ######".parse::<marble_escape::Board>().unwrap_err();
    /// assert_eq!(error.column(), 3);
    /// ```
    pub fn column(&self) -> usize {
        self.0.text[..self.0.offset].chars().count() + 1
    }

    /// What is wrong, without where.
    ///
    /// ```
    /// let error = "\
    /// ######
    /// ##RxB#
    /// ######".parse::<marble_escape::Board>().unwrap_err();
    /// assert!(error.reason().to_string().contains('x'));
    /// ```
    pub fn reason(&self) -> impl fmt::Display + use<> {
        self.0.cause
    }

    /// The line, cut in two at the place.
    #[cfg(feature = "cli")]
    pub(crate) fn text_around(&self) -> (&[u8], &[u8]) {
        self.0.text.split_at(self.0.offset)
    }

    /// Accounts for lines before the ones that the reader counted.
    pub(crate) fn move_down(&mut self, lines: u64) {
        self.0.line += lines;
    }

    /// For the text of a field, in a record that starts at this line.
    pub(super) fn in_record(mut self, line: u64) -> ParseError {
        self.0.line = line;
        self
    }

    pub(crate) fn in_file(mut self, path: Option<&Path>) -> ParseError {
        self.0.path = path.map(Box::from);
        self
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line(), self.column())?;
        if let Some(path) = self.path() {
            write!(f, " of {}", printable(path.as_os_str().as_encoded_bytes()))?;
        }
        write!(f, ": {}", self.0.cause)
    }
}

impl error::Error for ParseError {}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParseError").field(&self.to_string()).finish()
    }
}
