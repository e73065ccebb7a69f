//! Runs the program many times at once, and gives the results as if the runs had been made in turn.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::case::Case;
use super::command::{Command, Limits, OUTPUT_CAP, Run};
use super::verdict::Verdict;
use crate::bulk::parallel;
use crate::cli::problem::Problem;
use crate::puzzle::Board;

/// The [`Limits::grace`] among other runs, and for a run on its own. The first keeps a
/// program that leaves a daemon behind from being slow to judge, and may cut the output short.
const SHORT_GRACE: Duration = Duration::from_millis(200);
const LONG_GRACE: Duration = Duration::from_secs(2);
/// A run on many boards gets the time of one more run for each this many of them.
const BOARDS_PER_TIMEOUT: usize = 100;
/// It may also print so many more bytes for each.
const OUTPUT_PER_BOARD: usize = 64;

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub command: &'a Command,
    pub problem: Problem,
    pub timeout: Duration,
    /// Whether the program reads boards until its input ends.
    pub is_batch: bool,
    pub threads: NonZeroUsize,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

/// What the program did on a case.
pub struct Attempt {
    pub case: Case,
    /// `None` if it was right.
    pub verdict: Option<Verdict>,
    pub run: Run,
    /// Whether it failed, and was then right on the same case.
    pub is_unsteady: bool,
}

/// Why no more runs can be made.
pub enum Stop {
    CannotRun(io::Error),
    Interrupted,
}

impl Examiner<'_> {
    /// Hands `take` the attempt on each case, in order, until it breaks off. A failure that `counts`
    /// is first [tried again](Self::tried_again) with nothing else running.
    pub fn examine<T>(
        &self,
        cases: impl Iterator<Item: Into<Case>> + Send,
        counts: impl Fn(&Verdict) -> bool,
        mut take: impl FnMut(Attempt) -> ControlFlow<T>,
    ) -> Result<Option<T>, Stop> {
        let (machine, is_decided) = (RwLock::new(()), AtomicBool::new(false));
        let is_cancelled = || is_decided.load(Ordering::Relaxed) || (self.is_interrupted)();
        let mut settle = |attempt: Result<Attempt, Stop>| {
            let mut attempt = attempt?;
            if attempt.verdict.as_ref().is_some_and(&counts) {
                let alone = machine.write().unwrap_or_else(PoisonError::into_inner);
                attempt = self.tried_again(attempt, is_cancelled)?;
                let flow = take(attempt);
                // The runs that are waiting need not start.
                is_decided.store(flow.is_break(), Ordering::Relaxed);
                drop(alone);
                return Ok(flow);
            }
            Ok(take(attempt))
        };
        let outcome = parallel::map_in_order(
            self.threads,
            cases.map(Into::into),
            |case| {
                let _among_others = machine.read().unwrap_or_else(PoisonError::into_inner);
                self.attempt(case, SHORT_GRACE, is_cancelled)
            },
            |attempt| {
                let ending = settle(attempt).map(ControlFlow::break_value).transpose();
                is_decided.store(ending.is_some(), Ordering::Relaxed);
                ending.map_or(Ok(()), Err)
            },
        );
        outcome.err().transpose()
    }

    /// The attempt on each board. No failure is tried again.
    pub fn attempt_all(
        &self,
        boards: impl Iterator<Item = Board> + Send,
    ) -> Result<Vec<Attempt>, Stop> {
        let mut attempts = Vec::new();
        let keep = |attempt| {
            attempts.push(attempt);
            ControlFlow::<()>::Continue(())
        };
        self.examine(boards, |_| false, keep).map(|_| attempts)
    }

    /// The attempt on one case. A failure is tried again.
    pub fn attempt_one(&self, case: Case) -> Result<Attempt, Stop> {
        let attempt = self.attempt(case, SHORT_GRACE, self.is_interrupted)?;
        match attempt.verdict {
            Some(_) => self.tried_again(attempt, self.is_interrupted),
            None => Ok(attempt),
        }
    }

    /// A busy machine can cause a time-out, or make us miss the end of the output. Then the second
    /// try counts. Any other failure is the program's own, and stands whatever the second try shows.
    fn tried_again(
        &self,
        failure: Attempt,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Attempt, Stop> {
        let again = self.attempt(failure.case.clone(), LONG_GRACE, is_cancelled)?;
        let is_forgiven = match failure.verdict {
            Some(Verdict::TimeOut) => true,
            Some(Verdict::WrongAnswer | Verdict::WrongPath(_)) => {
                failure.run.is_cut_short && again.run.output.starts_with(&failure.run.output)
            }
            _ => false,
        };
        let is_unsteady = again.verdict.is_none();
        Ok(if is_forgiven { again } else { Attempt { is_unsteady, ..failure } })
    }

    pub fn limits(&self, case: &Case) -> Limits {
        let later_boards = case.boards().len() - 1;
        Limits {
            time: self.timeout.saturating_mul((1 + later_boards / BOARDS_PER_TIMEOUT) as u32),
            output: OUTPUT_CAP + OUTPUT_PER_BOARD * later_boards,
            grace: SHORT_GRACE,
        }
    }

    fn attempt(
        &self,
        case: Case,
        grace: Duration,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Attempt, Stop> {
        if is_cancelled() {
            return Err(Stop::Interrupted);
        }
        let limits = Limits { grace, ..self.limits(&case) };
        let run = self.command.run(&case.to_string(), &limits, is_cancelled);
        let run = run.map_err(Stop::CannotRun)?.ok_or(Stop::Interrupted)?;
        let verdict = Verdict::of(self.problem, case.boards(), &run);
        Ok(Attempt { case, verdict, run, is_unsteady: false })
    }

    /// Runs `work` with an examiner that is also interrupted once `time` has passed.
    pub fn for_at_most<T>(&self, time: Duration, work: impl FnOnce(&Examiner<'_>) -> T) -> T {
        let (deadline, is_interrupted) = (std::time::Instant::now() + time, self.is_interrupted);
        work(&Examiner {
            is_interrupted: &|| std::time::Instant::now() > deadline || is_interrupted(),
            ..*self
        })
    }
}

impl Attempt {
    /// The kind of its verdict, as `--format json` spells it.
    pub fn verdict_name(&self) -> &'static str {
        self.verdict.as_ref().map_or("right", Verdict::name)
    }
}
