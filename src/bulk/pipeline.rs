//! The loop that solves an input: threads take chunks, and the caller gets their digests in order.

use std::num::NonZeroUsize;
use std::path::Path;

use super::ledger::{Event, Ledger};
use super::report::Report;
use super::sharing::Sharing;
use super::sources::{Desk, Sources, Task};
use crate::bulk::parallel;
use crate::engine::Solver;
use crate::read::{FileError, Input};
use crate::write::Solved;

/// How to solve an [`Input`].
#[derive(Clone, Debug)]
pub struct Pipeline {
    /// Each thread gets a clone.
    pub solver: Solver,
    /// The most threads to solve on.
    pub threads: NonZeroUsize,
    /// Whether to work out the moves too.
    pub moves: bool,
    /// How many of a chunk's faults to hand over. The others are only counted.
    pub faults_kept: usize,
    /// Whether a digest takes only a few bytes for a board, so that many can wait for their turn.
    pub has_small_digests: bool,
    /// `None` for the size that suits the source.
    pub chunk_bytes: Option<NonZeroUsize>,
}

impl Pipeline {
    /// On the solver's threads, without moves, and keeping every fault.
    pub fn new(solver: Solver) -> Pipeline {
        let threads = parallel::at_most(solver.threads());
        Pipeline {
            solver,
            threads,
            moves: false,
            faults_kept: usize::MAX,
            has_small_digests: false,
            chunk_bytes: None,
        }
    }

    /// Solves every board of an input. `digest` runs on the solving threads, and gathers what is wanted
    /// of a chunk. `listen` gets the chunks in order, on the calling thread. Both also get the path of
    /// the chunk's file, if the input has several or is a folder.
    pub fn solve<Digest: Default + Send, Error: From<FileError>>(
        &self,
        input: Input<'_>,
        digest: impl Fn(Option<&Path>, Solved<'_>, &mut Digest) + Sync,
        mut listen: impl FnMut(Option<&Path>, Event<'_, Digest>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (sharing, strict) = (self.sharing(), input.reading.strict);
        let mut sources = Sources::new(input.origin, input.reading, sharing)?;
        let mut ledger = Ledger::new(input.on_warning, sources.is_folder());
        parallel::sequences_in_order(
            sharing.threads(sources.only_source().unwrap_or(&Default::default())),
            sources.apart(),
            || (self.solver.clone(), Desk::new(sharing.instructions, strict)),
            |sources, (_, desk)| sources.next(desk),
            |(solver, desk), task: Task, (report, into): &mut (Report, Digest)| {
                let source = task.source.clone();
                report.read(task, desk, self.faults_kept, |found| {
                    let answers = solver.answer_few(&found.boards, self.moves);
                    digest(source.path.as_deref(), Solved { found, answers }, into);
                });
                self.bytes_held(report)
            },
            |(report, digest)| ledger.enter(report, digest, &mut listen),
        )?;
        Ok(ledger.close()?)
    }

    pub(super) fn sharing(&self) -> Sharing {
        Sharing {
            most_threads: self.threads,
            keeps_all_faults: self.faults_kept == usize::MAX,
            chunk_bytes: self.chunk_bytes,
            instructions: self.solver.instructions(),
        }
    }

    /// About how much memory a chunk's report and digest take.
    fn bytes_held(&self, report: &Report) -> usize {
        let (boards, text) = (report.summary.boards as usize, report.summary.bytes as usize);
        let digest = if self.has_small_digests { 4 * boards } else { text + 160 * boards };
        // A fault holds its line, and a mapped page stays in memory until its chunk's turn.
        let holds_text = !report.faults.is_empty() || report.source.stored.is_mapped();
        digest + 256 * report.faults.len() + if holds_text { text } else { 0 }
    }
}
