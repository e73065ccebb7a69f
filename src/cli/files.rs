//! Runs files of boards through the pipeline, with their messages and a progress bar.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::output::is_standard_stream;
use super::output::overwriting::{self, OutputFile};
use super::signals;
use super::status::Status;
use super::terminal::log::Log;
use super::terminal::messages::{self, counted, name_of};
use super::terminal::progress::Progress;
use crate::bulk::{Event, FinishedChunk, Pipeline, after};
use crate::cli::judge::Language;
use crate::engine::{Limit, Solver};
use crate::puzzle::Board;
use crate::read::source::{self, ListedFile};
use crate::read::text::ParseError;
use crate::read::{FileError, Origin, Reading};
use crate::write::Solved;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and then Enter" } else { "Ctrl-D" };

/// What the user named, with each folder's files.
pub struct Files {
    named: Vec<(PathBuf, Vec<ListedFile>)>,
    pub reading: Reading,
    /// Whether damaged boards get messages.
    pub reports_damage: bool,
}

/// The file that is being read.
pub struct Current<'a> {
    pub path: &'a Path,
    name: OnceCell<String>,
}

impl Current<'_> {
    fn at(path: &Path) -> Current<'_> {
        Current { path, name: OnceCell::new() }
    }

    /// For messages, and safe to print.
    pub fn name(&self) -> &str {
        self.name.get_or_init(|| match is_standard_stream(self.path) {
            true => "<stdin>".to_owned(),
            false => name_of(self.path),
        })
    }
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
    pub fn list(paths: &[PathBuf], reading: Reading, output: Option<&Path>) -> Result<Files> {
        let named = paths.iter().map(|path| {
            let files = match is_standard_stream(path) {
                true => vec![ListedFile { path: path.clone(), is_in_folder: false }],
                false => source::list_files(path).map_err(|error| {
                    anyhow!(
                        "cannot read {}: {}",
                        name_of(path),
                        name_of(error.to_string().as_ref())
                    )
                })?,
            };
            Ok((path.clone(), files))
        });
        let files = Files { named: named.collect::<Result<_>>()?, reading, reports_damage: true };
        files.apart_from(output)
    }

    /// Keeps a picture from replacing boards in a folder. It may replace an older picture.
    pub fn apart_from_picture(self, svg: Option<&Path>) -> Result<Files> {
        match svg.filter(|path| path.extension() != Some("svg".as_ref())) {
            Some(path) => self.apart_from(Some(path)),
            None => Ok(self),
        }
    }

    /// Takes a file that the run writes out of the folders, or refuses it if it holds boards.
    /// `None` is standard output.
    fn apart_from(mut self, output: Option<&Path>) -> Result<Files> {
        let output_file = OutputFile::at(output);
        for (path, files) in &mut self.named {
            let is_output = |file: &mut ListedFile| file.is_in_folder && output_file.is(&file.path);
            let listed: Vec<_> = files.extract_if(.., is_output).collect();
            let unlisted = || output.filter(|output| overwriting::lies_in(path, output));
            if let Some(output) = listed.first().map(|file| &*file.path).or_else(unlisted) {
                overwriting::refuse_if_it_holds_boards(output, path)?;
            }
        }
        Ok(self)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.named.iter().flat_map(|(_, files)| files).map(|file| &*file.path)
    }

    /// Keeps only these of the folders' files.
    pub fn retain(&mut self, mut keeps: impl FnMut(&Path) -> bool) {
        for (_, files) in &mut self.named {
            files.retain(|file| !file.is_in_folder || keeps(&file.path));
        }
    }

    /// How many boards come before the first that is wanted.
    pub fn boards_before(&self) -> u64 {
        self.reading.range.as_ref().map_or(0, |range| range.start)
    }

    /// Solves the files, with the answers in order. There is no bar if results are streaming to the terminal.
    pub fn solve<Digest: Default + Send>(
        &self,
        pipeline: &Pipeline,
        streams_to_terminal: bool,
        digest: impl Fn(&Current<'_>, Solved<'_>, &mut Digest) + Sync,
        mut commit: impl FnMut(&Current<'_>, FinishedChunk<'_, Digest>) -> Result<()>,
    ) -> Result<Totals> {
        let count: usize = self.named.iter().map(|(_, files)| files.len()).sum();
        let mut log = Log::new(self.reading.strict, count > 1);
        let mut totals = Totals { bytes: 0, boards: 0, damaged: 0, status: Status::Fine };
        let is_typed = self.paths().any(is_standard_stream) && io::stdin().is_terminal();
        let mut progress =
            Progress::new(Some(count as u64)).unless(streams_to_terminal || is_typed);
        let (mut files_done, mut stored, mut reading) = (0, 0, self.reading.clone());
        let is_file = |(path, files): &(PathBuf, Vec<ListedFile>)| {
            !is_standard_stream(path)
                && matches!(files[..], [ListedFile { is_in_folder: false, .. }])
        };
        for group in self.named.chunk_by(|a, b| is_file(a) && is_file(b)) {
            let (named, files) = (&*group[0].0, group.iter().flat_map(|(_, files)| files));
            if is_typed && is_standard_stream(named) && !messages::is_quiet() {
                messages::say(format_args!("Type or paste boards. {END_OF_INPUT} ends the input."));
            }
            let first = Current::at(self.paths().next().unwrap_or(named));
            let culprit = if count == 1 { first.name() } else { "one of the inputs" };
            signals::on_bus_error(format!("{culprit}: {}", FileError::Shrank));
            let origin = match is_standard_stream(named) {
                true => Origin::StandardInput,
                false => Origin::Files(files.cloned().collect()),
            };
            let digest = |path: Option<&Path>, solved: Solved<'_>, into: &mut Digest| {
                digest(&Current::at(path.unwrap_or(named)), solved, into)
            };
            let outcome = pipeline.solve(reading.clone().of(origin), digest, |path, event| {
                let file = &Current::at(path.unwrap_or(named));
                match event {
                    Event::Chunk(chunk) => {
                        if self.reports_damage && chunk.report.summary.faults > 0 {
                            let errors = chunk.report.faults.iter().map(|fault| &fault.error);
                            progress.suspend(|| {
                                log.faults(file.name(), errors, chunk.report.summary.faults)
                            });
                        }
                        stored = chunk.stored_bytes;
                        if count == 1 {
                            progress.set_total(chunk.stored_length);
                        }
                        let done = if count == 1 { stored } else { files_done };
                        progress
                            .update(done, || counted(totals.boards + chunk.so_far.boards, "board"));
                        return commit(file, chunk);
                    }
                    Event::End(summary) => {
                        progress.suspend(|| log.finish_file(file.name(), summary));
                        totals.bytes += stored;
                        totals.boards += summary.boards;
                        totals.damaged += summary.damaged;
                        files_done += 1;
                        reading.range = reading
                            .range
                            .take()
                            .map(|range| after(summary.passed + summary.boards, &range));
                    }
                }
                Ok(())
            });
            match outcome {
                Err(error) if error.is::<Enough>() => break,
                outcome => outcome.map_err(|error| explain(named, error))?,
            }
            if reading.range.as_ref().is_some_and(|range| range.is_empty()) {
                break;
            }
        }
        if reading.range.is_some() && totals.boards == 0 {
            messages::warning("the input ends before --range starts");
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
            boards.extend(solved.boards());
        };
        self.solve(&pipeline, true, gather, |file, chunk| {
            chunk
                .report
                .with_errors(chunk.digest.drain(..))
                .try_for_each(|board| take(file.name(), board))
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
}

/// Adds the file's name to an error that is about the file.
fn explain(path: &Path, error: anyhow::Error) -> anyhow::Error {
    let name = Current::at(path).name().to_owned();
    match error.downcast() {
        Ok(FileError::InFolder { path, error }) => explain(&path, anyhow!(*error)),
        Ok(FileError::NotText(cause) | FileError::Ambiguous(cause)) => {
            anyhow!(messages::located(&name, &cause))
        }
        Ok(FileError::Read(cause)) => anyhow!("cannot read {name}: {cause}"),
        Ok(FileError::NoBoard) if path.is_dir() => {
            anyhow!("{name}: there is no board in this folder")
        }
        Ok(error @ FileError::NoBoard) if Language::of(path).is_some() => {
            anyhow!("{name}: {error}; to test a program, use the command judge")
        }
        Ok(error @ FileError::Changed) => {
            anyhow!("{name}: {error}; to read a file that still grows, pipe it in")
        }
        Ok(ref error @ FileError::NoColumn { ref columns, .. })
            if columns.concat().contains(char::REPLACEMENT_CHARACTER) =>
        {
            anyhow!("{name}: {error}; name the file's encoding, as in --encoding euc-kr")
        }
        Ok(error) => anyhow!(error).context(name),
        Err(error) => error,
    }
}
