//! A pipe or a terminal, which may keep its reader waiting.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::Bytes;
use super::decode::read_some;
use super::window::Window;
use crate::read::text::Ending;

/// How long it must be silent before its last board is taken to be complete.
const PAUSE: Duration = Duration::from_millis(50);
/// How long text from a slow pipe waits for more to fill its chunk.
const GATHERING: Duration = Duration::from_millis(2);
/// What a pipe holds on Linux.
const READ_BYTES: usize = 64 * 1024;

/// A thread does the waiting and delivers what it reads, so that this side can notice a pause. An
/// empty delivery is the end.
pub struct Live {
    deliveries: Receiver<io::Result<Vec<u8>>>,
    /// Whether it must be silent for a while before that is a pause.
    pub waits: bool,
}

impl Live {
    /// The thread ends with the input, or with the first read after this is dropped.
    pub fn start(
        open: impl FnOnce() -> io::Result<Bytes<'static>> + Send + 'static,
    ) -> io::Result<Live> {
        let (sender, deliveries) = mpsc::sync_channel(16);
        let pump = move || {
            let (mut input, mut buffer) = match open() {
                Ok(input) => (input, vec![0; READ_BYTES]),
                Err(error) => return drop(sender.send(Err(error))),
            };
            loop {
                let delivery =
                    read_some(&mut input, &mut buffer).map(|bytes| buffer[..bytes].to_vec());
                let is_last = !delivery.as_ref().is_ok_and(|delivery| !delivery.is_empty());
                if sender.send(delivery).is_err() || is_last {
                    return;
                }
            }
        };
        match thread::Builder::new().spawn(pump) {
            Ok(_) => Ok(Live { deliveries, waits: true }),
            Err(error) => Err(io::Error::other(format!("no thread can be started: {error}"))),
        }
    }

    /// Appends about `wanted` bytes, or fewer if they are slow to come.
    pub fn append_to(&self, window: &mut Window, wanted: usize) -> io::Result<Ending> {
        let (mut appended, mut deadline) = (0, Instant::now() + PAUSE);
        while appended < wanted {
            let delivery = match self
                .deliveries
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(delivery) => delivery?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("the reader panicked"));
                }
                Err(RecvTimeoutError::Timeout) if appended > 0 && self.waits => break,
                Err(RecvTimeoutError::Timeout) => return Ok(Ending::Pause),
            };
            if delivery.is_empty() {
                return Ok(Ending::End);
            }
            window.append(&delivery);
            let gathering = if self.waits { GATHERING } else { Duration::ZERO };
            (appended, deadline) =
                (appended + delivery.len(), deadline.min(Instant::now() + gathering));
        }
        Ok(Ending::More)
    }
}
