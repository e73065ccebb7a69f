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
    /// Blocks from a thread that does the waiting, so that this side can notice a pause.
    Halting(Receiver<io::Result<Vec<u8>>>),
}

impl Stream {
    /// The thread ends with the input, or with the first read after the stream is dropped.
    pub fn halting(mut input: impl Read + Send + 'static) -> Stream {
        let (sender, blocks) = bounded(16);
        thread::spawn(move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = match input.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    read => read.map(|bytes| buffer[..bytes].to_vec()),
                };
                let has_failed = block.is_err();
                if sender.send(block).is_err() || has_failed {
                    return;
                }
            }
        });
        Stream::Halting(blocks)
    }

    /// Appends about `wanted` bytes, or fewer if they are slow to come, and says what follows.
    pub fn append_to(&mut self, buffer: &mut Buffer, wanted: usize) -> io::Result<Ending> {
        match self {
            Stream::Steady(input) => loop {
                match input.read(buffer.spare(wanted)) {
                    Ok(0) => return Ok(Ending::End),
                    Ok(bytes) => {
                        buffer.filled += bytes;
                        return Ok(Ending::More);
                    }
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => return Err(error),
                }
            },
            Stream::Halting(blocks) => {
                let (start, mut deadline) = (buffer.filled, Instant::now() + PAUSE);
                while buffer.filled - start < wanted {
                    match blocks.recv_deadline(deadline) {
                        Ok(block) => buffer.extend(&block?),
                        Err(RecvTimeoutError::Disconnected) => return Ok(Ending::End),
                        Err(RecvTimeoutError::Timeout) if buffer.filled > start => break,
                        Err(RecvTimeoutError::Timeout) => return Ok(Ending::Pause),
                    }
                    deadline = deadline.min(Instant::now() + GATHERING);
                }
                Ok(Ending::More)
            }
        }
    }
}

/// Bytes, in storage that is zeroed once and not before every read.
#[derive(Default)]
pub struct Buffer {
    storage: Vec<u8>,
    filled: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.storage[..self.filled]
    }

    pub fn truncate(&mut self, length: usize) {
        self.filled = self.filled.min(length);
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.filled += bytes.len();
    }

    fn spare(&mut self, bytes: usize) -> &mut [u8] {
        let end = self.filled + bytes;
        self.storage.resize(self.storage.len().max(end), 0);
        &mut self.storage[self.filled..end]
    }
}
