//! A file that is written beside its target, and takes its place only when it is whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::signals;
use crate::cli::terminal::messages::name_of;

/// A name this long has room for a suffix within the usual 255 bytes.
const ROOMY_NAME: usize = 230;
/// As on Linux.
const MOST_LINKS: usize = 40;

/// Dropping it removes the partial file.
pub struct Replacement {
    pub partial: PathBuf,
    target: PathBuf,
}

/// The file that `path` names, whether it exists or not: symbolic links stay, and what is behind
/// them is replaced. `None` for what can only be written directly.
pub fn target_of(path: &Path) -> io::Result<Option<PathBuf>> {
    // A device of Windows has no metadata. Its full name, such as `\\.\NUL`, is in no folder.
    let is_device = std::path::absolute(path).is_ok_and(|full| full.parent().is_none());
    if is_device || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        // There, a name stands for an open file, even where that is a regular one.
        let is_special = |real: PathBuf| real.starts_with("/proc") || real.starts_with("/dev/fd");
        if folder.canonicalize().is_ok_and(is_special) {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(path.read_link()?);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

impl Replacement {
    /// Makes `TARGET.partial`, or where that exists `TARGET.2.partial`, and so on. Only a file that
    /// this run made is ever removed or renamed, so no race with another run can harm either.
    pub fn start(target: PathBuf) -> Result<(Replacement, File)> {
        // Renaming would get round the file's own write protection.
        let older = match File::options().append(true).open(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let mut unfinished = signals::unfinished_files();
        let mut number = 1;
        let (partial, file) = loop {
            let partial = partial_name(&target, number);
            match File::create_new(&partial) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) if error.kind() == ErrorKind::InvalidFilename && number == 1 => {
                    number += 1;
                }
                file => {
                    let context = || format!("cannot make {} in its folder", name_of(&partial));
                    break (partial.clone(), file.with_context(context)?);
                }
            }
            if is_being_written(&partial) {
                bail!("{} is being written already", name_of(&partial));
            }
        };
        unfinished.push(partial.clone());
        // Not every file system has locks, owners and permissions.
        let _ = file.lock();
        if let Some(older) = older {
            let _ = inherit(&file, &older);
        }
        Ok((Replacement { partial, target }, file))
    }

    pub fn finish(self) -> io::Result<()> {
        self.settle(|| fs::rename(&self.partial, &self.target))
    }

    /// Leaves the older file, and the partial one beside it.
    pub fn keep_partial(self) -> PathBuf {
        let _ = self.settle(|| Ok(()));
        self.partial.clone()
    }

    /// Once `step` has succeeded, the name is no longer this run's: another may take it.
    fn settle(&self, step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let mut unfinished = signals::unfinished_files();
        if let Some(index) = unfinished.iter().position(|file| *file == self.partial) {
            step()?;
            unfinished.remove(index);
        }
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = self.settle(|| fs::remove_file(&self.partial));
    }
}

fn partial_name(target: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return target.with_added_extension("partial");
    }
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let name = &name[..name.floor_char_boundary(ROOMY_NAME)];
    target.with_file_name(format!("{name}.{number}.partial"))
}

fn is_being_written(partial: &Path) -> bool {
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    partial.is_file() && File::open(partial).is_ok_and(is_locked)
}

/// The set-user-ID, set-group-ID and sticky bits are left behind, since the owner may change.
#[cfg(unix)]
fn inherit(file: &File, older: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    file.set_permissions(fs::Permissions::from_mode(older.mode() & 0o777))?;
    fchown(file, None, Some(older.gid()))?;
    fchown(file, Some(older.uid()), None)
}

#[cfg(not(unix))]
fn inherit(file: &File, older: &fs::Metadata) -> io::Result<()> {
    file.set_permissions(older.permissions())
}
