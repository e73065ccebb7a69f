//! Cuts the input into chunks of whole lines, each with a reader in the state to start on it.

use std::io;

use super::stream::{Buffer, Stream};
use crate::text::{Ending, Reader, line};

pub enum Supply<'a> {
    /// What is left of a mapped file.
    Memory(&'a [u8]),
    Stream(Stream),
}

pub struct Chunk<'a> {
    /// `None` if the text is in the buffer that [`Chunker::next`] was given.
    mapped: Option<&'a [u8]>,
    pub reader: Reader,
    pub ending: Ending,
}

impl<'a> Chunk<'a> {
    pub fn text<'b>(&self, buffer: &'b Buffer) -> &'b [u8]
    where
        'a: 'b,
    {
        self.mapped.unwrap_or(buffer.bytes())
    }
}

pub struct Chunker<'a> {
    supply: Supply<'a>,
    chunk_bytes: usize,
    /// Of a stream: how many bytes were in chunks, and the start of a line that came with the last.
    taken: usize,
    unfinished_line: Vec<u8>,
    /// Whether the last chunk ended in a CR, which the next bytes may make a longer line end.
    was_cut_at_cr: bool,
    /// `None` once the input has ended.
    reader: Option<Reader>,
}

impl<'a> Chunker<'a> {
    pub fn new(supply: Supply<'a>, chunk_bytes: usize, reader: Reader) -> Chunker<'a> {
        Chunker {
            supply,
            chunk_bytes,
            taken: 0,
            unfinished_line: Vec::new(),
            was_cut_at_cr: false,
            reader: Some(reader),
        }
    }

    /// A chunk may be empty: this never waits longer than a pause.
    pub fn next(&mut self, buffer: &mut Buffer) -> Option<io::Result<Chunk<'a>>> {
        let reader = self.reader.take()?;
        Some(self.cut(buffer, reader.is_strict()).map(|(mapped, ending)| {
            let chunk = Chunk { mapped, reader, ending };
            if ending != Ending::End {
                self.reader.insert(chunk.reader.clone()).skip(chunk.text(buffer), ending);
            }
            chunk
        }))
    }

    fn cut(&mut self, buffer: &mut Buffer, strict: bool) -> io::Result<(Option<&'a [u8]>, Ending)> {
        match &mut self.supply {
            Supply::Memory(rest) => {
                let mut length = self.chunk_bytes;
                let (length, ending) = loop {
                    let ending = if length < rest.len() { Ending::More } else { Ending::End };
                    match where_to_cut(&rest[..length.min(rest.len())], ending) {
                        (0, Ending::More) => length *= 2,
                        cut => break cut,
                    }
                };
                Ok((rest.split_off(..length), ending))
            }
            Supply::Stream(stream) => {
                buffer.restart(self.taken);
                buffer.extend(&self.unfinished_line);
                let ending = stream.append_to(buffer, self.chunk_bytes)?;
                if self.was_cut_at_cr && !buffer.bytes().is_empty() {
                    buffer.skip(line::rest_of_end(buffer.bytes()));
                    self.was_cut_at_cr = false;
                }
                let (mut length, ending) = where_to_cut(buffer.bytes(), ending);
                // Somebody may be waiting, and only `--strict` cares which line end it will be.
                if ending == Ending::Pause && !strict && buffer.bytes().ends_with(b"\r") {
                    (length, self.was_cut_at_cr) = (buffer.bytes().len(), true);
                }
                buffer.bytes()[length..].clone_into(&mut self.unfinished_line);
                self.taken = self.taken.wrapping_add(length);
                buffer.truncate(length);
                Ok((None, ending))
            }
        }
    }
}

/// Behind the last whole line. A line that is too long is left in, for the reader to refuse.
fn where_to_cut(text: &[u8], ending: Ending) -> (usize, Ending) {
    let whole = line::whole_lines(text);
    if ending == Ending::End || text.len() - whole >= line::SURELY_TOO_LONG {
        (text.len(), Ending::End)
    } else {
        (whole, ending)
    }
}
