//! One file or reader, opened as plain bytes.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Bytes;
use super::decode::{decoded, is_plain};
use super::error::FileError;
use super::live::Live;
use super::mapping::{Mapping, MayMap};
use super::window::Window;
use crate::text::Ending;

/// Plain bytes, handed out a window at a time.
pub struct Source<'a> {
    supply: Supply<'a>,
    /// How many bytes were in earlier windows, and those of a stream that came with the last.
    taken: usize,
    left_over: Vec<u8>,
    stored: Stored,
    /// An error that waits until the bytes before it have been handed out.
    failure: Option<io::Error>,
}

enum Supply<'a> {
    Mapped(Arc<Mapping>),
    /// Read from a disk or from memory, and so never kept waiting.
    Ready(Bytes<'a>),
    Live(Live),
}

/// What is known of the bytes as they are stored, before any decoding.
#[derive(Clone, Default)]
pub struct Stored {
    /// A regular file, and how long it was at first.
    file: Option<(Arc<File>, u64)>,
    is_compressed: bool,
    mapping: Option<Arc<Mapping>>,
    read: Arc<AtomicU64>,
}

impl Source<'static> {
    /// Maps a regular file of plain text if that is allowed, and reads all else. With `keeps_mark`,
    /// UTF-16 still starts with a byte-order mark once it is decoded.
    pub fn file(
        mut file: File,
        may_map: Option<MayMap>,
        keeps_mark: bool,
    ) -> io::Result<Source<'static>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Source::live(file, keeps_mark);
        }
        // Files that the kernel makes up as they are read have no length, or cannot be mapped.
        let may_map = may_map
            .filter(|_| metadata.len() > 0 && file.stream_position().is_ok_and(|at| at == 0));
        let mapping = may_map.and_then(|may_map| Mapping::new(&file, may_map).ok());
        let file = Arc::new(file);
        let mut source = match mapping.filter(|mapping| is_plain(mapping.bytes())).map(Arc::new) {
            Some(mapping) => Source::new(
                Supply::Mapped(mapping.clone()),
                Stored { mapping: Some(mapping), ..Stored::default() },
            ),
            None => Source::ready(file.clone(), keeps_mark)?,
        };
        source.stored.file = Some((file, metadata.len()));
        Ok(source)
    }

    /// As a file, since a regular one is read faster than a pipe is.
    #[cfg(unix)]
    pub fn standard_input(keeps_mark: bool) -> io::Result<Source<'static>> {
        let file = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
        Source::file(file.into(), None, keeps_mark)
    }

    /// On Windows a console has no metadata, and a pipe's are those of a regular file.
    #[cfg(not(unix))]
    pub fn standard_input(keeps_mark: bool) -> io::Result<Source<'static>> {
        Source::live(io::stdin(), keeps_mark)
    }

    /// Input that may pause.
    pub fn live(
        input: impl Read + Send + 'static,
        keeps_mark: bool,
    ) -> io::Result<Source<'static>> {
        let stored = Stored::default();
        let input = Box::new(Counted(input, stored.read.clone()));
        Ok(Source::new(
            Supply::Live(Live::start(move || Ok(decoded(input, keeps_mark)?.0))?),
            stored,
        ))
    }
}

impl<'a> Source<'a> {
    /// Input that never pauses.
    pub fn ready(input: impl Read + Send + 'a, keeps_mark: bool) -> io::Result<Source<'a>> {
        let stored = Stored::default();
        let (bytes, is_compressed) =
            decoded(Box::new(Counted(input, stored.read.clone())), keeps_mark)?;
        Ok(Source::new(Supply::Ready(bytes), Stored { is_compressed, ..stored }))
    }

    fn new(supply: Supply<'a>, stored: Stored) -> Source<'a> {
        Source { supply, taken: 0, left_over: Vec::new(), stored, failure: None }
    }

    /// Makes it a pause whenever nothing more has come.
    pub fn without_waiting(mut self) -> Source<'a> {
        if let Supply::Live(live) = &mut self.supply {
            live.waits = false;
        }
        self
    }

    /// What is known of its bytes before decoding.
    pub fn stored(&self) -> &Stored {
        &self.stored
    }

    /// Starts the window behind the last one.
    pub fn start(&self, window: &mut Window) {
        if let Supply::Mapped(mapping) = &self.supply {
            (window.mapping, window.range) = (Some(mapping.clone()), self.taken..self.taken);
        } else {
            window.restart(self.taken);
            window.append(&self.left_over);
        }
    }

    /// Adds about `wanted` bytes, or fewer if they are slow to come, and says what follows. A failure
    /// is first a pause, so that every board before it is answered, however the bytes came.
    pub fn widen(&mut self, window: &mut Window, wanted: usize) -> io::Result<Ending> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        let ending = |has_more| if has_more { Ending::More } else { Ending::End };
        let outcome = match &mut self.supply {
            Supply::Mapped(mapping) => {
                window.range.end = mapping.bytes().len().min(window.range.end + wanted);
                Ok(ending(window.range.end < mapping.bytes().len()))
            }
            Supply::Ready(input) => window.append_from(input, wanted).map(ending),
            Supply::Live(live) => live.append_to(window, wanted),
        };
        Ok(outcome.map_err(|error| self.failure = Some(error)).unwrap_or(Ending::Pause))
    }

    /// Ends the window after `length` bytes. The rest starts the next.
    pub fn cut(&mut self, window: &mut Window, length: usize) {
        if window.mapping.is_none() {
            window.bytes()[length..].clone_into(&mut self.left_over);
        }
        window.range.end = window.range.start + length;
        self.taken = self.taken.wrapping_add(length);
    }
}

impl Stored {
    /// The length of a regular file.
    pub fn bytes(&self) -> Option<u64> {
        self.file.as_ref().map(|&(_, bytes)| bytes).filter(|&bytes| bytes > 0)
    }

    /// About how many plain bytes there are, if that is known.
    pub fn plain_bytes(&self) -> Option<u64> {
        self.bytes().filter(|_| !self.is_compressed)
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.is_some()
    }

    /// Says that these plain bytes, and all before them, are done with. Returns how many stored
    /// bytes have been read.
    pub fn pass(&self, done: Range<u64>) -> Result<u64, FileError> {
        // What is read from a file that has shrunk may be zeros, or end early.
        if let Some((file, bytes)) = &self.file
            && file.metadata().map_err(FileError::Read)?.len() < *bytes
        {
            return Err(FileError::Shrank);
        }
        let Some(mapping) = &self.mapping else { return Ok(self.read.load(Ordering::Relaxed)) };
        mapping.release(done.start as usize..done.end as usize);
        Ok(done.end)
    }
}

struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| _ = self.1.fetch_add(bytes as u64, Ordering::Relaxed))
    }
}
