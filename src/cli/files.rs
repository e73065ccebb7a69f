//! Runs files of boards through the pipeline, with their messages and a progress bar.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::log::Log;
use super::messages::{self, counted, name_of};
use super::output::{OutputFile, is_standard_stream};
use super::progress::Progress;
use super::signals;
use super::status::Status;
use crate::bulk::{FinishedChunk, Pipeline, Reading, Solved};
use crate::engine::{Limit, Solver};
use crate::input::{self, FileError, Member, Source};
use crate::puzzle::Board;
use crate::text::{Columns, ParseError};

/// What the user named, with each folder's files.
pub struct Files {
    named: Vec<(PathBuf, Vec<Member>)>,
    pub columns: Columns,
    pub strict: bool,
    pub may_map: bool,
    /// Whether damaged boards get messages.
    pub reports_damage: bool,
}

/// The file that is being read.
pub struct Current<'a> {
    pub path: &'a Path,
    /// For messages, and safe to print.
    pub name: String,
}

/// What all files held together.
pub struct Totals {
    pub bytes: u64,
    pub boards: u64,
    pub damaged: u64,
    pub status: Status,
}

/// Returned for a board, it ends the reading with no error.
#[derive(Debug, thiserror::Error)]
#[error("no more boards are wanted")]
pub struct Enough;

