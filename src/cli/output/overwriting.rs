//! Keeps the output from replacing boards that the run was given.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

use super::is_standard_stream;
use crate::cli::terminal::messages::name_of;
use crate::read::{FileError, Input};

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

    pub fn refuse_among(&self, name: &str, inputs: &[PathBuf]) -> Result<()> {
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

/// Whether it is a regular file somewhere below the folder, though the folder's reader may skip it.
pub fn lies_in(folder: &Path, file: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    file.is_file()
        && folder.is_dir()
        && real(file).zip(real(folder)).is_some_and(|(file, folder)| file.starts_with(folder))
}

/// Refuses an output in an input folder, unless it is sure to hold no board, as with bare answers.
pub fn refuse_if_it_holds_boards(output: &Path, folder: &Path) -> Result<()> {
    let is_free =
        matches!(Input::path(output).boards().next(), None | Some(Err(FileError::NoBoard)));
    let (output, folder) = (name_of(output), name_of(folder));
    ensure!(
        is_free,
        "{output} is in the input folder {folder}, and may hold boards: write to another file, or delete it first"
    );
    Ok(())
}
