//! What is known of a source's bytes as they are stored, before any decoding.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use super::mapping::Mapping;
use crate::read::FileError;

/// What shows that a file has been written to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Stamp {
        Stamp { bytes: metadata.len(), modified: metadata.modified().ok() }
    }
}

#[derive(Clone, Default)]
pub struct Stored {
    /// A regular file, how it was at first, and where in it the reading starts.
    pub(super) file: Option<(Arc<File>, Stamp)>,
    pub(super) start: u64,
    pub(super) is_compressed: bool,
    pub(super) mapping: Option<Arc<Mapping>>,
    pub(super) read: Arc<AtomicU64>,
}

impl Stored {
    /// How many bytes a regular file has for reading.
    pub fn bytes(&self) -> Option<u64> {
        self.file
            .as_ref()
            .map(|(_, stamp)| stamp.bytes.saturating_sub(self.start))
            .filter(|&bytes| bytes > 0)
    }

    /// About how many plain bytes there are, if that is known.
    pub fn plain_bytes(&self) -> Option<u64> {
        self.bytes().filter(|_| !self.is_compressed)
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.is_some()
    }

    /// The error if the file has changed, since what was read of it may then be a mixture.
    pub fn check(&self) -> Result<(), FileError> {
        // Files that the kernel makes up as they are read have no length, and no steady time.
        let Some((file, first)) = self.file.as_ref().filter(|(_, first)| first.bytes > 0) else {
            return Ok(());
        };
        match Stamp::of(&file.metadata().map_err(FileError::Read)?) {
            now if now == *first => Ok(()),
            now if now.bytes < first.bytes => Err(FileError::Shrank),
            _ => Err(FileError::Changed),
        }
    }

    /// Says that these plain bytes, and all before them, are done with, and checks the file. Returns
    /// how many stored bytes have been read.
    pub fn pass(&self, done: Range<u64>) -> Result<u64, FileError> {
        self.check()?;
        let Some(mapping) = &self.mapping else { return Ok(self.read.load(Ordering::Relaxed)) };
        mapping.release((self.start + done.start) as usize..(self.start + done.end) as usize);
        Ok(done.end)
    }
}

/// Counts the bytes that are read.
pub struct Counted<R>(pub R, pub Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| _ = self.1.fetch_add(bytes as u64, Ordering::Relaxed))
    }
}
