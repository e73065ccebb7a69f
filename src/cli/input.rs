//! Runs files of boards through the pipeline, with their messages and a progress bar.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::Common;
use super::log::Log;
use super::output::Output;
use super::progress::Progress;
use super::{Status, files, messages};
use crate::bulk::{Piece, Pipeline, Solved};
use crate::engine::Solver;
use crate::picture::counted;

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
pub struct Totals {
    pub bytes: u64,
    pub boards: u64,
    pub damaged: u64,
    pub status: Status,
}

impl Inputs {
    pub fn pipeline(&self, solver: Solver, common: &Common) -> Pipeline {
        Pipeline {
            threads: common.threads(),
            strict: self.strict,
            faults_kept: Log::MOST_MESSAGES,
            ..Pipeline::new(solver)
        }
    }

    /// Solves the files one after the other, as [`Pipeline::run`] does one. `commit` gets the
    /// file's name too. There is no bar if results are streaming to the terminal.
    pub fn solve<Digest: Default + Send>(
        &self,
        pipeline: &Pipeline,
        streams_to_terminal: bool,
        digest: impl Fn(Solved<'_>, &mut Digest) + Sync,
        mut commit: impl FnMut(&str, Piece<'_, Digest>) -> Result<()>,
    ) -> Result<Totals> {
        let (mut summaries, mut log) = (Vec::new(), Log::new(self.strict));
        for path in &self.files {
            let (name, source) = files::open(path, !self.no_mmap)?;
            let is_typed = files::is_standard_input(path) && io::stdin().is_terminal();
            if is_typed && !messages::is_quiet() {
                messages::say("Type or paste boards. Ctrl-D ends the input.");
            }
            let mut progress =
                Progress::new(source.bytes()).unless(streams_to_terminal || is_typed);
            let summary = pipeline.run(source, &digest, |piece| {
                if piece.fault_count > 0 {
                    let errors = piece.faults.iter().map(|fault| &fault.error);
                    progress.suspend(|| log.faults(&name, errors, piece.fault_count));
                }
                progress.update(piece.so_far.bytes, || counted(piece.so_far.boards, "board"));
                commit(&name, piece)
            });
            drop(progress);
            let summary = summary.map_err(|error| files::explain(&name, error))?;
            log.remarks(&name, &summary);
            summaries.push(summary);
        }
        Ok(Totals {
            bytes: summaries.iter().map(|summary| summary.bytes).sum(),
            boards: summaries.iter().map(|summary| summary.boards).sum(),
            damaged: summaries.iter().map(|summary| summary.damaged).sum(),
            status: log.status(),
        })
    }

    /// [`Inputs::solve`] for a digest that is the text to print.
    pub fn print(
        &self,
        pipeline: &Pipeline,
        output: &mut Output,
        write: impl Fn(Solved<'_>, &mut Vec<u8>) + Sync,
    ) -> Result<Totals> {
        self.solve(pipeline, output.is_terminal(), write, |_, piece| {
            output.write(piece.digest.drain(..))
        })
    }
}
