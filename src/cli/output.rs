//! Where results go: standard output, or a file that is replaced only by a finished run.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::messages::{self, name_of};
use super::replacement::{self, Replacement};
use super::signals;
use super::status::Status;

/// Endings of names that promise compression.
const COMPRESSED: [&str; 5] = ["gz", "zst", "xz", "bz2", "zip"];

/// Nobody reads the output any more, which ends the run silently.
#[derive(Debug, thiserror::Error)]
#[error("the output is closed")]
pub struct ClosedPipe;

pub struct Output {
    name: String,
    /// `None` for standard output.
    file: Option<File>,
    replacement: Option<Replacement>,
}

impl Output {
    /// No path, or `-`, is standard output. Writing over one of `inputs` is refused.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Output> {
        let Some(path) = path.filter(|&path| !is_standard_stream(path)) else {
            OutputFile::at(None).refuse_among("standard output", inputs)?;
            return Ok(Output {
                name: "standard output".to_owned(),
                file: None,
                replacement: None,
            });
        };
        let name = name_of(path);
        OutputFile::at(Some(path)).refuse_among(&name, inputs)?;
        let (replacement, file) =
            open_file(path).with_context(|| format!("cannot write {name}"))?;
        if let Some(Replacement { partial, .. }) = &replacement {
            OutputFile::at(Some(partial)).refuse_among(&name_of(partial), inputs)?;
        }
        let ending = path.extension().unwrap_or_default();
        if COMPRESSED.iter().any(|compressed| ending.eq_ignore_ascii_case(compressed)) {
            messages::warning(format_args!(
                "{name} gets plain text: to compress it, pipe the output through gzip or zstd"
            ));
        }
        Ok(Output { name, file: Some(file), replacement })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.as_ref().map_or_else(|| io::stdout().is_terminal(), File::is_terminal)
    }

    /// Nothing is held back, so give it large pieces.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let written = match &mut self.file {
            Some(file) => file.write_all(bytes.as_ref()),
            None => io::stdout().write_all(bytes.as_ref()).and_then(|()| io::stdout().flush()),
        };
        self.check(written)
    }

    /// Writes text with colour, which is kept only where it is wanted.
    fn write_styled(&mut self, text: &str) -> Result<()> {
        match self.file {
            Some(_) => self.write(anstream::adapter::strip_str(text).to_string()),
            None => {
                let mut stdout = anstream::stdout();
                self.check(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
            }
        }
    }

    /// Puts the file in its place. An output that is dropped instead leaves the older file.
    pub fn finish(mut self) -> Result<()> {
        signals::resume_if_fatal();
        match self.replacement.take() {
            Some(replacement) if signals::has_come() => bail!(
                "interrupted: {} is as it was, and the result so far is in {}",
                self.name,
                name_of(&replacement.keep_partial())
            ),
            Some(replacement) => self.check(replacement.finish()),
            None => Ok(()),
        }
    }

    /// Writes the last text of a run and finishes. Its status stands even if nobody reads that.
    pub fn conclude(mut self, text: &str, status: Status) -> Result<Status> {
        match self.write_styled(text) {
            Err(error) if error.is::<ClosedPipe>() => Ok(status),
            written => written.and_then(|()| self.finish()).map(|()| status),
        }
    }

    pub fn check(&self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }
}

fn open_file(path: &Path) -> Result<(Option<Replacement>, File)> {
    match replacement::target_of(path)? {
        Some(target) => Replacement::start(target).map(|(started, file)| (Some(started), file)),
        None => Ok((None, File::options().append(true).open(path)?)),
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// The regular file that results go to, if there is one already.
pub struct OutputFile(Option<Handle>);

impl OutputFile {
    pub fn at(path: Option<&Path>) -> OutputFile {
        let handle = path
            .filter(|path| !is_standard_stream(path))
            .map_or_else(|| Handle::stdout().ok(), regular_file);
        OutputFile(
            handle.filter(|handle| {
                handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
            }),
        )
    }

    pub fn is(&self, input: &Path) -> bool {
        self.0.is_some()
            && self.0
                == if is_standard_stream(input) {
                    Handle::stdin().ok()
                } else {
                    regular_file(input)
                }
    }

    fn refuse_among(&self, name: &str, inputs: &[PathBuf]) -> Result<()> {
        if inputs.iter().any(|input| self.is(input)) {
            bail!("{name} is also an input: write to another file");
        }
        Ok(())
    }
}

/// Opening anything else, such as a named pipe, might block or take data from it.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
