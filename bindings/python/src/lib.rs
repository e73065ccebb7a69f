//! The native half of the Python package. `marble_escape/__init__.py` is its front.

mod arguments;
mod bulk;
mod classes;
mod files;
mod waiting;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command, and returns its status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| marble_escape::internals::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        bulk::{fewest_tilts, generate, solve, solve_each, verify_each},
        classes::{Analysis, Board, Solution},
        files::{Reader, solve_file},
        run_command,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
