//! Opens a file of boards, and words what can go wrong with it.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;

use super::arguments::Arguments;
use super::messages::{self, name_of};
use super::signals;
use crate::bulk::{FileError, Source};

pub fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

/// Returns the name for messages too.
pub fn open(path: &Path, may_map: bool) -> Result<(String, Source)> {
    let (name, source) = if is_standard_input(path) {
        ("<stdin>".to_owned(), standard_input())
    } else {
        let name = name_of(path);
        let may_map =
            may_map && signals::exit_on_bus_error(format!("{name}: {}", FileError::Shrank));
        (name, File::open(path).and_then(|file| Source::file(file, may_map)))
    };
    let source = source.map_err(|error| {
        let is_command = Arguments::command().find_subcommand(path).is_some();
        anyhow!(
            "cannot read {name}: {error}{}",
            if is_command { "; a command must be the first argument" } else { "" }
        )
    })?;
    Ok((name, source))
}

/// As a file, since a regular one is read faster than a pipe is.
#[cfg(unix)]
fn standard_input() -> io::Result<Source> {
    Source::file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into(), false)
}

/// On Windows a console has no metadata, and a pipe's are those of a regular file.
#[cfg(not(unix))]
fn standard_input() -> io::Result<Source> {
    Ok(Source::halting(io::stdin()))
}

/// Adds the file's name to an error that is about the file.
pub fn explain(name: &str, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(FileError::NotText(cause)) => anyhow!(messages::located(name, cause)),
        Some(FileError::Read(cause)) => anyhow!("cannot read {name}: {cause}"),
        Some(cause) => anyhow!("{name}: {cause}"),
        None => error,
    }
}
