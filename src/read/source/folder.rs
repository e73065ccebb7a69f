//! A folder stands for the files below it.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Test data has its answers in the first two, and a run that was killed leaves the third.
const RESULT_ENDINGS: [&str; 3] = ["out", "ans", "partial"];

/// A file to read.
#[derive(Clone, Debug)]
pub struct ListedFile {
    pub path: PathBuf,
    /// Nobody named it, so it need not hold a board.
    pub is_in_folder: bool,
}

/// The path itself, or the files below it that may hold boards.
pub fn list_files(path: &Path) -> io::Result<Vec<ListedFile>> {
    if !path.is_dir() {
        return Ok(vec![ListedFile { path: path.to_owned(), is_in_folder: false }]);
    }
    let listed = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(file) if !file.file_type().is_file() || is_result(file.path()) => None,
        Ok(file) => Some(Ok(ListedFile { path: file.into_path(), is_in_folder: true })),
        Err(error) if error.depth() > 0 && error.path().is_some_and(is_result) => None,
        Err(error) => Some(Err(error.into())),
    };
    files_below(WalkDir::new(path).follow_links(true)).filter_map(listed).collect()
}

/// Yields the walk's entries in natural order, without folders and hidden entries. A folder that several
/// links lead to is entered once.
pub fn files_below(walk: WalkDir) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let walk = walk.sort_by(|a, b| {
        let (a, b) = (a.file_name(), b.file_name());
        alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()).then(a.cmp(b))
    });
    let mut entered = HashSet::new();
    let mut is_new =
        move |folder: &Path| folder.canonicalize().map_or(true, |it| entered.insert(it));
    let is_wanted = move |entry: &DirEntry| {
        let is_shown = entry.depth() == 0 || !is_hidden(entry.path());
        is_shown && (!entry.file_type().is_dir() || is_new(entry.path()))
    };
    walk.into_iter().filter_entry(is_wanted).filter(|entry| match entry {
        Ok(entry) => entry.depth() > 0 && !entry.file_type().is_dir(),
        // An editor's lock is a hidden link to nothing.
        Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => false,
        Err(error) => error.loop_ancestor().is_none(),
    })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_result(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    RESULT_ENDINGS.iter().any(|result| ending.eq_ignore_ascii_case(result))
}
