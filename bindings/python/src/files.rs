//! Files and folders. They are read and never mapped, so nothing that happens to one can harm
//! the interpreter.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use std::{io, process};

use marble_escape::{FileError, Input, InputBoards, InputFormat, PackedWriter, Solver};
use numpy::PyArray1;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::arguments::MaxTilts;
use crate::classes::Board;
use crate::damage::{Damage, ParseError};
use crate::portions::Portions;
use crate::solving::count;
use crate::waiting::interruptible;
use crate::warnings::Warnings;

const BOARDS_AT_A_TIME: usize = 8192;

enum Stop {
    File(FileError),
    Damage(usize, marble_escape::ParseError),
    Abandoned,
}

impl From<FileError> for Stop {
    fn from(error: FileError) -> Stop {
        Stop::File(error)
    }
}

impl Stop {
    fn into_exception(self, py: Python<'_>, path: &Path) -> PyErr {
        match self {
            Stop::File(FileError::InFolder { path, error, .. }) => {
                Stop::File(*error).into_exception(py, &path)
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
            Stop::File(error @ (FileError::Shrank | FileError::Changed)) => {
                PyOSError::new_err(format!("{path:?}: {error}"))
            }
            Stop::File(FileError::NoBoard) if path.is_dir() => {
                ParseError::new_err(format!("{path:?}: there is no board in this folder"))
            }
            Stop::File(error @ FileError::NoBoard) => ParseError::new_err(format!(
                "{path:?}: {error}; for a table, name its boards' column with column="
            )),
            Stop::File(FileError::NotText(error) | FileError::Ambiguous(error)) => {
                Damage::InText(error).into_exception(py, format_args!("{path:?}: "))
            }
            Stop::File(error) => ParseError::new_err(format!("{path:?}: {error}")),
            Stop::Damage(number, error) => Damage::InText(error)
                .into_exception(py, format_args!("board {number} of {path:?}: ")),
            Stop::Abandoned => PyValueError::new_err("nobody waits for the answers"),
        }
    }
}

/// What to read, and how.
#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Source {
    path: PathBuf,
    column: Option<String>,
    format: Option<InputFormat>,
    encoding: Option<String>,
}

#[pymethods]
impl Source {
    #[new]
    fn new(
        path: PathBuf,
        column: Option<String>,
        format: Option<&str>,
        encoding: Option<String>,
    ) -> PyResult<Source> {
        let format = format.map(str::parse).transpose();
        let format = format.map_err(|error| PyValueError::new_err(format!("format: {error}")))?;
        Ok(Source { path, column, format, encoding })
    }
}

impl Source {
    fn input(&self, warnings: &Warnings) -> PyResult<Input<'static>> {
        let input = Input::path(&self.path).on_warning(warnings.collector());
        let input = self.column.iter().fold(input, Input::with_column);
        let input = self.format.into_iter().fold(input, Input::with_format);
        let input = self.encoding.as_deref().into_iter().try_fold(input, Input::with_encoding);
        input.map_err(|error| PyValueError::new_err(format!("encoding: {error}")))
    }

    /// What changes if the path comes to hold other boards. `None` for a pipe and the like.
    fn stamp(&self) -> Option<Stamp> {
        let metadata = self.path.metadata().ok().filter(|it| it.is_file() || it.is_dir())?;
        Some((self.path.canonicalize().ok()?, metadata.len(), metadata.modified().ok()?))
    }
}

type Stamp = (PathBuf, u64, SystemTime);

#[pyfunction]
pub fn solve_file(
    py: Python<'_>,
    source: Source,
    max_tilts: MaxTilts,
    allows_damage: bool,
) -> PyResult<Bound<'_, PyArray1<i16>>> {
    let warnings = Warnings::default();
    let input = source.input(&warnings)?;
    let counts = interruptible(py, move |is_abandoned| {
        let (solver, mut counts) = (Solver::new().with_limit(max_tilts.0), Vec::new());
        let outcome = solver.fewest_tilts_in(input, |answer| {
            match answer {
                Err(error) if !allows_damage => return Err(Stop::Damage(counts.len() + 1, error)),
                answer => counts.push(count(answer.ok().map(|answer| answer.fewest_tilts))),
            }
            if is_abandoned() { Err(Stop::Abandoned) } else { Ok(()) }
        });
        outcome.map(|()| counts)
    })?;
    warnings.issue(py, &source.path)?;
    Ok(PyArray1::from_vec(py, counts.map_err(|stop| stop.into_exception(py, &source.path))?))
}

#[pyfunction]
pub fn pack<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
    let mut writer = PackedWriter::new(Vec::new());
    Portions::of(boards, false)?.for_each(|portion| {
        Ok(portion.valid.iter().try_for_each(|board| writer.write(board))?)
    })?;
    Ok(PyBytes::new(boards.py(), &writer.finish()?))
}

/// A file's boards, a portion at a time.
#[pyclass]
pub struct Reader {
    source: Source,
    stamp: Option<Stamp>,
    /// Not open before the first portion, while one is read, and after an interruption. The mutex
    /// only makes it `Sync`, as a class must be.
    open: Mutex<Option<InputBoards<'static>>>,
    /// The process that has opened it.
    owner: Option<u32>,
    boards_read: usize,
    warnings: Warnings,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(source: Source) -> Reader {
        Reader {
            stamp: source.stamp(),
            source,
            open: Mutex::new(None),
            owner: None,
            boards_read: 0,
            warnings: Warnings::default(),
        }
    }

    /// The next boards, empty at the end. In the place of one that cannot be read stands an exception,
    /// and whether reading goes on behind it.
    fn portion<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if self.owner != Some(process::id()) {
            self.open_for_this_process(py)?;
        }
        let list = PyList::empty(py);
        let Some(mut boards) = self.open().take() else { return Ok(list) };
        let (portion, boards) = interruptible(py, move |is_abandoned| {
            let portion = boards.by_ref().take(BOARDS_AT_A_TIME).take_while(|_| !is_abandoned());
            (portion.collect::<Vec<_>>(), boards)
        })?;
        *self.open() = Some(boards);
        self.warnings.issue(py, &self.source.path)?;
        for item in portion {
            self.boards_read += 1;
            let exception = |stop: Stop| stop.into_exception(py, &self.source.path).into_value(py);
            match item {
                Ok(Ok(board)) => list.append(Board(board)),
                Ok(Err(error)) => {
                    list.append((exception(Stop::Damage(self.boards_read, error)), true))
                }
                Err(error) => list.append((exception(Stop::File(error)), false)),
            }?;
        }
        Ok(list)
    }
}

impl Reader {
    fn open(&mut self) -> &mut Option<InputBoards<'static>> {
        self.open.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// A forked child shares its parent's offset in an open file. So it opens the file again, and
    /// passes over the boards that were read before the fork.
    fn open_for_this_process(&mut self, py: Python<'_>) -> PyResult<()> {
        if self.owner.is_some() && (self.stamp.is_none() || self.stamp != self.source.stamp()) {
            return Err(PyRuntimeError::new_err(format!(
                "{:?} was opened by another process, and is a pipe or has changed since, so this one cannot go on reading it",
                self.source.path
            )));
        }
        let (input, boards_read) = (self.source.input(&self.warnings)?, self.boards_read);
        let boards = interruptible(py, move |is_abandoned| {
            let mut boards = input.boards();
            boards.by_ref().take(boards_read).take_while(|_| !is_abandoned()).for_each(drop);
            boards
        })?;
        (*self.open(), self.owner) = (Some(boards), Some(process::id()));
        Ok(())
    }
}
