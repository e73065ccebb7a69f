use std::io;

use crate::text::ParseError;

/// Why a file could not be solved to its end. A damaged board is no such reason.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It could not be opened or read.
    #[error(transparent)]
    Read(io::Error),
    /// It is binary, or has a line of more than 64 KiB.
    #[error(transparent)]
    NotText(ParseError),
    /// It has text, but no board.
    #[error("there is no board in this text")]
    NoBoard,
    /// It became shorter while it was being read.
    #[error("the file shrank while it was being read")]
    Shrank,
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
