//! An input's files or its stream, opened one after the other.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{io, vec};

use super::input::{Input, Origin, Reading};
use super::report::Report;
use super::summary::Summary;
use super::warning::Warning;
use crate::input::{self, Bytes, FileError, Member, Source};

pub(super) struct Sources<'a> {
    /// `None` once it has been opened or listed.
    origin: Option<Origin<'a>>,
    files: vec::IntoIter<Member>,
    reading: Reading,
    on_warning: Option<Box<dyn FnMut(Warning) + Send + 'a>>,
    /// Whether it is a folder that has had no board yet.
    lacks_boards: bool,
}

/// A source that is not open yet.
pub(super) enum Next<'a> {
    File(Member),
    Reader(Bytes<'a>),
    Live(Bytes<'static>),
    StandardInput,
}

impl Next<'_> {
    /// Its path, if it was found in a folder.
    pub fn member(&self) -> Option<PathBuf> {
        match self {
            Next::File(Member { path, is_in_folder: true }) => Some(path.clone()),
            _ => None,
        }
    }
}

impl<'a> Sources<'a> {
    pub fn new(Input { origin, reading, on_warning }: Input<'a>) -> Sources<'a> {
        Sources {
            origin: Some(origin),
            files: Vec::new().into_iter(),
            reading,
            on_warning,
            lacks_boards: false,
        }
    }

    /// `None` at the end.
    pub fn next(&mut self) -> Result<Option<Next<'a>>, FileError> {
        let files = match self.origin.take() {
            Some(Origin::Reader(reader)) => return Ok(Some(Next::Reader(reader))),
            Some(Origin::Live(reader)) => return Ok(Some(Next::Live(reader))),
            Some(Origin::StandardInput) => return Ok(Some(Next::StandardInput)),
            Some(Origin::Path(path)) => Some(input::members(&path).map_err(FileError::Read)?),
            Some(Origin::Files(files)) => Some(files),
            None => None,
        };
        if let Some(files) = files {
            self.lacks_boards = files.iter().all(|file| file.is_in_folder);
            self.files = files.into_iter();
        }
        match self.files.next() {
            None if self.lacks_boards => Err(FileError::NoBoard),
            file => Ok(file.map(Next::File)),
        }
    }

    pub fn open(&self, next: Next<'a>) -> Result<(Source<'a>, Reading), FileError> {
        let Reading { strict, may_map, answers_at_once, .. } = self.reading;
        let reading = Reading { is_in_folder: next.member().is_some(), ..self.reading.clone() };
        let source: io::Result<_> = match next {
            Next::File(file) => {
                File::open(file.path).and_then(|file| Source::file(file, may_map, strict))
            }
            Next::Reader(reader) => Source::ready(reader, strict),
            Next::Live(reader) => Source::live(reader, strict),
            Next::StandardInput => Source::standard_input(strict),
        };
        let source = source.map_err(FileError::Read)?;
        Ok((if answers_at_once { source.without_waiting() } else { source }, reading))
    }

    /// Passes on the faults of a chunk that take no place.
    pub fn take_in(&mut self, report: &Report, member: Option<&Path>) {
        for fault in report.faults.iter().filter(|fault| fault.place.is_none()) {
            self.warn(Warning::Objection(fault.error.clone()), member);
        }
    }

    /// Passes on the warnings of a source that was read to its end, and refuses one with no board.
    pub fn finish(&mut self, summary: &Summary, member: Option<&Path>) -> Result<(), FileError> {
        summary.warnings().for_each(|warning| self.warn(warning, member));
        self.lacks_boards &= summary.boards == 0;
        if summary.is_refused() { Err(FileError::NoBoard) } else { Ok(()) }
    }

    fn warn(&mut self, warning: Warning, member: Option<&Path>) {
        if let Some(on_warning) = &mut self.on_warning {
            on_warning(match member {
                Some(path) => {
                    Warning::InFolder { path: path.to_owned(), warning: Box::new(warning) }
                }
                None => warning,
            });
        }
    }
}
