//! What can be wrong with a text, and the words for it.

use std::fmt;

use super::spelling::Piece;

/// The kinds of [`ParseError`](crate::ParseError).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A side is not 3 to 10, by the size line or by the rows.
    ImpossibleSize,
    /// A row is not as wide as the size line or the first row says.
    RowWidth,
    /// There are not as many rows as the size line says, or its numbers are swapped.
    RowCount,
    /// A character is none of `#`, `.`, `R`, `B` and `O`.
    UnknownCell,
    /// The border has a gap.
    OpenBorder,
    /// A marble or the hole is missing.
    MissingPiece,
    /// A marble or the hole is there twice.
    SecondPiece,
    /// There is no board where one must be.
    NoBoard,
    /// There are several where one must be, or they are drawn side by side.
    SeveralBoards,
    /// A table's record is no valid CSV or JSON.
    BrokenRecord,
    /// The text is binary, or a line or a record is past its limit.
    NotText,
    /// Something else, which a later release may give a kind of its own.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    ImpossibleSize,
    SwappedSize { rows: usize, columns: usize },
    UnknownCell(char),
    WidthNotAsDeclared { row: usize, cells: usize, declared: usize },
    WidthNotAsFirst { row: usize, cells: usize, first: usize },
    ImpossibleWidth(usize),
    FewerRowsThanDeclared { rows: usize, declared: usize },
    MoreRowsThanDeclared(usize),
    TooFewRows(usize),
    TooManyRows,
    OpenBorder,
    SecondPiece(Piece),
    MissingPiece(Piece),
    SideBySide,
    AnsweredTooEarly,
    NotStrict(&'static str),
    NotStrictSymbol(char),
    BrokenQuote { may_be_letter: bool },
    BrokenJson,
    BrokenArray,
    BehindArray,
    QuotesInDoubt,
    OtherHeader,
    AmbiguousColumn,
    Binary,
    Packed { format: &'static str, advice: &'static str },
    LineTooLong,
    RecordTooLong,
    NoBoard,
    SeveralBoards,
}

impl Cause {
    pub fn kind(self) -> ParseErrorKind {
        use Cause::*;
        match self {
            ImpossibleSize | ImpossibleWidth(_) | TooFewRows(_) | TooManyRows => {
                ParseErrorKind::ImpossibleSize
            }
            WidthNotAsDeclared { .. } | WidthNotAsFirst { .. } => ParseErrorKind::RowWidth,
            SwappedSize { .. } | FewerRowsThanDeclared { .. } | MoreRowsThanDeclared(_) => {
                ParseErrorKind::RowCount
            }
            UnknownCell(_) => ParseErrorKind::UnknownCell,
            OpenBorder => ParseErrorKind::OpenBorder,
            MissingPiece(_) => ParseErrorKind::MissingPiece,
            SecondPiece(_) => ParseErrorKind::SecondPiece,
            NoBoard => ParseErrorKind::NoBoard,
            SeveralBoards | SideBySide => ParseErrorKind::SeveralBoards,
            BrokenQuote { .. }
            | BrokenJson
            | BrokenArray
            | BehindArray
            | QuotesInDoubt
            | OtherHeader
            | AmbiguousColumn => ParseErrorKind::BrokenRecord,
            Binary | Packed { .. } | LineTooLong | RecordTooLong => ParseErrorKind::NotText,
            AnsweredTooEarly | NotStrict(_) | NotStrictSymbol(_) => ParseErrorKind::Other,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Cause::*;
        let (cells_of, rows_of) = (|cells| Count(cells, "cell"), |rows| Count(rows, "row"));
        match *self {
            ImpossibleSize => {
                write!(f, "this size is impossible: a board has 3 to 10 rows and 3 to 10 columns")
            }
            SwappedSize { rows, columns } => write!(
                f,
                "the size line has rows and columns swapped: the board has {rows} rows of {columns}"
            ),
            UnknownCell(symbol) => {
                write!(f, "{} is not a cell: the cells are # . R B O", Symbol(symbol))
            }
            WidthNotAsDeclared { row, cells, declared } => {
                write!(f, "row {row} has {}, but the size line says {declared}", cells_of(cells))
            }
            WidthNotAsFirst { row, cells, first } => {
                write!(f, "row {row} has {}, but the first row has {first}", cells_of(cells))
            }
            ImpossibleWidth(cells) => {
                write!(f, "the first row has {}, but a board has 3 to 10 columns", cells_of(cells))
            }
            FewerRowsThanDeclared { rows, declared } => {
                write!(f, "the board has {}, but the size line says {declared}", rows_of(rows))
            }
            MoreRowsThanDeclared(declared) => {
                write!(f, "the board has more rows than the {declared} that the size line says")
            }
            TooFewRows(rows) => {
                write!(f, "the board has {}, but it needs at least 3", rows_of(rows))
            }
            TooManyRows => write!(
                f,
                "the board has more than 10 rows: two boards need a blank line between them"
            ),
            OpenBorder => write!(f, "the border has a gap: it must be # all round"),
            SecondPiece(piece) => write!(f, "the board has a second {}", piece.name()),
            MissingPiece(piece) => write!(f, "the board has no {}", piece.name()),
            SideBySide => write!(f, "boards side by side cannot be read: put one below the other"),
            AnsweredTooEarly => {
                write!(f, "the board went on after a pause in the input, in which it was answered")
            }
            NotStrict(what) => write!(f, "--strict allows no {what}"),
            NotStrictSymbol(symbol) => write!(f, "--strict does not allow {} here", Symbol(symbol)),
            BrokenQuote { may_be_letter: false } => {
                write!(f, "a quote is missing round this field")
            }
            BrokenQuote { may_be_letter: true } => write!(
                f,
                "a quote is missing round this field; if quotes are only letters, give --input-format tsv-unquoted"
            ),
            QuotesInDoubt => write!(
                f,
                "a quoted field holds lines that look like records: give --input-format tsv if its quotes enclose it, or tsv-unquoted if they are only letters"
            ),
            BrokenJson => write!(f, "the record is no valid JSON"),
            BrokenArray => write!(
                f,
                "the JSON array is broken or cut short here, so its records cannot be told apart: mend it, or give --input-format text to read only the boards"
            ),
            BehindArray => write!(
                f,
                "more follows the JSON array: give --input-format text to read all the boards as text"
            ),
            OtherHeader => write!(
                f,
                "the header comes again with its columns in another order: give the joined tables as separate files"
            ),
            AmbiguousColumn => write!(
                f,
                "the names of several columns differ only in letter case: give the exact name, for the boards with --column"
            ),
            Binary => write!(
                f,
                "this looks like a binary file: unpack all but gzip and zstd first, and save a spreadsheet as CSV (UTF-16 needs its byte-order mark)"
            ),
            Packed { format, advice } => write!(
                f,
                "the file is in the {format} format, which cannot be read as it is: {advice}"
            ),
            LineTooLong => {
                write!(f, "the line is longer than 64 KiB, so this is not a file of boards")
            }
            RecordTooLong => write!(f, "the record is longer than 1 MiB: is a quote not closed?"),
            NoBoard => write!(f, "there is no board"),
            SeveralBoards => write!(f, "there is more than one board"),
        }
    }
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
