use std::fmt;
use std::path::PathBuf;

use super::text::ParseError;
use crate::printable::{plural, printable};

/// Something worth telling about an [`Input`](crate::Input) that gets no answer of its own.
///
/// ```
/// use marble_escape::{Input, Warning};
///
/// let (text, mut warnings) = ("2\n#####/#ROB#/#####\n".as_bytes(), Vec::new());
/// let boards = Input::reader(text).on_warning(|warning| warnings.push(warning)).boards().count();
///
/// assert_eq!(boards, 1);
/// assert!(matches!(warnings[..], [Warning::WrongCount { counted: 2, found: 1, .. }]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Lines that hold no board were skipped.
    #[non_exhaustive]
    Notes {
        /// How many.
        lines: u64,
        /// The first of them, from 1.
        first_line: u64,
    },
    /// The first line is a number, but not that of the boards.
    #[non_exhaustive]
    WrongCount {
        /// That number.
        counted: u64,
        /// The boards, the damaged ones included.
        found: u64,
    },
    /// It was read as text, but looks like a table in which no field holds a board and nothing else.
    LooksLikeTable,
    /// It is empty, or it is a file in a folder and holds no board.
    NoBoard,
    /// It is a binary file in a folder, and was passed over.
    NotText,
    /// A [strict](crate::Input::strict) input has a line that belongs to no board, or a board of a
    /// [live](crate::Input::live) one went on after it was handed over.
    Objection(ParseError),
    /// One of a folder's files has one of the other warnings.
    #[non_exhaustive]
    InFolder {
        /// That file.
        path: PathBuf,
        /// Its warning.
        warning: Box<Warning>,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Notes { lines, first_line } => {
                write!(
                    f,
                    "skipped {lines} line{} of notes, the first at line {first_line}",
                    plural(*lines)
                )
            }
            Warning::WrongCount { counted, found } => {
                write!(
                    f,
                    "the first line counts {counted} board{}, but the file has {found}",
                    plural(*counted)
                )
            }
            Warning::LooksLikeTable => {
                f.write_str("it looks like a table, but is read as text unless the column of its boards is named")
            }
            Warning::NoBoard => f.write_str("it holds no board, and so gives no answer"),
            Warning::NotText => f.write_str("it is not text, and so gives no answer"),
            Warning::Objection(error) => error.fmt(f),
            Warning::InFolder { path, warning } => {
                write!(f, "{}: {warning}", printable(path.as_os_str().as_encoded_bytes()))
            }
        }
    }
}
