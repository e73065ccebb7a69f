//! Runs files of boards through the pipeline, with their messages and a progress bar.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, CommandFactory};

use super::arguments::{Arguments, Common};
use super::messages::{self, name_of};
use super::output::Output;
use super::progress::Progress;
use super::{Status, signals};
use crate::bulk::{FileError, Piece, Pipeline, Solved, Source, Summary};
use crate::engine::{Limit, Solver};
use crate::picture::counted;
use crate::puzzle::Board;
use crate::text::ParseError;

/// How many faults get a message of their own.
const MOST_MESSAGES: usize = 20;

#[derive(Args)]
pub struct Inputs {
    /// Files of boards; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    /// Read regular files as a stream, not mapped into memory
    #[arg(long)]
    no_mmap: bool,
    /// Report all that is not the judge's format or the one-line form, exactly spelt
    #[arg(long)]
    strict: bool,
}

/// What all files held together.
#[derive(Default)]
pub struct Totals {
    pub bytes: u64,
    pub boards: u64,
    pub damaged: u64,
    faults: u64,
    /// Under `--strict` only.
    has_wrong_count: bool,
}

impl Totals {
    pub fn status(&self) -> Status {
        if self.faults == 0 && !self.has_wrong_count { Status::Fine } else { Status::Wanting }
    }
}

impl Inputs {
    pub fn pipeline(&self, solver: Solver, common: &Common) -> Pipeline {
        Pipeline {
            threads: common.threads(),
            strict: self.strict,
            faults_kept: MOST_MESSAGES,
            ..Pipeline::new(solver)
        }
    }

    /// Solves the files one after the other, as [`Pipeline::run`] does one. `commit` gets the
    /// file's name too. There is no bar if results are streaming to the terminal.
    pub fn solve<Digest: Default + Send>(
        &self,
        pipeline: &Pipeline,
        common: &Common,
        streams_to_terminal: bool,
        digest: impl Fn(Solved<'_>, &mut Digest) + Sync,
        mut commit: impl FnMut(&str, Piece<'_, Digest>) -> Result<()>,
    ) -> Result<Totals> {
        let (mut totals, mut shown) = (Totals::default(), 0);
        for path in &self.files {
            let (name, source) = open(path, !self.no_mmap)?;
            let is_typed = is_standard_input(path) && io::stdin().is_terminal();
            let mut progress =
                Progress::new(common, source.bytes()).unless(streams_to_terminal || is_typed);
            let summary = pipeline.run(source, &digest, |piece| {
                for fault in piece.faults.iter().take(MOST_MESSAGES - shown) {
                    progress.suspend(|| messages::fault(&name, &fault.error));
                    shown += 1;
                }
                progress.update(piece.so_far.bytes, || counted(piece.so_far.boards, "board"));
                commit(&name, piece)
            });
            drop(progress);
            let summary = summary.map_err(|error| explain(&name, error))?;
            totals.has_wrong_count |= self.remark(&name, &summary, common);
            totals.faults += summary.faults;
            totals.bytes += summary.bytes;
            totals.boards += summary.boards;
            totals.damaged += summary.damaged;
        }
        count_unshown(totals.faults);
        Ok(totals)
    }

    /// [`Inputs::solve`] for a digest that is the text to print.
    pub fn print(
        &self,
        pipeline: &Pipeline,
        common: &Common,
        output: &mut Output,
        write: impl Fn(Solved<'_>, &mut Vec<u8>) + Sync,
    ) -> Result<Totals> {
        self.solve(pipeline, common, output.is_terminal(), write, |_, piece| {
            output.write(piece.digest.drain(..))
        })
    }

    /// Warns of notes and of a wrong count. Returns whether the count is an error.
    fn remark(&self, name: &str, summary: &Summary, common: &Common) -> bool {
        let remarks = summary.remarks;
        if let Some(line) = remarks.first_note.filter(|_| !self.strict && !common.quiet) {
            let lines = counted(remarks.notes, "line");
            messages::warning(format_args!(
                "{name}: skipped {lines} of notes, the first at line {line}"
            ));
        }
        let Some(count) = remarks.count.filter(|&count| count as u64 != summary.boards) else {
            return false;
        };
        let (promised, found) =
            (counted(count as u64, "board"), indicatif::HumanCount(summary.boards));
        let text =
            format!("{name}:1:1: the first line counts {promised}, but the file has {found}");
        if self.strict {
            messages::error(text);
        } else if !common.quiet {
            messages::warning(text);
        }
        self.strict
    }
}

/// Reads the first `most` boards of a file, for the commands that need no pipeline of their own.
/// Returns the file's name too.
pub fn first_boards(
    path: &Path,
    most: u64,
    mut take: impl FnMut(Result<Board, ParseError>),
) -> Result<String> {
    let (name, source) = open(path, false)?;
    let mut left = most;
    let outcome = Solver::new().with_limit(Limit::Tilts(0)).solve_source(source, |answer| {
        take(answer.map(|answer| answer.board));
        left -= 1;
        if left == 0 { Err(io::Error::other("enough boards")) } else { Ok(()) }
    });
    match outcome {
        Ok(()) | Err(FileError::Handler(_)) => Ok(name),
        Err(error) => Err(explain(&name, error.into())),
    }
}

/// The valid boards among the first `most` of a file. Damaged ones are reported.
pub fn valid_boards(path: &Path, most: u64) -> Result<(Vec<Board>, Status)> {
    let (mut boards, mut errors) = (Vec::new(), Vec::new());
    let name = first_boards(path, most, |board| match board {
        Ok(board) => boards.push(board),
        Err(error) => errors.push(error),
    })?;
    errors.iter().take(MOST_MESSAGES).for_each(|error| messages::fault(&name, error));
    count_unshown(errors.len() as u64);
    Ok((boards, if errors.is_empty() { Status::Fine } else { Status::Wanting }))
}

fn count_unshown(faults: u64) {
    if faults > MOST_MESSAGES as u64 {
        messages::error(format_args!(
            "and {}",
            counted(faults - MOST_MESSAGES as u64, "more error")
        ));
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

fn open(path: &Path, may_map: bool) -> Result<(String, Source)> {
    let (name, source) = if is_standard_input(path) {
        ("<stdin>".to_owned(), standard_input().and_then(|file| Source::file(file, false)))
    } else {
        (name_of(path), File::open(path).and_then(|file| Source::file(file, may_map)))
    };
    let source = source.map_err(|error| {
        let is_command = Arguments::command().find_subcommand(path).is_some();
        anyhow!(
            "cannot read {name}: {error}{}",
            if is_command { "; a command must be the first argument" } else { "" }
        )
    })?;
    signals::exit_on_bus_error(&format!("error: {name}: {}\n", FileError::Shrank));
    Ok((name, source))
}

/// As a file, since a regular one is read faster than a pipe is.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}

/// Adds the file's name to an error that is about the file.
fn explain(name: &str, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(FileError::NotText(cause)) => anyhow!(messages::located(name, cause)),
        Some(FileError::Read(cause)) => anyhow!("cannot read {name}: {cause}"),
        Some(cause) => anyhow!("{name}: {cause}"),
        None => error,
    }
}
