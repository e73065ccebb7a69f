//! Input that is read rather than mapped.

use std::io::{self, ErrorKind, Read};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use crate::text::Ending;

/// How long a pipe must be silent before its last board is taken to be complete.
const PAUSE: Duration = Duration::from_millis(50);
/// How long text from a slow pipe waits for more to fill its chunk.
const GATHERING: Duration = Duration::from_millis(2);
/// What a pipe holds on Linux.
const BLOCK_BYTES: usize = 64 * 1024;

pub enum Stream {
    /// Never keeps its reader waiting.
    Steady(Box<dyn Read + Send>),
    /// Blocks from a thread that does the waiting, so that this side can notice a pause. An
    /// empty block is the end.
    Halting(Receiver<io::Result<Vec<u8>>>),
}

impl Stream {
    /// The thread ends with the input, or with the first read after the stream is dropped.
    pub fn halting(mut input: impl Read + Send + 'static) -> io::Result<Stream> {
        let (sender, blocks) = bounded(16);
        thread::Builder::new()
            .spawn(move || {
                let mut buffer = vec![0; BLOCK_BYTES];
                loop {
                    let block =
                        read_some(&mut input, &mut buffer).map(|bytes| buffer[..bytes].to_vec());
                    let is_last = !block.as_ref().is_ok_and(|block| !block.is_empty());
                    if sender.send(block).is_err() || is_last {
                        return;
                    }
                }
            })
            .map_err(|error| io::Error::other(format!("no thread can be started: {error}")))?;
        Ok(Stream::Halting(blocks))
    }

    /// Appends about `wanted` bytes, or fewer if they are slow to come, and says what follows.
    pub fn append_to(&mut self, buffer: &mut Buffer, wanted: usize) -> io::Result<Ending> {
        match self {
            Stream::Steady(input) => {
                let bytes = read_some(input, buffer.spare(wanted))?;
                buffer.end += bytes;
                Ok(if bytes == 0 { Ending::End } else { Ending::More })
            }
            Stream::Halting(blocks) => {
                let (start, mut deadline) = (buffer.end, Instant::now() + PAUSE);
                while buffer.end - start < wanted {
                    match blocks.recv_deadline(deadline) {
                        Ok(Ok(block)) if block.is_empty() => return Ok(Ending::End),
                        Ok(block) => buffer.extend(&block?),
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(io::Error::other("the reader panicked"));
                        }
                        Err(RecvTimeoutError::Timeout) if buffer.end > start => break,
                        Err(RecvTimeoutError::Timeout) => return Ok(Ending::Pause),
                    }
                    deadline = deadline.min(Instant::now() + GATHERING);
                }
                Ok(Ending::More)
            }
        }
    }
}

fn read_some(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            read => return read,
        }
    }
}

/// Bytes, in storage that is zeroed once and not before every read.
#[derive(Default)]
pub struct Buffer {
    storage: Vec<u8>,
    start: usize,
    end: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.storage[self.start..self.end]
    }

    /// Empties the buffer for the bytes from `offset` of a stream on. They get the place in a cache
    /// line that they have in the file, without which the kernel's copy is much slower on AMD.
    pub fn restart(&mut self, offset: usize) {
        self.start = offset.wrapping_sub(self.storage.as_ptr().addr()) % 64;
        self.end = self.start;
        self.spare(0);
    }

    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub fn truncate(&mut self, length: usize) {
        self.end = self.end.min(self.start + length);
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.end += bytes.len();
    }

    fn spare(&mut self, bytes: usize) -> &mut [u8] {
        let end = self.end + bytes;
        self.storage.resize(self.storage.len().max(end), 0);
        &mut self.storage[self.end..end]
    }
}
