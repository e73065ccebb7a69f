//! What a signal does to a run. A thread waits for signals, so all of this is ordinary code.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::{fs, io, process};

use signal_hook::consts::signal::*;

use crate::read::source::MayMap;

/// These ask a search for its best so far. The other signals only let the run tidy up.
const INTERRUPTIONS: &[c_int] = &[
    SIGINT,
    SIGTERM,
    #[cfg(unix)]
    SIGHUP,
];

/// The signal that came, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static BUS_ERROR_MESSAGE: Mutex<String> = Mutex::new(String::new());
/// Without a thread to wait for them, signals keep their default effect.
static IS_WATCHING: LazyLock<bool> = LazyLock::new(|| watch().is_ok());

/// No signal has its default effect on process 1, which a container's program is.
fn is_first_process() -> bool {
    process::id() == 1
}

/// Lets a signal end the process even if it is the first.
pub fn watch_if_first_process() {
    if is_first_process() {
        LazyLock::force(&IS_WATCHING);
    }
}

/// The files to remove if a signal ends the run. It cannot do so while this is held.
pub fn unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    LazyLock::force(&IS_WATCHING);
    lock(&UNFINISHED_FILES)
}

/// What to say if the file that is mapped now shrinks.
pub fn on_bus_error(message: String) {
    *lock(&BUS_ERROR_MESSAGE) = message;
}

/// Makes the `SIGBUS` of a mapped file that shrinks into that message and status 2. `None` if that
/// cannot be arranged.
pub fn allow_mapping() -> Option<MayMap> {
    // SAFETY: nothing can ensure that no other program changes the file. The manual says so, and
    // `--no-mmap` avoids the risk.
    IS_WATCHING.then(|| unsafe { MayMap::promise() })
}

/// From now on a signal only makes [`has_come`] true.
pub fn defer() {
    LazyLock::force(&IS_WATCHING);
    IS_DEFERRING.store(true, SeqCst);
}

pub fn has_come() -> bool {
    RECEIVED.load(SeqCst) != 0
}

/// Ends deferring, and lets a signal that has come end the process.
pub fn resume() {
    IS_DEFERRING.store(false, SeqCst);
    if let signal @ 1.. = RECEIVED.load(SeqCst) as c_int {
        let _files = remove_unfinished_files();
        if !is_first_process() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        // What a shell reports of a process that the signal ended.
        process::exit(128 + signal);
    }
}

/// [`resume`], unless the signal only asked for the result so far.
pub fn resume_if_fatal() {
    if has_come() && !INTERRUPTIONS.contains(&(RECEIVED.load(SeqCst) as c_int)) {
        resume();
    }
}

fn on_signal(signal: c_int) {
    RECEIVED.store(signal as usize, SeqCst);
    if !IS_DEFERRING.load(SeqCst) {
        resume();
    }
}

/// Keep the result until the process ends, so that no other file is made or put in place.
fn remove_unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    let files = lock(&UNFINISHED_FILES);
    for file in files.iter() {
        let _ = fs::remove_file(file);
    }
    files
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() -> io::Result<()> {
    const FATAL: [c_int; 7] = [SIGQUIT, SIGXCPU, SIGXFSZ, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2];
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    std::thread::Builder::new().stack_size(128 << 10).spawn(move || {
        for signal in &mut signals {
            // The thread that faulted does so again and again, until this one has exited.
            if signal == SIGBUS {
                let _files = remove_unfinished_files();
                super::terminal::messages::error(lock(&BUS_ERROR_MESSAGE));
                signal_hook::low_level::exit(2);
            }
            on_signal(signal);
        }
    })?;
    for &signal in INTERRUPTIONS.iter().chain(&FATAL).filter(|&&signal| !is_ignored(signal)) {
        // The flag is set at once, so the write that `SIGXFSZ` fails is not taken for the cause.
        signal_hook::flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
        handle.add_signal(signal)?;
    }
    // SAFETY: no handler is installed. This removes the standard library's, which signal-hook
    // would go on calling, and which restores the default action for any fault outside a stack.
    unsafe { libc::signal(SIGBUS, libc::SIG_DFL) };
    handle.add_signal(SIGBUS)
}

/// As by `nohup`, or by a shell for a job in the background.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Windows does not let a mapped file shrink.
#[cfg(windows)]
fn watch() -> io::Result<()> {
    ctrlc::set_handler(|| on_signal(SIGINT)).map_err(io::Error::other)
}
