use std::fs::File;
use std::io::{self, Read, Seek};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::FileError;
use super::mapping::Mapping;
use crate::text;

/// Where boards come from.
pub struct Source {
    pub(super) content: Content,
    pub(super) extent: Option<Extent>,
}

pub(super) enum Content {
    Mapped(Mapping),
    /// Read from a disk or from memory.
    Steady(Box<dyn Read + Send>),
    /// A pipe or a terminal, which may keep its reader waiting.
    Halting(Box<dyn Read + Send>),
}

/// A regular file, and how long it was at first.
pub(super) struct Extent {
    file: File,
    bytes: u64,
}

impl Source {
    /// Maps a regular file if `may_map`, and streams all else.
    pub fn file(mut file: File, may_map: bool) -> io::Result<Source> {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::new(
                io::ErrorKind::IsADirectory,
                "this is a folder, not a file",
            ));
        }
        if !metadata.is_file() {
            return Ok(Source::halting(file));
        }
        let extent = Some(Extent { file: file.try_clone()?, bytes: metadata.len() });
        // Files that the kernel makes up as they are read have no length, or cannot be mapped.
        let is_mappable = may_map && metadata.len() > 0 && file.stream_position()? == 0;
        let content = match is_mappable.then(|| Mapping::new(&file)) {
            Some(Ok(mapping)) if !text::is_utf16(mapping.bytes()) => Content::Mapped(mapping),
            _ => Content::Steady(Box::new(file)),
        };
        Ok(Source { content, extent })
    }

    /// Input that may pause.
    pub fn halting(input: impl Read + Send + 'static) -> Source {
        Source { content: Content::Halting(Box::new(input)), extent: None }
    }

    /// Input that never pauses.
    pub fn steady(input: impl Read + Send + 'static) -> Source {
        Source { content: Content::Steady(Box::new(input)), extent: None }
    }

    /// The length of a regular file.
    pub fn bytes(&self) -> Option<u64> {
        self.extent.as_ref().map(|extent| extent.bytes).filter(|&bytes| bytes > 0)
    }
}

impl Extent {
    /// What is read from a file that has shrunk may be zeros, or end early.
    pub fn check(&self) -> Result<(), FileError> {
        let bytes = self.file.metadata().map_err(FileError::Read)?.len();
        if bytes < self.bytes { Err(FileError::Shrank) } else { Ok(()) }
    }
}

/// Is not read again once it has ended: a terminal would wait for another Ctrl-D.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        self.0.take_if(|_| bytes == 0 && !buffer.is_empty());
        Ok(bytes)
    }
}

/// Turns UTF-16 with a byte-order mark into UTF-8, and leaves all else as it is.
pub(super) fn decoded(input: Box<dyn Read + Send>, strict: bool) -> io::Result<impl Read + Send> {
    let mut input = Fused(Some(input));
    // The decoder takes the mark away, so a strict reader is given a second one to object to.
    let mut start = Vec::new();
    if strict {
        input.by_ref().take(2).read_to_end(&mut start)?;
    }
    let start = start.repeat(1 + usize::from(text::is_utf16(&start)));
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build_with_buffer(io::Cursor::new(start).chain(input), vec![0; 64 * 1024])
}
