//! Where results go: standard output, or a file that is replaced only by a finished run.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::files::is_standard_input;
use super::messages::name_of;
use super::signals;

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

struct Replacement {
    partial: PathBuf,
    target: PathBuf,
}

impl Output {
    /// No path, or `-`, is standard output. Writing over one of `inputs` is refused.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Output> {
        let Some(path) = path.filter(|&path| path != "-") else {
            refuse_input("standard output", Handle::stdout().ok(), inputs)?;
            return Ok(Output {
                name: "standard output".to_owned(),
                file: None,
                replacement: None,
            });
        };
        let name = name_of(path);
        refuse_input(&name, regular_file(path), inputs)?;
        let cannot_write = || format!("cannot write {}", name_of(path));

        // A path such as /dev/stdout stands for an open file, even where that is a regular one.
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|prefix| path.starts_with(prefix));
        let existing = fs::metadata(path).ok();
        if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path).with_context(cannot_write)?;
            return Ok(Output { name, file: Some(file), replacement: None });
        }

        // A symbolic link stays, and the file behind it is replaced.
        let target = if path.is_symlink() {
            fs::canonicalize(path).with_context(cannot_write)?
        } else {
            path.to_owned()
        };
        let partial = target.with_added_extension("partial");
        refuse_input(&name_of(&partial), regular_file(&partial), inputs)?;
        if existing.is_some() {
            // Renaming would get round the file's own write protection.
            File::options().append(true).open(path).with_context(cannot_write)?;
        }
        // One that is not locked was left by a run that was killed.
        let is_locked = |file: File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if partial.is_file() && File::open(&partial).is_ok_and(is_locked) {
            bail!("cannot write {name}: {} is being written already", name_of(&partial));
        }
        let _ = fs::remove_file(&partial);
        signals::remove_on_signal(Some(&partial));
        let file = File::create_new(&partial).with_context(cannot_write)?;
        // Not every file system has locks and permissions.
        let _ = file.try_lock();
        if let Some(metadata) = existing {
            let _ = file.set_permissions(metadata.permissions());
        }
        Ok(Output { name, file: Some(file), replacement: Some(Replacement { partial, target }) })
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
    pub fn write_styled(&mut self, text: &str) -> Result<()> {
        match self.file {
            Some(_) => self.write(anstream::adapter::strip_str(text).to_string()),
            None => self.check(anstream::stdout().write_all(text.as_bytes())),
        }
    }

    /// Puts the file in its place. An output that is dropped instead leaves the older file.
    pub fn finish(mut self) -> Result<()> {
        if signals::is_interrupted()
            && let Some(partial) = self.keep_partial()
        {
            bail!(
                "interrupted: {} is as it was, and the result so far is in {}",
                self.name,
                name_of(&partial)
            );
        }
        let renamed = self
            .replacement
            .as_ref()
            .map_or(Ok(()), |files| fs::rename(&files.partial, &files.target));
        self.check(renamed)?;
        self.keep_partial();
        Ok(())
    }

    /// Leaves the older file, and the partial one beside it. Returns that, if there is one.
    fn keep_partial(&mut self) -> Option<PathBuf> {
        let replacement = self.replacement.take()?;
        signals::remove_on_signal(None);
        Some(replacement.partial)
    }

    fn check(&self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(partial) = self.keep_partial() {
            let _ = fs::remove_file(partial);
        }
    }
}

/// Opening anything else, such as a named pipe, might block or take data from it.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn refuse_input(name: &str, output: Option<Handle>, inputs: &[PathBuf]) -> Result<()> {
    let output = output
        .filter(|output| output.as_file().metadata().is_ok_and(|metadata| metadata.is_file()));
    let handle = |input: &PathBuf| {
        if is_standard_input(input) { Handle::stdin().ok() } else { regular_file(input) }
    };
    if output.is_some() && inputs.iter().any(|input| handle(input) == output) {
        bail!("{name} is also an input: write to another file");
    }
    Ok(())
}
