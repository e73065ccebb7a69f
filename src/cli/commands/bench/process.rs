//! One timed run of a process. `judge` polls for the end of its runs, which is too coarse here.

use std::io::Read;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::{ResUse, Wait4};

use crate::cli::signals;
use crate::cli::terminal::messages::name_of;

/// How often the time limit and the signals are looked at.
const POLL: Duration = Duration::from_millis(50);

/// A solver failed, which is a verdict on it and no error of the run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Disqualified(pub String);

pub struct Finished {
    pub clock: Duration,
    pub cpu: Duration,
    /// Empty unless the standard output was piped.
    pub output: Vec<u8>,
}

/// Signals must be deferred, so that the process can be ended first when one comes.
pub fn run(command: &mut Command, timeout: Duration, most_output: usize) -> Result<Finished> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let started = Instant::now();
    let child = command
        .spawn()
        .with_context(|| format!("cannot run {}", name_of(command.get_program().as_ref())))?;
    let (id, (sender, receiver)) = (child.id(), mpsc::channel());
    thread::spawn(move || sender.send(finish(child, started, most_output)));
    let wait = || loop {
        ensure!(!signals::has_come(), "interrupted");
        if let Ok(outcome) = receiver.recv_timeout(POLL) {
            return outcome;
        }
        ensure!(
            started.elapsed() < timeout,
            Disqualified(format!("it has not ended after {timeout:.1?}: --timeout allows more"))
        );
    };
    wait().inspect_err(|_| end_family(id))
}

fn finish(mut child: Child, started: Instant, most_output: usize) -> Result<Finished> {
    let mut output = Vec::new();
    if let Some(pipe) = child.stdout.take() {
        pipe.take(most_output as u64).read_to_end(&mut output)?;
        ensure!(output.len() < most_output, Disqualified("it prints more than answers".into()));
    }
    let ResUse { status, rusage } = child.wait4()?;
    let clock = started.elapsed();
    ensure!(status.success(), Disqualified(format!("it ended with {status}")));
    Ok(Finished { clock, cpu: rusage.utime + rusage.stime, output })
}

/// Ends the process and all that it has started.
#[cfg(unix)]
fn end_family(id: u32) {
    use nix::sys::signal::{SIGKILL, killpg};

    let _ = killpg(nix::unistd::Pid::from_raw(id.cast_signed()), SIGKILL);
}

#[cfg(windows)]
fn end_family(id: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}
