//! The native half of the Python package. `marble_escape/__init__.py` is its front.

mod arguments;
mod arrow;
mod cells;
mod classes;
mod damage;
mod files;
mod generating;
mod grading;
mod portions;
mod solving;
mod spelling;
mod waiting;
mod warnings;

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
        cells::{from_array, step, to_array},
        classes::{Analysis, Board, Solution},
        files::{Reader, Source, pack, solve_file},
        generating::generate,
        grading::{score_each, verify_each},
        run_command,
        solving::{fewest_tilts, solve, solve_each, tilts_by_first},
    };

    #[pymodule_export]
    const PORTION: usize = super::portions::PORTION;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
