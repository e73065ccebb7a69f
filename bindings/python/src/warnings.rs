//! The library's warnings, which arise on other threads, as Python's.

use std::ffi::CString;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use marble_escape::Warning;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

/// As many as the program shows. A folder may have one for each file.
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Warnings(Arc<Mutex<Vec<Warning>>>);

impl Warnings {
    pub fn collector(&self) -> impl FnMut(Warning) + Send + 'static {
        let (waiting, mut count) = (self.0.clone(), 0);
        move |warning| {
            count += 1;
            // An empty file gives no answers, which needs no word.
            if count <= MOST_WARNINGS && warning != Warning::NoBoard {
                waiting.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
            }
        }
    }

    /// Hands those that have come to `warnings.warn`, as from the caller of the package's function.
    pub fn issue(&self, py: Python<'_>, path: &Path) -> PyResult<()> {
        let waiting = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        waiting.into_iter().try_for_each(|warning| {
            let message = CString::new(format!("{path:?}: {warning}"))?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)
        })
    }
}
