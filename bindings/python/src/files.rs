//! Files and folders. They are read and never mapped, so nothing that happens to one can harm
//! the interpreter.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use marble_escape::{FileError, Input, InputBoards, Solver};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

use crate::arguments::{MaxTilts, ParseError};
use crate::bulk::Counts;
use crate::classes::Board;
use crate::waiting::interruptible;

const BOARDS_AT_A_TIME: usize = 8192;

enum Stop {
    File(FileError),
    Damage(u64, marble_escape::ParseError),
    Abandoned,
}

impl From<FileError> for Stop {
    fn from(error: FileError) -> Stop {
        Stop::File(error)
    }
}

impl Stop {
    fn into_exception(self, path: &Path) -> PyErr {
        match self {
            Stop::File(FileError::InFolder { path, error, .. }) => {
                Stop::File(*error).into_exception(&path)
            }
            Stop::File(FileError::Read(error)) if cfg!(unix) && error.raw_os_error().is_some() => {
                let words = error.to_string();
                // Given its number, OSError makes itself FileNotFoundError and the like.
                PyOSError::new_err((
                    error.raw_os_error(),
                    words.split(" (os error").next().map(str::to_owned),
                    path.as_os_str().to_owned(),
                ))
            }
            Stop::File(FileError::Read(error)) => {
                io::Error::new(error.kind(), format!("{path:?}: {error}")).into()
            }
            Stop::File(error @ FileError::Shrank) => {
                PyOSError::new_err(format!("{path:?}: {error}"))
            }
            Stop::File(FileError::NoBoard) if path.is_dir() => {
                ParseError::new_err(format!("{path:?}: there is no board in this folder"))
            }
            Stop::File(error @ FileError::NoBoard) => ParseError::new_err(format!(
                "{path:?}: {error}; for a table, name its boards' column with column="
            )),
            Stop::File(error) => ParseError::new_err(format!("{path:?}: {error}")),
            Stop::Damage(place, error) => {
                ParseError::new_err(format!("board {place} of {path:?}: {error}"))
            }
            Stop::Abandoned => PyValueError::new_err("nobody waits for the answers"),
        }
    }
}

fn input(path: &Path, column: Option<String>) -> Input<'static> {
    column.into_iter().fold(Input::path(path), Input::with_column)
}

#[pyfunction]
pub fn solve_file(
    py: Python<'_>,
    path: PathBuf,
    column: Option<String>,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'_, PyByteArray>> {
    let own_path = path.clone();
    let counts = interruptible(py, move |is_abandoned| {
        let (mut counts, mut place) = (Counts::default(), 0);
        let outcome = Solver::new().with_limit(max_tilts.0).fewest_tilts_in(
            input(&own_path, column),
            |answer| {
                place += 1;
                match answer {
                    Err(error) if !allows_damage => return Err(Stop::Damage(place, error)),
                    answer => counts.push(answer.ok().map(|answer| answer.fewest_tilts)),
                }
                if is_abandoned() { Err(Stop::Abandoned) } else { Ok(()) }
            },
        );
        outcome.map(|()| counts)
    })?;
    counts.map_err(|stop| stop.into_exception(&path))?.into_python(py)
}

/// A file's boards, a batch at a time.
#[pyclass(frozen)]
pub struct Reader {
    path: PathBuf,
    /// With how many have been read. `None` while a batch is, and after an interruption.
    boards: Mutex<Option<(InputBoards<'static>, u64)>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, column: Option<String>) -> PyResult<Reader> {
        let own_path = path.clone();
        let boards = interruptible(py, move |_| input(&own_path, column).boards())?;
        Ok(Reader { path, boards: Mutex::new(Some((boards, 0))) })
    }

    /// The next boards, empty at the end. In the place of one that cannot be read stands an exception,
    /// and whether reading goes on behind it.
    fn batch<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        let Some((mut boards, before)) =
            self.boards.lock().ok().and_then(|mut boards| boards.take())
        else {
            return Ok(list);
        };
        let (batch, boards) = interruptible(py, move |is_abandoned| {
            let batch = boards.by_ref().take(BOARDS_AT_A_TIME).take_while(|_| !is_abandoned());
            (batch.collect::<Vec<_>>(), boards)
        })?;
        if let Ok(mut slot) = self.boards.lock() {
            *slot = Some((boards, before + batch.len() as u64));
        }
        for (place, item) in (before + 1..).zip(batch) {
            match item {
                Ok(Ok(board)) => list.append(Board(board)),
                Ok(Err(error)) => list.append((
                    Stop::Damage(place, error).into_exception(&self.path).into_value(py),
                    true,
                )),
                Err(error) => list
                    .append((Stop::File(error).into_exception(&self.path).into_value(py), false)),
            }?;
        }
        Ok(list)
    }
}
