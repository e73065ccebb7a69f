//! A folder stands for the files below it.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Test data has its answers in the first two, and a run that was killed leaves the third.
const LEFT_OUT_ENDINGS: [&str; 3] = ["out", "ans", "partial"];

/// A file to read.
#[derive(Clone, Debug)]
pub struct Member {
    pub path: PathBuf,
    /// Nobody named it, so it need not hold a board.
    pub is_in_folder: bool,
}

/// The path itself, or the files below it in natural order, less hidden ones and results. A folder
/// that several links lead to is listed once.
pub fn members(path: &Path) -> io::Result<Vec<Member>> {
    if !path.is_dir() {
        return Ok(vec![Member { path: path.to_owned(), is_in_folder: false }]);
    }
    let walk = WalkDir::new(path).follow_links(true).sort_by(|a, b| {
        let (a, b) = (a.file_name(), b.file_name());
        alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()).then(a.cmp(b))
    });
    let mut folders = HashSet::new();
    let is_wanted = |entry: &DirEntry| match entry.file_type().is_dir() {
        true if entry.depth() > 0 && is_hidden(entry.path()) => false,
        true => entry.path().canonicalize().map_or(true, |real| folders.insert(real)),
        false => entry.file_type().is_file() && !is_left_out(entry.path()),
    };
    let mut members = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(folder) if folder.file_type().is_dir() => {}
            Ok(file) => members.push(Member { path: file.into_path(), is_in_folder: true }),
            Err(error) if error.loop_ancestor().is_some() => {}
            // Such as an editor's lock, which is a hidden link to nothing.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_left_out) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(members)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_left_out(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    is_hidden(file) || LEFT_OUT_ENDINGS.iter().any(|left_out| ending.eq_ignore_ascii_case(left_out))
}
