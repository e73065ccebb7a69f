use std::num::NonZeroUsize;
use std::path::Path;

use super::chunker::Chunker;
use super::input::{Input, Reading};
use super::report::Report;
use super::solved::Solved;
use super::sources::Sources;
use super::summary::Summary;
use crate::engine::Solver;
use crate::input::{FileError, Source, Stored, Window};
use crate::parallel;
use crate::text::Found;

/// How the text in flight is bounded, whatever the number of threads.
struct Budget {
    largest_chunk: usize,
    in_flight: usize,
}

/// Chunks so large that handing one over costs little.
const MAPPED: Budget = Budget { largest_chunk: 2 << 20, in_flight: 24 << 20 };
/// Chunks so small that what is read stays in the second-level cache.
const STREAMED: Budget = Budget { largest_chunk: 256 << 10, in_flight: 12 << 20 };
/// A chunk of nothing but damage has faults that take forty times its own room.
const KEEPING_FAULTS: Budget = Budget { largest_chunk: 256 << 10, in_flight: 3 << 19 };
/// Rather than go below this, a run takes fewer threads.
const SMALLEST_CHUNK: usize = 32 << 10;

/// How to solve a [`Source`].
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
    /// `None` for the size that suits the source.
    pub chunk_bytes: Option<NonZeroUsize>,
}

/// What became of a chunk.
pub struct FinishedChunk<'a, Digest> {
    /// It is used again for a later chunk, so leave it empty.
    pub digest: &'a mut Digest,
    /// Its faults.
    pub report: &'a Report,
    /// The source up to the end of this chunk.
    pub so_far: &'a Summary,
    /// How many of the source's stored bytes have been read.
    pub stored_bytes: u64,
    /// How many there are, if that is known.
    pub stored_length: Option<u64>,
}

/// What happens to each of an input's sources, in this order.
pub enum Event<'a, Digest> {
    /// It is about to be opened.
    Start,
    /// One of its chunks is solved.
    Chunk(FinishedChunk<'a, Digest>),
    /// It was read to its end.
    End(&'a Summary),
}

/// What ended the run of a source early.
enum Stop<E> {
    File(FileError),
    Caller(E),
}

impl<E> From<FileError> for Stop<E> {
    fn from(error: FileError) -> Stop<E> {
        Stop::File(error)
    }
}

struct Worker {
    solver: Solver,
    window: Window,
    found: Found,
}

impl Pipeline {
    /// On the solver's threads, without moves, and keeping every fault.
    pub fn new(solver: Solver) -> Pipeline {
        let threads = parallel::at_most(solver.threads());
        Pipeline { solver, threads, moves: false, faults_kept: usize::MAX, chunk_bytes: None }
    }

    /// [`Pipeline::run`] for each source of an input. Both functions also get the source's path if it
    /// was found in a folder.
    pub fn solve<Digest: Default + Send, Error: From<FileError>>(
        &self,
        input: Input<'_>,
        digest: impl Fn(Option<&Path>, Solved<'_>, &mut Digest) + Sync,
        mut listen: impl FnMut(Option<&Path>, Event<'_, Digest>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut sources = Sources::new(input);
        while let Some(next) = sources.next()? {
            let member = next.member();
            let member = member.as_deref();
            listen(member, Event::Start)?;
            let (source, reading) = sources.open(next).map_err(|error| error.in_file(member))?;
            let outcome = self.run(
                source,
                reading,
                |solved, into| digest(member, solved, into),
                |chunk| {
                    sources.take_in(chunk.report, member);
                    listen(member, Event::Chunk(chunk)).map_err(Stop::Caller)
                },
            );
            let summary = outcome.map_err(|stop| match stop {
                Stop::File(error) => error.in_file(member).into(),
                Stop::Caller(error) => error,
            })?;
            listen(member, Event::End(&summary))?;
            sources.finish(&summary, member)?;
        }
        Ok(())
    }

    /// Solves every board of a source. `digest` runs on the solving threads, and gathers what is wanted of a
    /// chunk. `commit` gets the chunks in order, on the calling thread.
    pub fn run<Digest: Default + Send, Error: From<FileError>>(
        &self,
        source: Source<'_>,
        reading: Reading,
        digest: impl Fn(Solved<'_>, &mut Digest) + Sync,
        mut commit: impl FnMut(FinishedChunk<'_, Digest>) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        let (stored, mut total) = (source.stored().clone(), Summary::before(&reading));
        let (threads, chunk_bytes) = self.share_out(&stored);
        let mut chunker = Chunker::new(source, chunk_bytes, reading, self.solver.instructions());
        parallel::in_order(
            threads,
            || Worker {
                solver: self.solver.clone(),
                window: Window::default(),
                found: Found::default(),
            },
            |worker| chunker.next(&mut worker.window),
            |Worker { solver, window, found }, chunk, (report, into): &mut (Report, Digest)| {
                report.read(chunk, window, found, self.faults_kept, |found| {
                    digest(
                        Solved { found, answers: solver.answer_few(&found.boards, self.moves) },
                        into,
                    );
                });
            },
            |(report, digest)| -> Result<(), Error> {
                let stored_bytes = report.append_to(&mut total, &stored)?;
                commit(FinishedChunk {
                    digest,
                    report,
                    so_far: &total,
                    stored_bytes,
                    stored_length: stored.bytes(),
                })?;
                Ok(report.close(&mut total)?)
            },
        )?;
        Ok(total)
    }

    /// The number of threads, and the size of a chunk.
    pub(super) fn share_out(&self, stored: &Stored) -> (NonZeroUsize, usize) {
        let budget = match stored.is_mapped() {
            _ if self.faults_kept == usize::MAX => KEEPING_FAULTS,
            true => MAPPED,
            false => STREAMED,
        };
        let one_each = budget.in_flight / parallel::OUTPUTS_PER_THREAD;
        let threads = self.threads.get().min(one_each / SMALLEST_CHUNK);
        let length = stored
            .plain_bytes()
            .and_then(|bytes| usize::try_from(bytes).ok())
            .unwrap_or(usize::MAX);
        // One byte more than a small file has shows that it ends.
        let suitable = budget.largest_chunk.min(one_each / threads).min(length.saturating_add(1));
        let chunk_bytes = self.chunk_bytes.map_or(suitable, NonZeroUsize::get);
        (
            NonZeroUsize::new(threads.min(length.div_ceil(chunk_bytes)))
                .unwrap_or(NonZeroUsize::MIN),
            chunk_bytes,
        )
    }
}
