use std::path::Path;
use std::sync::Arc;
use std::{error, fmt};

use bstr::ByteSlice;

use super::cause::{Cause, ParseErrorKind};
use super::line::{self, Line};
use crate::printable::printable;

pub type Parsed<T = crate::Board> = Result<T, ParseError>;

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
    text: Arc<[u8]>,
    offset: usize,
    path: Option<Box<Path>>,
}

impl ParseError {
    /// The text is shared, since one line may hold thousands of damaged boards.
    pub(crate) fn new(cause: Cause, line: u64, text: impl Into<Arc<[u8]>>, offset: usize) -> Self {
        ParseError(Box::new(Details { cause, line, text: text.into(), offset, path: None }))
    }

    /// For an offset in a text that starts on line `number`.
    pub(crate) fn within(cause: Cause, number: u64, text: &[u8], offset: usize) -> ParseError {
        let start = text[..offset].rfind_byteset(b"\r\n").map_or(0, |end| end + 1);
        let (line, above) = (Line::first_of(&text[start..]).text, line::ends_in(&text[..start]));
        ParseError::new(cause, number + above, line, line.len().min(offset - start))
    }

    /// Which rule is broken.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.cause.kind
    }

    /// The file, if the text was one of a folder's.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character in that line, from 1. In a table it counts within the board's field.
    pub fn column(&self) -> usize {
        let (before, _) = self.text_around();
        1 + if before.is_ascii() { before.len() } else { before.chars().count() }
    }

    /// What is wrong, without where.
    pub fn reason(&self) -> impl fmt::Display + use<> {
        self.0.cause.words.clone()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn remedy(&self) -> Option<super::Remedy> {
        self.0.cause.remedy
    }

    /// The character that is no cell, or the letter of the piece that is missing or there twice:
    /// `R`, `B` or `O`. It lets you word the error yourself.
    ///
    /// ```
    /// let symbol = |text: &str| text.parse::<marble_escape::Board>().unwrap_err().symbol();
    ///
    /// assert_eq!(symbol("#####/#R.B#/#####"), Some('O'));
    /// assert_eq!(symbol("#####/#RxB#/#####"), Some('x'));
    /// assert_eq!(symbol("#####/#ROB./#####"), None);
    /// ```
    pub fn symbol(&self) -> Option<char> {
        self.0.cause.symbol
    }

    /// The line, cut in two at the fault.
    pub(crate) fn text_around(&self) -> (&[u8], &[u8]) {
        self.0.text.split_at(self.0.offset)
    }

    /// Accounts for lines before the ones that the reader counted.
    pub(crate) fn move_down(&mut self, lines: u64) {
        self.0.line += lines;
    }

    /// For the text of a field, in a record that starts at this line.
    pub(crate) fn in_record(mut self, line: u64) -> ParseError {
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
        write!(f, ": {}", self.0.cause.words)
    }
}

impl error::Error for ParseError {}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParseError").field(&self.to_string()).finish()
    }
}
