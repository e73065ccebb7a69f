//! Many runs in parallel, with the result that one after the other would give.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Command, Problem, Run, Verdict};
use crate::parallel;
use crate::puzzle::Board;

/// The grace of [`Command::run`] among other runs, and for a run on its own. The first keeps a
/// program that leaves a daemon behind from being slow to judge, and may cut the output short.
const SHORT_GRACE: Duration = Duration::from_millis(200);
const LONG_GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub command: &'a Command,
    pub problem: Problem,
    pub threads: NonZeroUsize,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

pub struct Failure {
    /// Which of the boards tried it was, from 0.
    pub index: usize,
    pub board: Board,
    pub verdict: Verdict,
    pub run: Run,
}

/// Why no more runs can be made.
pub enum Stop {
    CannotRun(io::Error),
    Interrupted,
}

impl Examiner<'_> {
    /// Tries `count` boards, and returns the first with a verdict that `counts`, and that recurs
    /// with nothing else running. `on_pass` is called for each board before it.
    pub fn first_failure(
        &self,
        count: usize,
        board: impl Fn(usize) -> Board + Sync,
        counts: impl Fn(&Verdict) -> bool,
        mut on_pass: impl FnMut(),
    ) -> Result<Option<Failure>, Stop> {
        let mut start = 0;
        loop {
            let is_decided = AtomicBool::new(false);
            let outcome = parallel::map_in_order(
                self.threads,
                start..count,
                |index| self.examine(index, board(index), SHORT_GRACE, &is_decided),
                |result| match result {
                    Ok(failure)
                        if !failure.as_ref().is_some_and(|failure| counts(&failure.verdict)) =>
                    {
                        on_pass();
                        Ok(())
                    }
                    decisive => {
                        is_decided.store(true, Ordering::Relaxed);
                        Err(Box::new(decisive))
                    }
                },
            );
            let Some(failure) = outcome.err().map(|decisive| *decisive).transpose()?.flatten()
            else {
                return Ok(None);
            };
            // All other runs have ended by now, and cannot be what disturbs this one.
            let again =
                self.examine(failure.index, failure.board, LONG_GRACE, &AtomicBool::new(false))?;
            if let Some(failure) = again.filter(|failure| counts(&failure.verdict)) {
                return Ok(Some(failure));
            }
            on_pass();
            start = failure.index + 1;
        }
    }

    fn examine(
        &self,
        index: usize,
        board: Board,
        grace: Duration,
        is_decided: &AtomicBool,
    ) -> Result<Option<Failure>, Stop> {
        let is_cancelled = || is_decided.load(Ordering::Relaxed) || (self.is_interrupted)();
        let run = self.command.run(format!("{board:#}\n").as_bytes(), grace, is_cancelled);
        let run = run.map_err(Stop::CannotRun)?.ok_or(Stop::Interrupted)?;
        Ok(Verdict::of(self.problem, &board, &run).map(|verdict| Failure {
            index,
            board,
            verdict,
            run,
        }))
    }
}
