//! How large the chunks are, so that the text in flight is bounded whatever the number of threads.

use std::num::NonZeroUsize;

use crate::bulk::parallel::OUTPUTS_PER_THREAD;
use crate::read::source::Stored;
use crate::simd::InstructionSet;

struct Budget {
    largest_chunk: usize,
    in_flight: usize,
}

/// Chunks so large that handing one over costs little.
const MAPPED: Budget = Budget { largest_chunk: 2 << 20, in_flight: 24 << 20 };
/// Chunks so small that what is read stays in the CPU's cache. With smaller ones, the threads often
/// wait for their turn to read.
const STREAMED: Budget = Budget { largest_chunk: 512 << 10, in_flight: 12 << 20 };
/// A chunk of nothing but damage has faults that take forty times its own room.
const KEEPING_FAULTS: Budget = Budget { largest_chunk: 256 << 10, in_flight: 3 << 19 };
/// Rather than go below this, a run takes fewer threads.
const SMALLEST_CHUNK: usize = 32 << 10;

#[derive(Clone, Copy)]
pub struct Sharing {
    pub most_threads: NonZeroUsize,
    pub keeps_all_faults: bool,
    /// `None` for the size that suits a source.
    pub chunk_bytes: Option<NonZeroUsize>,
    pub instructions: InstructionSet,
}

impl Sharing {
    fn budget(self, stored: &Stored) -> Budget {
        match stored.is_mapped() {
            _ if self.keeps_all_faults => KEEPING_FAULTS,
            true => MAPPED,
            false => STREAMED,
        }
    }

    fn threads_within_budget(self, stored: &Stored) -> usize {
        self.most_threads
            .get()
            .min(self.budget(stored).in_flight / OUTPUTS_PER_THREAD / SMALLEST_CHUNK)
    }

    pub fn chunk_bytes(self, stored: &Stored) -> usize {
        let Budget { largest_chunk, in_flight } = self.budget(stored);
        let share = in_flight / OUTPUTS_PER_THREAD / self.threads_within_budget(stored);
        // One byte more than a small file has shows that it ends.
        let suitable = largest_chunk.min(share).min(length(stored).saturating_add(1));
        self.chunk_bytes.map_or(suitable, NonZeroUsize::get)
    }

    /// No more than there are chunks.
    pub fn threads(self, stored: &Stored) -> NonZeroUsize {
        let chunks = length(stored).div_ceil(self.chunk_bytes(stored));
        NonZeroUsize::new(self.threads_within_budget(stored).min(chunks))
            .unwrap_or(NonZeroUsize::MIN)
    }
}

fn length(stored: &Stored) -> usize {
    stored.plain_bytes().and_then(|bytes| usize::try_from(bytes).ok()).unwrap_or(usize::MAX)
}
