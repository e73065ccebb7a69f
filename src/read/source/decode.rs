//! Stored bytes to text.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Bytes;
use crate::puzzle::ParseValueError;
use crate::read::{packed, text};

/// A format that is recognised by its first bytes. The crates for this mistake text that starts
/// with `80` for zlib, or lose short files.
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

/// How bytes become text.
#[derive(Clone, Copy, Debug, Default)]
pub enum Decoding {
    /// They stay as they are, unless they start with the byte-order mark of UTF-16.
    #[default]
    ByMark,
    /// They always stay as they are.
    Never,
    /// They are in this encoding.
    As(&'static Encoding),
}

impl Decoding {
    /// Whether it leaves bytes that start like this as they are, once they are decompressed.
    fn keeps(self, start: &[u8]) -> bool {
        match self {
            Decoding::ByMark => !text::line::is_utf16(start),
            Decoding::Never => true,
            Decoding::As(_) => packed::is_packed(start) || start.is_empty(),
        }
    }
}

/// The encoding with this label in the Encoding Standard.
pub fn encoding(label: &str) -> Result<&'static Encoding, ParseValueError> {
    let error = ParseValueError(
        "the label of an encoding, such as euc-kr (which includes CP949), shift_jis or utf-16le",
    );
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(error)
}

/// Whether [`decoded`] would leave bytes that start like this as they are.
pub fn is_plain(start: &[u8], decoding: Decoding) -> bool {
    Compression::of(start).is_none() && decoding.keeps(start)
}

/// Decompresses and decodes. Also returns whether the input was compressed.
pub fn decoded(input: Bytes<'_>, decoding: Decoding) -> io::Result<(Bytes<'_>, bool)> {
    let (mut start, mut rest) = first_bytes(Box::new(Fused(Some(input))))?;
    let compression = Compression::of(&start);
    if let Some(compression) = compression {
        (start, rest) = first_bytes(compression.undo(Box::new(Cursor::new(start).chain(rest)))?)?;
    }
    let (is_kept, bytes) = (decoding.keeps(&start), Cursor::new(start).chain(rest));
    let encoding = if let Decoding::As(encoding) = decoding { Some(encoding) } else { None };
    let text: Bytes<'_> = match is_kept {
        true => Box::new(bytes),
        // Into a buffer of under four bytes, the decoder loses some of the last character.
        false => Box::new(BufReader::new(
            DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes),
        )),
    };
    Ok((text, compression.is_some()))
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
