//! Long work that Ctrl-C interrupts, even while it is blocked on a file.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Runs `work` on a thread of its own, and waits without the GIL. If a signal raises an exception,
/// the thread is left to end, which it should once the function that it was given returns true.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Box<dyn Fn() -> bool + Send>) -> T + Send + 'static,
) -> PyResult<T> {
    let ((sender, result), is_abandoned) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let flag = is_abandoned.clone();
    thread::Builder::new()
        .spawn(move || sender.send(work(Box::new(move || flag.load(Ordering::Relaxed)))).is_ok())?;
    // Only what threads can share may be used without the GIL.
    let result = Mutex::new(result);
    loop {
        match py.detach(|| {
            result.lock().map_or(Err(RecvTimeoutError::Disconnected), |result| {
                result.recv_timeout(BETWEEN_SIGNAL_CHECKS)
            })
        }) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the solver failed: please report this"));
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| is_abandoned.store(true, Ordering::Relaxed))?
            }
        }
    }
}
