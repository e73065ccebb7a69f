use std::io;
use std::num::NonZeroUsize;

use super::chunker::{Chunk, Chunker, Supply};
use super::mapping::Mapping;
use super::source::{Content, Extent, decoded};
use super::stream::{Buffer, Stream};
use super::{FileError, Solved, Source};
use crate::engine::Solver;
use crate::parallel;
use crate::text::{Fault, Found, ParseError, Reader, Remarks};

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
    /// Whether to object to every forgiven spelling.
    pub strict: bool,
    /// How many of a chunk's faults to hand over. The others are only counted.
    pub faults_kept: usize,
    /// `None` for the size that suits the source.
    pub chunk_bytes: Option<NonZeroUsize>,
}

/// What became of a chunk.
pub struct Piece<'a, Digest> {
    /// It is used again for a later chunk, so leave it empty.
    pub digest: &'a mut Digest,
    /// The first of its faults.
    pub faults: &'a [Fault],
    /// How many it has in all.
    pub fault_count: u64,
    /// The source up to the end of this chunk.
    pub so_far: &'a Summary,
}

impl<'a, Digest> Piece<'a, Digest> {
    /// Why each damaged board is damaged, as far as the faults were kept.
    pub fn damage(&self) -> impl Iterator<Item = &'a ParseError> + use<'a, Digest> {
        self.faults.iter().filter(|fault| fault.place.is_some()).map(|fault| &fault.error)
    }
}

/// What a source held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Its bytes, after decoding.
    pub bytes: u64,
    /// Its lines.
    pub lines: u64,
    /// Its boards, the damaged ones included.
    pub boards: u64,
    /// Its damaged boards.
    pub damaged: u64,
    /// Its damaged boards and all else that deserves a message.
    pub faults: u64,
    /// What it held besides boards.
    pub remarks: Remarks,
}

struct Worker {
    solver: Solver,
    buffer: Buffer,
    found: Found,
}

/// A chunk's results. Its line numbers go on from `lines_counted_before`.
#[derive(Default)]
struct Output<Digest> {
    digest: Digest,
    summary: Summary,
    faults: Vec<Fault>,
    lines_counted_before: u64,
    failure: Option<FileError>,
}

impl Pipeline {
    /// On all cores, without moves, and keeping every fault.
    pub fn new(solver: Solver) -> Pipeline {
        Pipeline {
            solver,
            threads: parallel::all_cores(),
            moves: false,
            strict: false,
            faults_kept: usize::MAX,
            chunk_bytes: None,
        }
    }

