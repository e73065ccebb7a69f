//! The runs themselves, and what is kept of them.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, bail};

use super::meter::Meter;
use super::{Interrupted, advice};
use crate::cli::files::{Enough, Files};
use crate::cli::judge::{Attempt, Examiner, FEATURES, Stop, examine_in_batches, features};
use crate::cli::signals;
use crate::cli::status::Status;
use crate::cli::terminal::messages::{counted, name_of};
use crate::puzzle::Board;

/// A file may be of any size, so only so many of its boards are held, and so many that passed.
const MOST_BOARDS: usize = 1024;

pub struct Trial<'a> {
    examiner: Examiner<'a>,
    keeps_going: bool,
    meter: &'a mut Meter,
    results: Results,
}

#[derive(Default)]
pub struct Results {
    /// How many boards were tried. Without `--batch`, each has a run of its own.
    pub runs: u64,
    pub failed: u64,
    /// The first of each kind of verdict, with the number of its run.
    pub failures: Vec<(u64, Attempt)>,
    pub passed: Vec<Board>,
    /// With `--keep-going`, for each of [`FEATURES`], the boards that passed and all that have it.
    pub by_feature: [(u64, u64); FEATURES.len()],
}

impl<'a> Trial<'a> {
    pub fn new(examiner: Examiner<'a>, keeps_going: bool, meter: &'a mut Meter) -> Trial<'a> {
        Trial { examiner, keeps_going, meter, results: Results::default() }
    }

    pub fn runs(&self) -> u64 {
        self.results.runs
    }

    pub fn into_results(self) -> Results {
        self.results
    }

    pub fn try_files(&mut self, files: Files) -> Result<Status> {
        let mut boards = Vec::new();
        let status = files.each_valid(|board| {
            boards.push(board);
            if boards.len() == MOST_BOARDS {
                self.try_boards(boards.drain(..))?;
                // Reading may block, and no run is under way.
                signals::resume();
            }
            if self.is_over() { Err(Enough.into()) } else { Ok(()) }
        })?;
        self.try_boards(boards.into_iter()).map(|()| status)
    }

    pub fn try_boards(&mut self, boards: impl Iterator<Item = Board> + Send) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let examiner = self.examiner;
        signals::defer();
        let outcome = if examiner.is_batch {
            examine_in_batches(&examiner, boards, |board, failure| self.note(board, failure))
        } else {
            let take = |attempt: Attempt| {
                self.note(*attempt.case.last(), attempt.verdict.is_some().then_some(attempt))
            };
            examiner.examine(boards, |_| true, take).map(drop)
        };
        match outcome {
            Ok(()) => Ok(()),
            Err(Stop::Interrupted) => bail!(Interrupted),
            Err(Stop::CannotRun(error)) => {
                let program = Path::new(&examiner.command.program);
                bail!(
                    "cannot run {}: {error}{}",
                    name_of(program),
                    advice::on_starting(program, &error)
                )
            }
        }
    }

    fn is_over(&self) -> bool {
        self.results.failed > 0 && !self.keeps_going
    }

    fn note(&mut self, board: Board, failure: Option<Attempt>) -> ControlFlow<()> {
        let Results { runs, failed, failures, passed, by_feature } = &mut self.results;
        let has_passed = failure.is_none();
        (*runs, *failed) = (*runs + 1, *failed + u64::from(!has_passed));
        if self.keeps_going {
            for (counts, _) in by_feature
                .iter_mut()
                .zip(features(&board, self.examiner.problem))
                .filter(|&(_, has)| has)
            {
                *counts = (counts.0 + u64::from(has_passed), counts.1 + 1);
            }
        }
        passed.extend((has_passed && passed.len() < MOST_BOARDS).then_some(board));
        if let Some(failure) = failure
            && !failures.iter().any(|(_, earlier)| earlier.verdict_name() == failure.verdict_name())
        {
            failures.push((*runs, failure));
        }
        self.meter.update(*runs, || format!("{} passed", counted(*runs - *failed, "board")));
        if self.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
