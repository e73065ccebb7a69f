//! A file in memory, of which only the part in use counts against the process.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::Mmap;

/// Pages are given back in steps of this many bytes, since each step interrupts every thread.
const RELEASE_STEP: usize = 8 << 20;

/// Somebody's promise that no program will change the files that are mapped with it.
#[derive(Clone, Copy, Debug)]
pub struct MayMap(());

impl MayMap {
    /// # Safety
    ///
    /// The promise must be kept.
    pub unsafe fn promise() -> MayMap {
        MayMap(())
    }
}

pub struct Mapping(Mmap);

impl Mapping {
    pub fn new(file: &File, _: MayMap) -> io::Result<Mapping> {
        // SAFETY: whoever made the `MayMap` promised that the file does not change.
        unsafe { Mmap::map(file) }.map(Mapping)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Says that these bytes, and all before them, have been read.
    pub fn release(&self, read: Range<usize>) {
        let [start, end] = [read.start, read.end].map(|offset| offset - offset % RELEASE_STEP);
        if start < end {
            // SAFETY: the mapping is shared and read-only, so a page that is touched again comes
            // back from the file as it was. A failure only leaves the pages in memory.
            #[cfg(unix)]
            let _ = unsafe {
                self.0.unchecked_advise_range(
                    memmap2::UncheckedAdvice::DontNeed,
                    start,
                    end - start,
                )
            };
        }
    }
}