    /// Solves every board. `digest` runs on the solving threads, and gathers what is wanted of a
    /// chunk. `commit` gets the chunks in order, on the calling thread.
    pub fn run<Digest: Default + Send, Error: From<FileError>>(
        &self,
        source: Source,
        digest: impl Fn(Solved<'_>, &mut Digest) + Sync,
        mut commit: impl FnMut(Piece<'_, Digest>) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        let (threads, chunk_bytes) = self.share_out(&source);
        let decode = |input| decoded(input, self.strict).map_err(FileError::Read);
        let (mapping, stream) = match source.content {
            Content::Mapped(mapping) => (Some(mapping), None),
            Content::Steady(input) => (None, Some(Stream::Steady(Box::new(decode(input)?)))),
            Content::Halting(input) => {
                (None, Some(Stream::halting(decode(input)?).map_err(FileError::Read)?))
            }
        };
        let supply = match stream {
            Some(stream) => Supply::Stream(stream),
            None => Supply::Memory(mapping.as_ref().map_or(&[], Mapping::bytes)),
        };
        let reader = Reader::new(Some(self.solver.instructions()), self.strict);
        let mut chunker = Chunker::new(supply, chunk_bytes, reader);

        let mut total = Summary::default();
        parallel::in_order(
            threads,
            || Worker {
                solver: self.solver.clone(),
                buffer: Buffer::default(),
                found: Found::default(),
            },
            |worker| chunker.next(&mut worker.buffer),
            |worker, chunk, output| self.work(worker, chunk, output, &digest),
            |output| -> Result<(), Error> {
                source.extent.as_ref().map_or(Ok(()), Extent::check)?;
                let start = total.bytes as usize;
                output.append_to(&mut total);
                if let Some(mapping) = &mapping {
                    mapping.release(start..total.bytes as usize);
                }
                commit(Piece {
                    digest: &mut output.digest,
                    faults: &output.faults,
                    fault_count: output.summary.faults,
                    so_far: &total,
                })?;
                output.failure.take().map_or(Ok(()), |failure| Err(failure.into()))
            },
        )?;
        if total.boards == 0 && total.remarks != Remarks::default() {
            return Err(FileError::NoBoard.into());
        }
        Ok(total)
    }

    /// The number of threads, and the size of a chunk.
    pub(super) fn share_out(&self, source: &Source) -> (NonZeroUsize, usize) {
        let budget = match source.content {
            _ if self.faults_kept == usize::MAX => KEEPING_FAULTS,
            Content::Mapped(_) => MAPPED,
            _ => STREAMED,
        };
        let one_each = budget.in_flight / parallel::OUTPUTS_PER_THREAD;
        let threads = self.threads.get().min(one_each / SMALLEST_CHUNK);
        let suitable = budget.largest_chunk.min(one_each / threads);
        let chunk_bytes = self.chunk_bytes.map_or(suitable, NonZeroUsize::get);
        let chunks = source.bytes().map_or(u64::MAX, |bytes| bytes.div_ceil(chunk_bytes as u64));
        let threads = (threads as u64).min(chunks) as usize;
        (NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN), chunk_bytes)
    }

    fn work<Digest>(
        &self,
        Worker { solver, buffer, found }: &mut Worker,
        chunk: io::Result<Chunk<'_>>,
        output: &mut Output<Digest>,
        digest: impl Fn(Solved<'_>, &mut Digest),
    ) {
        let Output { summary, faults, failure, .. } = output;
        (*summary, found.remarks) = Default::default();
        faults.clear();
        let mut chunk = match chunk {
            Ok(chunk) => chunk,
            Err(error) => {
                return (output.lines_counted_before, *failure) = (0, Some(FileError::Read(error)));
            }
        };
        let mut text = chunk.text(buffer);
        (summary.bytes, output.lines_counted_before) = (text.len() as u64, chunk.reader.lines());
        let mut is_done = false;
        while !is_done {
            found.clear();
            *failure =
                chunk.reader.read(&mut text, found, Found::BATCH).err().map(FileError::NotText);
            is_done = text.is_empty() || failure.is_some();
            if is_done {
                chunk.reader.end_piece(chunk.ending, found);
            }
            let answers = solver.answer_few(&found.boards, self.moves);
            let solved = Solved { found, answers };
            digest(solved, &mut output.digest);

            summary.boards += solved.places() as u64;
            summary.damaged += (solved.places() - found.boards.len()) as u64;
            summary.faults += found.faults.len() as u64;
            let room = self.faults_kept - faults.len();
            faults.extend(found.faults.drain(..).take(room));
        }
        summary.lines = chunk.reader.lines() - output.lines_counted_before;
        summary.remarks = found.remarks;
    }
}

impl<Digest> Output<Digest> {
    /// Adds this chunk to the ones before it, whose lines give it its true line numbers.
    fn append_to(&mut self, total: &mut Summary) {
        let uncounted = total.lines - self.lines_counted_before;
        for fault in &mut self.faults {
            fault.error.move_down(uncounted);
        }
        if let Some(FileError::NotText(error)) = &mut self.failure {
            error.move_down(uncounted);
        }
        let Summary { bytes, lines, boards, damaged, faults, remarks } = self.summary;
        total.bytes += bytes;
        total.lines += lines;
        total.boards += boards;
        total.damaged += damaged;
        total.faults += faults;
        total.remarks.count = total.remarks.count.or(remarks.count);
        if let Some(line) = remarks.first_note {
            total.remarks.add_notes(line + uncounted, remarks.notes);
        }
    }
}
