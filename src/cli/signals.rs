//! The signal handlers. They touch only atomics and make only async-signal-safe calls.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::ptr;
use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering::SeqCst};

/// A string that a handler may read. None is ever freed, since a handler may be using it.
struct SharedText(AtomicPtr<c_char>);

static PARTIAL_FILE: SharedText = SharedText(AtomicPtr::new(ptr::null_mut()));
/// The signal that asked the run to stop, or 0.
static INTERRUPTION: AtomicI32 = AtomicI32::new(0);

const STOP_SIGNALS: &[c_int] = &[
    libc::SIGINT,
    libc::SIGTERM,
    #[cfg(unix)]
    libc::SIGHUP,
];

impl SharedText {
    fn set(&self, text: Option<&[u8]>) {
        let text = text.and_then(|text| CString::new(text).ok());
        self.0.store(text.map_or(ptr::null_mut(), CString::into_raw), SeqCst);
    }
}

/// Names the file to remove if a signal ends the run, or with `None` says that there is none.
pub fn remove_on_signal(partial: Option<&Path>) {
    extern "C" fn handler(signal: c_int) {
        remove_partial_file();
        die_of(signal);
    }
    PARTIAL_FILE.set(partial.map(|path| path.as_os_str().as_encoded_bytes()));
    if partial.is_some() {
        handle_stop_signals(handler);
    }
}

/// From now on, Ctrl-C only makes [`is_interrupted`] true.
pub fn defer_interruption() {
    extern "C" fn handler(signal: c_int) {
        INTERRUPTION.store(signal, SeqCst);
    }
    handle_stop_signals(handler);
}

pub fn is_interrupted() -> bool {
    INTERRUPTION.load(SeqCst) != 0
}

/// Lets a deferred interruption end the process, as it would have at once.
pub fn resume_interruption() -> ! {
    remove_partial_file();
    die_of(INTERRUPTION.load(SeqCst));
    std::process::exit(2)
}

/// Makes the `SIGBUS` of a mapped file that shrinks into this message and status 2.
#[cfg(unix)]
pub fn exit_on_bus_error(message: &str) {
    use std::sync::atomic::AtomicBool;

    static MESSAGE: SharedText = SharedText(AtomicPtr::new(ptr::null_mut()));
    static IS_EXITING: AtomicBool = AtomicBool::new(false);

    extern "C" fn handler(_: c_int) {
        // Several threads may fault at once. The others fault again until the first has exited.
        if IS_EXITING.swap(true, SeqCst) {
            return;
        }
        remove_partial_file();
        let message = MESSAGE.0.load(SeqCst);
        // SAFETY: the calls are async-signal-safe, and a message is set before the handler is.
        unsafe {
            if !message.is_null() {
                libc::write(libc::STDERR_FILENO, message.cast(), libc::strlen(message));
            }
            libc::_exit(2);
        }
    }
    MESSAGE.set(Some(message.as_bytes()));
    install(libc::SIGBUS, Action::Call(handler));
}

/// Windows does not let a mapped file shrink.
#[cfg(not(unix))]
pub fn exit_on_bus_error(_message: &str) {}

fn handle_stop_signals(handler: extern "C" fn(c_int)) {
    for &signal in STOP_SIGNALS {
        // `nohup` has the hang-up ignored, and so it stays.
        let was_ignored = install(signal, Action::Call(handler)) == libc::SIG_IGN;
        if was_ignored && signal != libc::SIGINT {
            install(signal, Action::Ignore);
        }
    }
}

enum Action {
    Default,
    Ignore,
    Call(extern "C" fn(c_int)),
}

/// Returns the handler that was there before.
fn install(signal: c_int, action: Action) -> libc::sighandler_t {
    let handler = match action {
        Action::Default => libc::SIG_DFL,
        Action::Ignore => libc::SIG_IGN,
        Action::Call(handler) => handler as libc::sighandler_t,
    };
    // SAFETY: the handler is one of the system's or of this module's, which are async-signal-safe.
    unsafe { libc::signal(signal, handler) }
}

fn remove_partial_file() {
    let path = PARTIAL_FILE.0.load(SeqCst);
    if !path.is_null() {
        // SAFETY: `unlink` is async-signal-safe, and the path is a C string that is never freed.
        unsafe { libc::unlink(path) };
    }
}

/// Within a handler, the signal takes effect when that returns.
fn die_of(signal: c_int) {
    install(signal, Action::Default);
    // SAFETY: `raise` is async-signal-safe, and takes no pointer.
    unsafe { libc::raise(signal) };
}
