use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use super::text::{ParseError, ParseErrorKind, Remedy, broken};
use crate::printable::printable;

/// Why a file could not be read to its end. A damaged board is no such reason.
///
/// ```
/// use marble_escape::{FileError, Input};
///
/// let mut boards = Input::reader(&b"Dear reader"[..]).boards();
/// assert!(matches!(boards.next(), Some(Err(FileError::NoBoard))));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum FileError {
    /// It could not be opened, read, decompressed or unpacked.
    Read(io::Error),
    /// It is binary, or has a line of more than 64 KiB, or a record of more than 1 MiB.
    NotText(ParseError),
    /// It has text, but no board; or it is a folder with none.
    NoBoard,
    /// It became shorter while it was being read.
    Shrank,
    /// It is no table with the column that was asked for.
    #[non_exhaustive]
    NoColumn {
        /// That column.
        wanted: String,
        /// Those that it has, if it is a table at all.
        columns: Vec<String>,
    },
    /// One of a folder's files has one of the other errors.
    #[non_exhaustive]
    InFolder {
        /// That file.
        path: PathBuf,
        /// Its error.
        error: Box<FileError>,
    },
    /// It is a table in which it cannot be told where a record ends, or which column is meant.
    Ambiguous(ParseError),
    /// It grew or was written to while it was being read. A pipe serves for a file that still grows.
    Changed,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted =
            |name: &String| format!("'{}'", printable(&name.as_bytes()[..name.len().min(80)]));
        match self {
            FileError::Read(error) => error.fmt(f),
            FileError::NotText(error) | FileError::Ambiguous(error) => error.fmt(f),
            FileError::NoBoard => f.write_str("there is no board in this text"),
            FileError::Shrank => f.write_str("the file shrank while it was being read"),
            FileError::Changed => f.write_str("the file changed while it was being read"),
            FileError::InFolder { path, error } => {
                write!(f, "{}: {error}", printable(path.as_os_str().as_encoded_bytes()))
            }
            FileError::NoColumn { wanted, columns } if columns.is_empty() => {
                write!(f, "this is no table with a column {}", quoted(wanted))
            }
            FileError::NoColumn { wanted, columns } if columns.contains(wanted) => {
                write!(f, "the column {} holds no board", quoted(wanted))
            }
            FileError::NoColumn { wanted, columns } => {
                let columns: Vec<_> = columns.iter().take(100).map(quoted).collect();
                write!(
                    f,
                    "there is no column {}: the columns are {}",
                    quoted(wanted),
                    columns.join(", ")
                )
            }
        }
    }
}

impl error::Error for FileError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        if let FileError::Read(error) = self { error.source() } else { None }
    }
}

impl FileError {
    /// `path` is the file, if it was found in a folder.
    pub(crate) fn in_file(self, path: Option<&Path>) -> FileError {
        match path {
            Some(path) => FileError::InFolder { path: path.to_owned(), error: Box::new(self) },
            None => self,
        }
    }

    /// For the error with which a reader gave up.
    pub(crate) fn refusal(error: ParseError) -> FileError {
        match error.kind() {
            ParseErrorKind::NotText => FileError::NotText(error),
            _ => FileError::Ambiguous(error),
        }
    }

    pub(crate) fn settled_too_early() -> FileError {
        let words = "the format was chosen during a pause, and what came later shows another";
        FileError::Ambiguous(ParseError::new(broken(words, Remedy::Column), 1, [], 0))
    }
}

/// So that a function that takes the answers can simply write them somewhere.
impl From<FileError> for io::Error {
    fn from(error: FileError) -> io::Error {
        match error {
            FileError::Read(error) => error,
            other => io::Error::new(io::ErrorKind::InvalidData, other),
        }
    }
}