impl Files {
    /// Call it before the output is opened, so that no folder has a partial file yet.
    pub fn list(paths: &[PathBuf], column: Option<&str>, output: Option<&Path>) -> Result<Files> {
        let output = OutputFile::at(output);
        let named = paths.iter().map(|path| {
            let mut members = match is_standard_stream(path) {
                true => vec![Member { path: path.clone(), is_in_folder: false }],
                false => input::members(path).map_err(|error| {
                    anyhow!(
                        "cannot read {}: {}",
                        name_of(path),
                        name_of(error.to_string().as_ref())
                    )
                })?,
            };
            members.retain(|member| !(member.is_in_folder && output.is(&member.path)));
            Ok((path.clone(), members))
        });
        let columns = Columns { board: column.map(str::to_owned), ..Columns::default() };
        Ok(Files {
            named: named.collect::<Result<_>>()?,
            columns,
            strict: false,
            may_map: false,
            reports_damage: true,
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.named.iter().flat_map(|(_, members)| members).map(|member| &*member.path)
    }

    /// Keeps only these of the folders' files.
    pub fn retain(&mut self, mut keeps: impl FnMut(&Path) -> bool) {
        for (_, members) in &mut self.named {
            members.retain(|member| !member.is_in_folder || keeps(&member.path));
        }
    }

    /// Solves the files one after the other, as [`Pipeline::run`] does one. There is no bar if
    /// results are streaming to the terminal.
    pub fn solve<Digest: Default + Send>(
        &self,
        pipeline: &Pipeline,
        streams_to_terminal: bool,
        digest: impl Fn(&Current<'_>, Solved<'_>, &mut Digest) + Sync,
        mut commit: impl FnMut(&Current<'_>, FinishedChunk<'_, Digest>) -> Result<()>,
    ) -> Result<Totals> {
        let count: usize = self.named.iter().map(|(_, members)| members.len()).sum();
        let mut log = Log::new(self.strict, count > 1);
        let mut totals = Totals { bytes: 0, boards: 0, damaged: 0, status: Status::Fine };
        let (mut progress, mut files_done) =
            (Progress::new(Some(count as u64)).unless(streams_to_terminal), 0);
        for (named, members) in &self.named {
            let boards_before = totals.boards;
            for &Member { ref path, is_in_folder } in members {
                let file = &Current {
                    path,
                    name: if is_standard_stream(path) {
                        "<stdin>".to_owned()
                    } else {
                        name_of(path)
                    },
                };
                let source =
                    self.open(file).with_context(|| format!("cannot read {}", file.name))?;
                if is_standard_stream(path) && io::stdin().is_terminal() {
                    progress = progress.unless(true);
                    if !messages::is_quiet() {
                        messages::say("Type or paste boards. Ctrl-D ends the input.");
                    }
                }
                let (length, mut stored) = (source.stored().bytes(), 0);
                if count == 1 {
                    progress.set_total(length);
                }
                let reading =
                    Reading { strict: self.strict, columns: self.columns.clone(), is_in_folder };
                let outcome = pipeline.run(
                    source,
                    reading,
                    |solved, into| digest(file, solved, into),
                    |chunk| {
                        if self.reports_damage && chunk.report.summary.faults > 0 {
                            let errors = chunk.report.faults.iter().map(|fault| &fault.error);
                            progress.suspend(|| {
                                log.faults(&file.name, errors, chunk.report.summary.faults)
                            });
                        }
                        stored = chunk.stored_bytes;
                        let done = if count == 1 { stored } else { files_done };
                        progress
                            .update(done, || counted(totals.boards + chunk.so_far.boards, "board"));
                        commit(file, chunk)
                    },
                );
                let summary = match outcome {
                    Err(error) if error.is::<Enough>() => {
                        return Ok(Totals { status: log.status(), ..totals });
                    }
                    outcome => outcome.map_err(|error| explain(&file.name, error))?,
                };
                progress.suspend(|| log.finish_file(&file.name, &summary))?;
                totals.bytes += stored;
                totals.boards += summary.boards;
                totals.damaged += summary.damaged;
                files_done += 1;
            }
            if totals.boards == boards_before && members.iter().all(|member| member.is_in_folder) {
                bail!("{}: there is no board in this folder", name_of(named));
            }
        }
        Ok(Totals { status: log.status(), ..totals })
    }

    /// Hands `take` each board and the name of its file, until it returns [`Enough`]. Damage is left
    /// for `take` to report.
    pub fn each(
        mut self,
        mut take: impl FnMut(&str, Result<Board, ParseError>) -> Result<()>,
    ) -> Result<()> {
        let pipeline = Pipeline::new(Solver::new().with_limit(Limit::Tilts(0)).with_threads(1));
        self.reports_damage = false;
        let gather = |_: &Current<'_>, solved: Solved<'_>, boards: &mut Vec<_>| {
            boards.extend(solved.entries().map(|entry| entry.map(|entry| *entry.board)));
        };
        self.solve(&pipeline, true, gather, |file, chunk| {
            chunk
                .report
                .with_errors(chunk.digest.drain(..))
                .try_for_each(|board| take(&file.name, board))
        })?;
        Ok(())
    }

    /// The same for the valid boards, with damage reported as `solve` does.
    pub fn each_valid(self, mut take: impl FnMut(Board) -> Result<()>) -> Result<Status> {
        let mut log = Log::default();
        self.each(|file, board| match board {
            Ok(board) => take(board),
            Err(error) => {
                log.faults(file, [&error].into_iter(), 1);
                Ok(())
            }
        })?;
        Ok(log.status())
    }

    fn open(&self, file: &Current<'_>) -> io::Result<Source<'static>> {
        if is_standard_stream(file.path) {
            return standard_input(self.strict);
        }
        let may_map = self
            .may_map
            .then(|| signals::allow_mapping(format!("{}: {}", file.name, FileError::Shrank)));
        Source::file(File::open(file.path)?, may_map.flatten(), self.strict)
    }
}

/// As a file, since a regular one is read faster than a pipe is.
#[cfg(unix)]
pub fn standard_input(keeps_mark: bool) -> io::Result<Source<'static>> {
    Source::file(
        std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into(),
        None,
        keeps_mark,
    )
}

/// On Windows a console has no metadata, and a pipe's are those of a regular file.
#[cfg(not(unix))]
pub fn standard_input(keeps_mark: bool) -> io::Result<Source<'static>> {
    Source::live(io::stdin(), keeps_mark)
}

/// Adds the file's name to an error that is about the file.
fn explain(name: &str, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(FileError::NotText(cause)) => anyhow!(messages::located(name, cause)),
        Some(FileError::Read(cause)) => anyhow!("cannot read {name}: {cause}"),
        Some(_) => error.context(name.to_owned()),
        None => error,
    }
}
