//! One file or reader, opened as plain bytes.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use super::Bytes;
use super::decode::{Decoding, decoded, is_plain};
use super::live::Live;
use super::mapping::{Mapping, MayMap};
use super::stored::{Counted, Stamp, Stored};
use super::window::Window;
use crate::read::text::Ending;

/// Plain bytes, handed out a window at a time.
pub struct Source<'a> {
    supply: Supply<'a>,
    /// How many bytes the earlier windows held.
    taken: usize,
    /// The bytes of a stream that were read past the last cut.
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

impl Source<'static> {
    /// The rest of a file. It maps a regular one of plain bytes if that is allowed, and reads all else.
    pub fn file(
        mut file: File,
        may_map: Option<MayMap>,
        decoding: Decoding,
    ) -> io::Result<Source<'static>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Source::live(|| Ok(file), decoding);
        }
        // Files that the kernel makes up as they are read have no length, or cannot be mapped.
        let may_map = may_map.filter(|_| metadata.len() > 0);
        let start = file.stream_position().unwrap_or(0);
        let mapping = may_map.and_then(|may_map| Mapping::new(&file, may_map).ok());
        let file = Arc::new(file);
        let is_mappable = |mapping: &Mapping| {
            mapping.bytes().get(start as usize..).is_some_and(|rest| is_plain(rest, decoding))
        };
        let mut source = match mapping.filter(is_mappable).map(Arc::new) {
            Some(mapping) => {
                let stored = Stored { mapping: Some(mapping.clone()), ..Stored::default() };
                Source { taken: start as usize, ..Source::new(Supply::Mapped(mapping), stored) }
            }
            None => Source::ready(file.clone(), decoding)?,
        };
        (source.stored.file, source.stored.start) = (Some((file, Stamp::of(&metadata))), start);
        Ok(source)
    }

    /// As a file, since a regular one is read faster than a pipe is.
    #[cfg(unix)]
    pub fn standard_input(may_map: Option<MayMap>, decoding: Decoding) -> io::Result<Self> {
        let mut file = File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?);
        let source = Source::file(file.try_clone()?, may_map, decoding)?;
        if let Supply::Mapped(mapping) = &source.supply {
            // Whoever reads this input next must not get the same boards again.
            file.seek(io::SeekFrom::Start(mapping.bytes().len() as u64))?;
        }
        Ok(source)
    }

    /// On Windows a console has no metadata, and a pipe's are those of a regular file.
    #[cfg(not(unix))]
    pub fn standard_input(_: Option<MayMap>, decoding: Decoding) -> io::Result<Self> {
        Source::live(|| Ok(io::stdin()), decoding)
    }

    /// Input that may pause, even before it opens.
    pub fn live<Input: Read + Send + 'static>(
        open: impl FnOnce() -> io::Result<Input> + Send + 'static,
        decoding: Decoding,
    ) -> io::Result<Source<'static>> {
        let stored = Stored::default();
        let read = stored.read.clone();
        let live = Live::start(move || Ok(decoded(Box::new(Counted(open()?, read)), decoding)?.0))?;
        Ok(Source::new(Supply::Live(live), stored))
    }
}

impl<'a> Source<'a> {
    /// Input that never pauses.
    pub fn ready(input: impl Read + Send + 'a, decoding: Decoding) -> io::Result<Source<'a>> {
        let stored = Stored::default();
        let (bytes, is_compressed) =
            decoded(Box::new(Counted(input, stored.read.clone())), decoding)?;
        Ok(Source::new(Supply::Ready(bytes), Stored { is_compressed, ..stored }))
    }

    fn new(supply: Supply<'a>, stored: Stored) -> Source<'a> {
        Source { supply, taken: 0, left_over: Vec::new(), stored, failure: None }
    }

    /// Reports a pause as soon as no more bytes are ready, without the usual wait.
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
