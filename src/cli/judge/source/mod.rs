//! From a source file to a command that runs it.
//!
//! The file is copied into a temporary folder under a name of ours, and is built and run there. So
//! its own name reaches no command line, and nothing is written beside it.

mod java;
mod language;

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use bstr::ByteSlice;
use tempfile::TempDir;

pub use self::language::Language;
use self::language::Recipe;
use super::command::{Command, End, Limits, OUTPUT_CAP};

const GRACE: Duration = Duration::from_secs(2);

/// Dropping it removes all that was built.
pub struct Built {
    pub command: Command,
    pub language: Language,
    _folder: TempDir,
}

pub enum NotBuilt {
    /// The source is to blame, and these are the compiler's words.
    Rejected(Vec<u8>),
    TooSlow,
    /// The compiler refuses even an empty program, with these words.
    BrokenTool(Vec<u8>),
    CannotRead(io::Error),
    CannotWrite(io::Error),
    CannotRun(io::Error),
    Interrupted,
}

/// A compiler that takes longer than `time` is ended.
pub fn build(
    source: &Path,
    language: Language,
    time: Duration,
    is_interrupted: impl Fn() -> bool,
) -> Result<Built, NotBuilt> {
    let (source, text) = read(source).map_err(NotBuilt::CannotRead)?;
    let build_text = |text: &[u8]| build_copy(text, &source, language, time, &is_interrupted);
    let built = build_text(&language.as_compiler_reads(text));
    // A launcher with no compiler behind it, such as rustup's, fails just as a compiler does.
    if let Err(NotBuilt::Rejected(_)) = built {
        match build_text(language.empty_program().as_bytes()) {
            Ok(_) | Err(NotBuilt::TooSlow) => {}
            Err(NotBuilt::Rejected(words)) => return Err(NotBuilt::BrokenTool(words)),
            Err(other) => return Err(other),
        }
    }
    built
}

/// Builds `text` as if it stood in the file `source`.
fn build_copy(
    text: &[u8],
    source: &Path,
    language: Language,
    time: Duration,
    is_interrupted: impl Fn() -> bool,
) -> Result<Built, NotBuilt> {
    let folder = TempDir::with_prefix("marble-escape-").map_err(NotBuilt::CannotWrite)?;
    let Recipe { file, builds, run } = language.recipe(text, source, folder.path());
    fs::write(folder.path().join(&file), text).map_err(NotBuilt::CannotWrite)?;
    // On Baekjoon, `dev/stdin` is standard input even with no slash in front. Few solutions need
    // that, so a file system with no links is no error.
    #[cfg(unix)]
    let _ = fs::create_dir(folder.path().join("dev"))
        .and_then(|()| std::os::unix::fs::symlink("/dev/stdin", folder.path().join("dev/stdin")));

    let in_folder = |mut words: Vec<OsString>| Command {
        program: words.remove(0),
        arguments: words,
        folder: Some(folder.path().to_owned()),
        variables: language.variables(folder.path()),
    };
    let (limits, mut first_words) = (Limits { time, output: OUTPUT_CAP, grace: GRACE }, None);
    for words in builds {
        let compiled = in_folder(words).run("", &limits, &is_interrupted);
        let compiled = compiled.map_err(NotBuilt::CannotRun)?.ok_or(NotBuilt::Interrupted)?;
        match compiled.end {
            End::Exited(status) if status.success() => {
                return Ok(Built { command: in_folder(run), language, _folder: folder });
            }
            End::TimedOut => return Err(NotBuilt::TooSlow),
            _ => first_words.get_or_insert([compiled.error_output, compiled.output].concat()),
        };
    }
    let own_name = source.file_name().unwrap_or_default().as_encoded_bytes();
    Err(NotBuilt::Rejected(first_words.unwrap_or_default().replace(file, own_name)))
}

/// Its absolute path, and its bytes.
fn read(source: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
    // Opening a named pipe would block.
    if !source.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((path::absolute(source)?, fs::read(source)?))
}
