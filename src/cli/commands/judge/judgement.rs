//! Judges a command from start to end: tries the boards, shrinks what fails, and looks for the cause.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::meter::Meter;
use super::trial::{Results, Trial};
use super::{NO_BOARD, Options};
use crate::cli::files::Files;
use crate::cli::judge::{
    Attempt, Command, Diagnosis, Examiner, Language, Limits, Patience, Shrunk, Syllabus, diagnose,
    shrink,
};
use crate::cli::options::Common;
use crate::cli::signals;
use crate::cli::status::Status;
use crate::puzzle::{Board, Size};

/// No more of the user's boards than this are held in memory.
const MOST_HELD: usize = 1_000_000;

/// It serves one solution after another.
pub struct Judge<'a> {
    options: &'a Options,
    common: &'a Common,
    patience: Patience,
    /// The boards of `--boards`: those still to be read, and those that are held.
    files: Option<Files>,
    own_boards: Vec<Board>,
    /// Whether any of them were damaged.
    pub status: Status,
    /// Choosing boards takes as long as a fast solution does, so they are kept for the next one.
    chosen: Vec<Board>,
    syllabus: Syllabus,
}

pub struct Judgement {
    pub results: Results,
    pub findings: Vec<Finding>,
    /// What the runs took, without the shrinking.
    pub seconds: f64,
    /// The `--runs` that tries the same boards, if the clock decided how many there were.
    pub runs_to_repeat: Option<u64>,
}

/// A failure, shrunk and looked into.
pub struct Finding {
    pub run: u64,
    pub first_size: Size,
    /// The `--runs` that gets as far, if the clock decided that.
    pub runs_to_repeat: Option<u64>,
    pub shrunk: Shrunk,
    pub limits: Limits,
    pub diagnoses: Vec<Diagnosis>,
}

impl<'a> Judge<'a> {
    pub fn new(options: &'a Options, common: &'a Common, patience: Patience) -> Result<Judge<'a>> {
        Ok(Judge {
            options,
            common,
            patience,
            files: Some(options.interpreting.files(options.boards.as_slice(), common)?),
            own_boards: Vec::new(),
            status: Status::Fine,
            chosen: Vec::new(),
            syllabus: Syllabus::new(options.problem, options.seed),
        })
    }

    /// Reads `--boards` now, for any number of solutions. Otherwise the first judgement tries those
    /// boards as they come.
    pub fn holding_own_boards(mut self) -> Result<Judge<'a>> {
        if let Some(files) = self.files.take() {
            self.status = files.each_valid(|board| {
                self.own_boards.push(board);
                ensure!(self.own_boards.len() <= MOST_HELD, "source files take at most a million boards: for more, build the solution and give it after --");
                Ok(())
            })?;
        }
        let Options { runs, time, .. } = *self.options;
        ensure!(runs != Some(0) || time.is_some() || !self.own_boards.is_empty(), NO_BOARD);
        Ok(self)
    }

    /// `language` is that of the source, if the command was built from one.
    pub fn judge(
        &mut self,
        command: &Command,
        language: Option<Language>,
        meter: &mut Meter,
    ) -> Result<Judgement> {
        let options @ &Options { problem, batch, keep_going, .. } = self.options;
        let examiner = Examiner {
            command,
            problem,
            timeout: options.timeout(language),
            is_batch: batch,
            threads: self.common.jobs(),
            is_interrupted: &signals::has_come,
        };
        let (mut trial, started) = (Trial::new(examiner, keep_going, meter), Instant::now());
        match self.files.take() {
            Some(files) => self.status = trial.try_files(files)?,
            None => trial.try_boards(self.own_boards.iter().copied())?,
        }
        let own_runs = trial.runs();
        let wanted = (0..).take_while(|&run| options.wants_more(run, started.elapsed()));
        trial.try_boards(wanted.map_while(|run| self.chosen_board(run as usize)))?;
        let (mut results, seconds) = (trial.into_results(), started.elapsed().as_secs_f64());
        ensure!(results.runs > 0, NO_BOARD);

        let is_by_clock = options.runs.is_none() || options.time.is_some();
        let runs_to_repeat = |run: u64| {
            run.checked_sub(own_runs)
                .filter(|&chosen| is_by_clock && chosen >= options.fewest_runs())
        };
        let failures = std::mem::take(&mut results.failures).into_iter();
        let findings = failures.map(|(run, failure)| Finding {
            runs_to_repeat: runs_to_repeat(run),
            ..self.look_into(&examiner, run, failure, &results.passed, meter)
        });
        let (findings, runs_to_repeat) = (findings.collect(), runs_to_repeat(results.runs));
        Ok(Judgement { results, findings, seconds, runs_to_repeat })
    }

    fn chosen_board(&mut self, index: usize) -> Option<Board> {
        if index == self.chosen.len() {
            self.chosen.extend(self.syllabus.next());
        }
        self.chosen.get(index).copied()
    }

    fn look_into(
        &self,
        examiner: &Examiner<'_>,
        run: u64,
        failure: Attempt,
        passed: &[Board],
        meter: &mut Meter,
    ) -> Finding {
        let Options { seed, no_shrink, .. } = *self.options;
        let first_size = failure.case.last().size();
        let shrunk = if no_shrink {
            Shrunk { smallest: failure, was_cut_short: false }
        } else {
            shrink(examiner, failure, seed, self.patience, |case| {
                meter.update(run, || {
                    format!("run {run} failed; shrinking its board, now {}", case.last().size())
                });
            })
        };
        meter.update(run, || format!("run {run} failed; looking for the mistake"));
        let diagnoses = diagnose(examiner, &shrunk.smallest, passed, seed);
        let limits = examiner.limits(&shrunk.smallest.case);
        Finding { run, first_size, runs_to_repeat: None, shrunk, limits, diagnoses }
    }
}
