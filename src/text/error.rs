use std::fmt;

use bstr::ByteSlice;

use super::spelling::Piece;

/// Why some text is not a board, and where.
///
/// ```
/// use marble_escape::Board;
///
/// let error = "3 6\n######\n#RBO#\n######".parse::<Board>().unwrap_err();
///
/// assert_eq!((error.line(), error.column()), (3, 5));
/// assert_eq!(error.to_string(), "line 3, column 5: row 2 has 5 cells, but the size line says 6");
/// ```
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}", self.line(), self.column(), self.0.cause)]
#[non_exhaustive]
pub struct ParseError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    cause: Cause,
    line: u64,
    text: Box<[u8]>,
    offset: usize,
}

impl ParseError {
    pub(super) fn new(cause: Cause, line: u64, text: &[u8], offset: usize) -> ParseError {
        ParseError(Box::new(Details { cause, line, text: text.into(), offset }))
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.0.text[..self.0.offset].chars().count() + 1
    }

    /// What is wrong, without where.
    #[cfg(feature = "cli")]
    pub(crate) fn cause(&self) -> impl fmt::Display {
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
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParseError").field(&self.to_string()).finish()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("this size is impossible: a board has 3 to 10 rows and 3 to 10 columns")]
    ImpossibleSize,
    #[error("the size line has rows and columns swapped: the board has {rows} rows of {columns}")]
    SwappedSize { rows: usize, columns: usize },
    #[error("{} is not a cell: the cells are # . R B O", Symbol(*.0))]
    UnknownCell(char),
    #[error("row {row} has {}, but the size line says {declared}", Count(*.cells, "cell"))]
    WidthNotAsDeclared { row: usize, cells: usize, declared: usize },
    #[error("row {row} has {}, but the first row has {first}", Count(*.cells, "cell"))]
    WidthNotAsFirst { row: usize, cells: usize, first: usize },
    #[error("the first row has {}, but a board has 3 to 10 columns", Count(*.0, "cell"))]
    ImpossibleWidth(usize),
    #[error("the board has {}, but the size line says {declared}", Count(*.rows, "row"))]
    FewerRowsThanDeclared { rows: usize, declared: usize },
    #[error("the board has more rows than the {0} that the size line says")]
    MoreRowsThanDeclared(usize),
    #[error("the board has {}, but it needs at least 3", Count(*.0, "row"))]
    TooFewRows(usize),
    #[error("the board has more than 10 rows: two boards need a blank line between them")]
    TooManyRows,
    #[error("the border has a gap: it must be # all round")]
    OpenBorder,
    #[error("the board has a second {}", .0.name())]
    SecondPiece(Piece),
    #[error("the board has no {}", .0.name())]
    MissingPiece(Piece),

    #[error("the board went on after a pause in the input, in which it was answered")]
    AnsweredTooEarly,

    #[error("--strict allows no {0}")]
    NotStrict(&'static str),
    #[error("--strict does not allow {} here", Symbol(*.0))]
    NotStrictSymbol(char),

    #[error(
        "this looks like a compressed or binary file: pipe it through zcat or the like (UTF-16 needs its byte-order mark)"
    )]
    Binary,
    #[error("the line is longer than 64 KiB, so this is not a file of boards")]
    LineTooLong,
    #[error("there is no board")]
    NoBoard,
    #[error("there is more than one board")]
    SeveralBoards,
}

/// A user's character, in a form that is safe to print.
struct Symbol(char);

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            char::REPLACEMENT_CHARACTER => f.write_str("a byte outside UTF-8"),
            '\u{FEFF}' => f.write_str("a byte-order mark"),
            symbol => write!(f, "{symbol:?}"),
        }
    }
}

/// A number and its noun.
struct Count(usize, &'static str);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}
