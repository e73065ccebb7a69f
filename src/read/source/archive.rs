//! gzip and zstd, read as their own tools read them.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::Bytes;

/// The largest window that `zstd --long` can ask for, as a power of two.
const LARGEST_WINDOW: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub fn gzip(input: Bytes<'_>) -> Bytes<'_> {
    let first = GzDecoder::new(BufReader::with_capacity(32 << 10, input));
    Box::new(Archive(JoinedGzip(Some(first)), "gzip"))
}

pub fn zstd(input: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let mut decoder = zstd::Decoder::new(input)?;
    decoder.window_log_max(LARGEST_WINDOW)?;
    Ok(Box::new(Archive(decoder, "zstd")))
}

/// One member of gzip after the other. flate2's own reader for that refuses the zeros with which tapes
/// and block devices pad them.
struct JoinedGzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for JoinedGzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let bytes = member.read(buffer)?;
            if bytes > 0 || buffer.is_empty() {
                return Ok(bytes);
            }
            let rest = member.get_mut().fill_buf()?;
            match (rest.len(), rest.iter().take_while(|&&byte| byte == 0).count()) {
                (0, _) => self.0 = None,
                (_, 0) => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                (_, zeros) => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}

/// Says what a decoder's errors are about.
struct Archive<R>(R, &'static str);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            None => io::Error::new(
                error.kind(),
                format!("the {} data is cut short or corrupt ({error})", self.1),
            ),
            Some(_) => error,
        })
    }
}
