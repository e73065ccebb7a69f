//! One run of the user's program or of a compiler: no shell, bounded time, bounded output, no survivors.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// How much output a run on one board may have.
pub const OUTPUT_CAP: usize = 64 * 1024;
/// How often a silent program is looked at.
const POLL: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct Command {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// Where it runs, if not here.
    pub folder: Option<PathBuf>,
    /// What it has in its environment besides our own.
    pub variables: Vec<(&'static str, OsString)>,
}

pub struct Limits {
    pub time: Duration,
    /// How many bytes of either output are kept. More standard output than this is a flood.
    pub output: usize,
    /// How long to wait for the rest of the output once the program has ended, since a process
    /// that got away may hold a pipe open.
    pub grace: Duration,
}

pub struct Run {
    pub end: End,
    pub output: Vec<u8>,
    pub error_output: Vec<u8>,
    /// Whether the [`Limits::grace`] ran out, so that the end of the output may be missing.
    pub is_cut_short: bool,
    /// Whether the program is certain not to have read its input.
    pub has_ignored_input: bool,
}

#[derive(Clone, Copy)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// Ends the program and all that it started, however the run ends.
struct Family(Box<dyn ChildWrapper>);

/// Standard input is a regular file, as on Baekjoon, so a program may ask for its size or map it.
struct InputFile(File);

impl Command {
    /// `None` if `is_cancelled` became true first.
    pub fn run(
        &self,
        input: &str,
        limits: &Limits,
        is_cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<Run>> {
        let mut input = InputFile::new(input)?;
        let stdin = input.0.try_clone()?;
        let mut command = CommandWrap::with_new(&self.program, |command| {
            command.args(&self.arguments).envs(self.variables.iter().cloned());
            command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(folder) = &self.folder {
                command.current_dir(folder);
            }
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let (mut family, started) = (Family(command.spawn()?), Instant::now());

        let (sender, deliveries) = mpsc::sync_channel(4);
        forward(family.0.stdout().take(), 0, sender.clone())?;
        forward(family.0.stderr().take(), 1, sender)?;
        let mut outputs = [Vec::new(), Vec::new()];
        let keep = |outputs: &mut [Vec<u8>; 2], (pipe, delivery): (usize, Vec<u8>)| {
            let room = (limits.output + 1).saturating_sub(outputs[pipe].len());
            outputs[pipe].extend(delivery.into_iter().take(room));
        };

        let mut nap = Duration::from_micros(50);
        let end = loop {
            match deliveries.recv_timeout(POLL) {
                Ok(delivery) => keep(&mut outputs, delivery),
                Err(RecvTimeoutError::Timeout) => {}
                // Both pipes are closed, so it is most likely about to exit.
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(nap);
                    nap = POLL.min(2 * nap);
                }
            }
            // The group's own `try_wait` loses the status if it reaps the program while we have
            // adopted one of its children, as process 1 does.
            match family.0.inner_mut().try_wait()? {
                _ if is_cancelled() => return Ok(None),
                _ if outputs[0].len() > limits.output => break End::Flooded,
                Some(status) => break End::Exited(status),
                None if started.elapsed() > limits.time => break End::TimedOut,
                None => {}
            }
        };
        drop(family);
        let deadline = Instant::now() + limits.grace;
        let is_cut_short = loop {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { break true };
            match deliveries.recv_timeout(left) {
                Ok(delivery) => keep(&mut outputs, delivery),
                Err(error) => break error == RecvTimeoutError::Timeout,
            }
        };
        let [output, error_output] = outputs;
        let end = if output.len() > limits.output { End::Flooded } else { end };
        let has_ignored_input = input.is_unread().unwrap_or(false);
        Ok(Some(Run { end, output, error_output, is_cut_short, has_ignored_input }))
    }
}

impl InputFile {
    fn new(text: &str) -> io::Result<InputFile> {
        let mut file = tempfile::tempfile()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        // Where this fails, the file only counts as read.
        let _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
        Ok(InputFile(file))
    }

    /// A program that maps the file or opens `/dev/stdin` leaves our position alone, but changes the
    /// time of access. A read of our own shows whether this file system keeps that time at all.
    fn is_unread(&mut self) -> io::Result<bool> {
        let is_at_start = self.0.stream_position()? == 0;
        if !is_at_start || cfg!(windows) {
            return Ok(is_at_start);
        }
        let before = self.0.metadata()?.accessed()?;
        self.0.read_exact(&mut [0])?;
        Ok(before == UNIX_EPOCH && self.0.metadata()?.accessed()? != before)
    }
}

/// Sends on what comes down a pipe, until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    number: usize,
    deliveries: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let thread = thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(bytes @ 1..) = pipe.read(&mut buffer)
            && deliveries.send((number, buffer[..bytes].to_vec())).is_ok()
        {}
    });
    thread.map(drop)
}

impl Drop for Family {
    fn drop(&mut self) {
        // The second kill ends a program that has left its own process group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        // The group's `wait` also reaps the children that we have adopted.
        let _ = if cfg!(unix) { self.0.wait() } else { self.0.inner_mut().wait() };
    }
}
