//! The longest puzzle of a size: a search that finds long ones, and a proof of the longest.

mod climbing;
mod proof;
#[cfg(test)]
mod tests;

pub use climbing::climb_for_longest;
pub use proof::{Proof, Shard};

use std::convert::Infallible;
use std::num::NonZeroUsize;

use crate::bulk::parallel;
use crate::puzzle::Board;
use crate::tools::analysis::Distances;

/// A board, and its answer with no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The board.
    pub board: Board,
    /// Its fewest tilts.
    pub tilts: u16,
}

/// What a search has found so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The longest puzzle so far, and the first found of those as long.
    pub best: Option<Record>,
    /// How many layouts it has tried.
    pub layouts: u64,
}

impl Findings {
    /// Keeps the hardest placing of the maze just searched, if it is a new best.
    fn consider(&mut self, distances: &Distances) {
        self.keep_better(distances.hardest().map(|(board, tilts)| Record { board, tilts }));
    }

    fn keep_better(&mut self, record: Option<Record>) {
        if record.map(|record| record.tilts) > self.best.map(|best| best.tilts) {
            self.best = record;
        }
    }
}

/// How a long search is run and watched.
pub struct Effort<'a> {
    /// How many threads.
    pub threads: NonZeroUsize,
    /// Every thread asks this many times a second.
    pub must_stop: &'a (dyn Fn() -> bool + Sync),
    /// The calling thread calls this about once a second, or more often.
    pub report: &'a mut dyn FnMut(&Findings),
}

impl Effort<'_> {
    fn search<Task>(
        self,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(Task) -> Findings + Sync,
    ) -> Findings {
        let (mut findings, must_stop) = (Findings::default(), self.must_stop);
        let Ok(()) = parallel::map_in_order(
            self.threads,
            tasks.take_while(|_| !must_stop()),
            work,
            |later| {
                findings.keep_better(later.best);
                findings.layouts += later.layouts;
                (self.report)(&findings);
                Ok::<(), Infallible>(())
            },
        );
        findings
    }
}
