//! Finds the source files among the arguments, and builds them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::{Interrupted, Options, advice, report};
use crate::cli::judge::{Built, Language, NotBuilt, build};
use crate::cli::signals;
use crate::cli::terminal::messages::{self, counted, name_of};
use crate::read::source::files_below;

/// Of the files that are left out, so many are named.
const MOST_NAMED: usize = 5;

pub struct Submission {
    pub path: PathBuf,
    pub language: Language,
}

/// Why a submission gets no runs.
pub enum Trouble {
    /// With the compiler's words.
    CompileError(Vec<u8>),
    /// The solution is not to blame.
    NotRun(anyhow::Error),
}

/// A folder stands for the files below it, in natural order, less hidden ones.
pub fn list(arguments: &[PathBuf]) -> Result<Vec<Submission>> {
    let (mut submissions, mut others) = (Vec::new(), Vec::new());
    for argument in arguments {
        for path in files_at(argument) {
            match Language::of(&path) {
                Some(language) => submissions.push(Submission { path, language }),
                None => {
                    ensure!(path != *argument || path.exists(), advice::on_other_file(&path));
                    others.push(name_of(&path));
                }
            }
        }
    }
    ensure!(!submissions.is_empty(), "there is no source file ({}) to judge", advice::endings());
    if !others.is_empty() {
        let count = counted(others.len() as u64, "file");
        if others.len() > MOST_NAMED {
            others.splice(MOST_NAMED.., ["…".to_owned()]);
        }
        messages::warning(format_args!(
            "left out {count} with no source code that judge can read: {}",
            others.join(", ")
        ));
    }
    Ok(submissions)
}

/// What cannot be read is listed too, so that it is reported and holds up no other file.
fn files_at(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let path_of = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => Some(entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    };
    files_below(WalkDir::new(path)).filter_map(path_of).collect()
}

impl Submission {
    pub fn build(&self, options: &Options) -> Result<Built, Trouble> {
        let built = build(&self.path, self.language, options.build_timeout, signals::has_come);
        let (name, tool) = (name_of(&self.path), self.language.tool());
        built.map_err(|not_built| {
            Trouble::NotRun(match not_built {
                NotBuilt::Rejected(words) => return Trouble::CompileError(words),
                NotBuilt::TooSlow => {
                    let words =
                        format!("{tool} was still running after {:?}", options.build_timeout);
                    return Trouble::CompileError(words.into());
                }
                NotBuilt::BrokenTool(words) => anyhow!(
                    "{name} needs {tool}, which cannot build even an empty program here:\n{}",
                    report::shown_lines(&words).join("\n")
                ),
                NotBuilt::Interrupted => Interrupted.into(),
                NotBuilt::CannotRead(error) => anyhow!("cannot read {name}: {error}"),
                NotBuilt::CannotWrite(error) => {
                    anyhow!("cannot copy {name} to a temporary folder: {error}")
                }
                NotBuilt::CannotRun(error) if error.kind() == ErrorKind::NotFound => {
                    anyhow!("{name} needs {tool}, which is not installed or not on the PATH")
                }
                NotBuilt::CannotRun(error) => anyhow!("cannot run {tool} on {name}: {error}"),
            })
        })
    }
}
