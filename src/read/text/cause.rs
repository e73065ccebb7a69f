//! What can be wrong with a text, and the words for it.

use std::borrow::Cow;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub kind: ParseErrorKind,
    pub words: Cow<'static, str>,
    /// The character that is no cell, or the letter of the piece that it is about.
    pub symbol: Option<char>,
    pub remedy: Option<Remedy>,
}

/// What a user can say to get past a fault. Each front has its own words for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Quotes,
    Format,
    Column,
    Encoding,
}

impl ParseErrorKind {
    pub(crate) fn because(self, words: impl Into<Cow<'static, str>>) -> Cause {
        Cause { kind: self, words: words.into(), symbol: None, remedy: None }
    }

    pub(super) fn about(self, symbol: char, words: String) -> Cause {
        Cause { symbol: Some(symbol), ..self.because(words) }
    }
}

/// The cause for a table that cannot be read further.
pub fn broken(words: impl Into<Cow<'static, str>>, remedy: Remedy) -> Cause {
    Cause { remedy: Some(remedy), ..ParseErrorKind::BrokenRecord.because(words) }
}

/// Why a file that starts like this is not text, if its format is one that people keep boards in.
pub fn known_format(start: &[u8]) -> Option<Cause> {
    let (format, advice) = match start {
        [b'P', b'A', b'R', b'1', 0x15, ..] => ("Parquet", "convert it to CSV, as duckdb can"),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => ("bzip2", "unpack it with `bzip2 -dc`"),
        [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => ("xz", "unpack it with `xz -dc`"),
        [b'P', b'K', 3 | 5, 4 | 6, ..] => ("zip", "unpack it, or save a spreadsheet as CSV"),
        // Only a strict reading leaves it undecoded.
        _ if super::line::is_utf16(start) => ("UTF-16", "save it as UTF-8"),
        _ => return None,
    };
    Some(ParseErrorKind::NotText.because(format!("the file is in the {format} format: {advice}")))
}

/// A user's character, in a form that is safe to print.
pub fn shown(symbol: char) -> String {
    match symbol {
        char::REPLACEMENT_CHARACTER => "a byte outside UTF-8".into(),
        '\u{FEFF}' => "a byte-order mark".into(),
        symbol => format!("{symbol:?}"),
    }
}
