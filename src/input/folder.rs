//! A folder stands for the files below it.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Test data has its answers in these.
const ANSWER_ENDINGS: [&str; 2] = ["out", "ans"];

/// A file to read.
#[derive(Clone, Debug)]
pub struct Member {
    pub path: PathBuf,
    /// Nobody named it, so it need not hold a board.
    pub is_in_folder: bool,
}

/// The path itself, or the files below it in natural order, less hidden ones and answers.
pub fn members(path: &Path) -> io::Result<Vec<Member>> {
    if !path.is_dir() {
        return Ok(vec![Member { path: path.to_owned(), is_in_folder: false }]);
    }
    let is_hidden = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(path).sort_by(|a, b| {
        let (a, b) = (a.file_name(), b.file_name());
        alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()).then(a.cmp(b))
    });
    let mut members = Vec::new();
    for entry in walk.follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = match entry {
            // An editor's lock is a hidden link to nothing.
            Err(error)
                if error.depth() > 0
                    && error
                        .path()
                        .and_then(Path::file_name)
                        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) =>
            {
                continue;
            }
            entry => entry?,
        };
        let ending = entry.path().extension().unwrap_or_default();
        if entry.file_type().is_file()
            && !ANSWER_ENDINGS.iter().any(|answers| ending.eq_ignore_ascii_case(answers))
        {
            members.push(Member { path: entry.into_path(), is_in_folder: true });
        }
    }
    Ok(members)
}
