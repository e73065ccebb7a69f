//! What to tell somebody whose command does not start, or is set up wrongly.

use std::io;
use std::path::Path;

use crate::cli::messages::name_of;
use crate::judge::Diagnosis;

/// What follows the message of an error in starting the program.
pub fn on_starting(program: &Path, error: &io::Error) -> String {
    #[cfg(unix)]
    if let Some(libc::EMFILE | libc::ENFILE | libc::EAGAIN | libc::ENOMEM) = error.raw_os_error() {
        return "; a lower -j runs fewer at once".to_owned();
    }
    if let Some(command) = for_source(program) {
        return format!("; it is source code, so run:\n  {command}");
    }
    let is_here = program.is_file() && program.parent() == Some("".as_ref());
    let lacks_folder = is_here && error.kind() == io::ErrorKind::NotFound;
    if lacks_folder { "; a program in this folder needs ./ before its name" } else { "" }.to_owned()
}

fn for_source(source: &Path) -> Option<String> {
    let ending = source.extension().filter(|_| source.is_file())?.to_str()?.to_ascii_lowercase();
    // A name must stay one word for the shell, and be no option.
    let word = |path: &Path| {
        let name = name_of(path);
        shlex::try_quote(&if name.starts_with(['-', '@']) { format!("./{name}") } else { name })
            .ok()
            .map(String::from)
    };
    let (file, judge) = (word(source)?, "marble-escape judge --");
    Some(match &*ending {
        "cpp" | "cc" | "cxx" => format!("g++ -O2 -o solution {file} && {judge} ./solution"),
        "c" => format!("gcc -O2 -o solution {file} && {judge} ./solution"),
        "rs" => format!("rustc -O --edition 2021 -o solution {file} && {judge} ./solution"),
        "java" => format!(
            "javac -d classes {file} && {judge} java -cp classes {}",
            word(source.file_stem()?.as_ref())?
        ),
        "py" => format!("{judge} python3 {file}"),
        "js" => format!("{judge} node {file}"),
        _ => return None,
    })
}

pub fn on_failure(diagnosis: Diagnosis) -> String {
    const READ_IT: &str =
        "Does it open a file such as input.txt? The board comes on standard input.";
    match diagnosis {
        Diagnosis::InputNotRead => format!("The command never read its input, so this board is not to blame.\n{READ_IT}"),
        Diagnosis::OutputNeverChanges => format!("The command prints the same for every board, so this one is not to blame.\n{READ_IT}"),
        Diagnosis::ExtraOutput => "The right answer is there, among other output. Remove debug lines and prompts, or print them\nto standard error.".to_owned(),
        Diagnosis::Mistake(mistake) => format!("Likely mistake: it behaves as if {mistake}."),
    }
}
