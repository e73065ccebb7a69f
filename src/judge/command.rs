//! One run of the user's program: no shell, bounded time, bounded output, no survivors.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// How much of either output is kept. More standard output than this is a flood.
pub const OUTPUT_CAP: usize = 64 * 1024;
/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(5);

pub struct Command {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub timeout: Duration,
}

pub struct Run {
    pub end: End,
    pub output: Vec<u8>,
    pub error_output: Vec<u8>,
    pub has_read_input: bool,
}

#[derive(Clone, Copy)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// Ends the program and all that it started, however the run ends.
struct Family(Box<dyn ChildWrapper>);

impl Command {
    /// `None` if `is_cancelled` became true first. `grace` is how long to wait for the rest of the
    /// output once the program has ended, since a process that got away may hold a pipe open.
    pub fn run(
        &self,
        input: &[u8],
        grace: Duration,
        is_cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<Run>> {
        // A board fits in any pipe, so this cannot block. What is left in it later was never read.
        let (mut unread, mut feed) = io::pipe()?;
        feed.write_all(input)?;
        drop(feed);
        let stdin = unread.try_clone()?;
        let mut command = CommandWrap::with_new(&self.program, |command| {
            command.args(&self.arguments);
            command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let (mut family, started) = (Family(command.spawn()?), Instant::now());

        let (sender, blocks) = mpsc::sync_channel(4);
        forward(family.0.stdout().take(), 0, sender.clone())?;
        forward(family.0.stderr().take(), 1, sender)?;
        let mut outputs = [Vec::new(), Vec::new()];
        let keep = |outputs: &mut [Vec<u8>; 2], (pipe, block): (usize, Vec<u8>)| {
            let room = (OUTPUT_CAP + 1).saturating_sub(outputs[pipe].len());
            outputs[pipe].extend(block.into_iter().take(room));
        };

        let mut nap = Duration::from_micros(50);
        let end = loop {
            match blocks.recv_timeout(POLL) {
                Ok(block) => keep(&mut outputs, block),
                Err(RecvTimeoutError::Timeout) => {}
                // Both pipes are closed, so it is most likely about to exit.
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(nap);
                    nap = POLL.min(2 * nap);
                }
            }
            match family.0.try_wait()? {
                _ if is_cancelled() => return Ok(None),
                _ if outputs[0].len() > OUTPUT_CAP => break End::Flooded,
                Some(status) => break End::Exited(status),
                None if started.elapsed() > self.timeout => break End::TimedOut,
                None => {}
            }
        };
        drop(family);
        let deadline = Instant::now() + grace;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(block) = blocks.recv_timeout(left)
        {
            keep(&mut outputs, block);
        }
        let [output, error_output] = outputs;
        let end = if output.len() > OUTPUT_CAP { End::Flooded } else { end };
        let has_read_input = unread.read_to_end(&mut Vec::new())? < input.len();
        Ok(Some(Run { end, output, error_output, has_read_input }))
    }
}

/// Sends on what comes down a pipe, until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    number: usize,
    blocks: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let thread = thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(bytes @ 1..) = pipe.read(&mut buffer)
            && blocks.send((number, buffer[..bytes].to_vec())).is_ok()
        {}
    });
    thread.map(drop)
}

impl Drop for Family {
    fn drop(&mut self) {
        // The second ends a program that has left its own process group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
    }
}
