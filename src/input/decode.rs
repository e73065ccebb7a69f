//! Stored bytes to text.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Bytes;
use crate::text;

/// The crates that recognise these take text that starts with `80` for zlib, or lose short files.
#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    fn of(start: &[u8]) -> Option<Compression> {
        match start {
            [0x1F, 0x8B, ..] => Some(Compression::Gzip),
            // A frame, or one to skip, with which pzstd starts.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            _ => None,
        }
    }

    #[cfg(feature = "compression")]
    fn undo(self, input: Bytes<'_>) -> io::Result<Bytes<'_>> {
        match self {
            Compression::Gzip => Ok(super::archive::gzip(input)),
            Compression::Zstd => super::archive::zstd(input),
        }
    }

    #[cfg(not(feature = "compression"))]
    fn undo(self, _: Bytes<'_>) -> io::Result<Bytes<'_>> {
        let message =
            "it is compressed, and marble-escape was built without the feature `compression`";
        Err(io::Error::new(io::ErrorKind::Unsupported, message))
    }
}

/// Whether [`decoded`] would leave bytes that start like this as they are.
pub fn is_plain(start: &[u8]) -> bool {
    Compression::of(start).is_none() && !text::is_utf16(start)
}

/// Decompresses, and turns UTF-16 with a byte-order mark into UTF-8. Also returns whether the
/// input was compressed.
pub fn decoded(input: Bytes<'_>, keeps_mark: bool) -> io::Result<(Bytes<'_>, bool)> {
    let (mut start, mut rest) = first_bytes(Box::new(Fused(Some(input))))?;
    let compression = Compression::of(&start);
    if let Some(compression) = compression {
        (start, rest) = first_bytes(compression.undo(Box::new(Cursor::new(start).chain(rest)))?)?;
    }
    // The decoder takes the mark away, so it is given a second one.
    if keeps_mark && text::is_utf16(&start) {
        start = [&start[..2], &start].concat();
    }
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build_with_buffer(Cursor::new(start).chain(rest), vec![0; 32 << 10])?;
    Ok((Box::new(text), compression.is_some()))
}

fn first_bytes(mut input: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start, input))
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

/// One read, tried again if a signal interrupts it.
pub fn read_some(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => return read,
        }
    }
}
