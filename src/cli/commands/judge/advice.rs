//! What to tell somebody whose command does not start, or is set up wrongly.

use std::io;
use std::path::Path;

use clap::ValueEnum;

use crate::cli::judge::{Diagnosis, Language};
use crate::cli::problem::Problem;
use crate::cli::terminal::messages::name_of;

/// What follows the message of an error in starting the program.
pub fn on_starting(program: &Path, error: &io::Error) -> String {
    #[cfg(unix)]
    if let Some(libc::EMFILE | libc::ENFILE | libc::EAGAIN | libc::ENOMEM) = error.raw_os_error() {
        return "; a lower -j runs fewer at once".to_owned();
    }
    if let Some(language) = Language::of(program).filter(|_| program.is_file()) {
        return format!(
            "; it is source code for {}, so leave out the --:\n  marble-escape judge {}",
            language.tool(),
            as_shell_word(program)
        );
    }
    let is_here = program.is_file() && program.parent() == Some("".as_ref());
    let lacks_folder = is_here && error.kind() == io::ErrorKind::NotFound;
    if lacks_folder { "; a program in this folder needs ./ before its name" } else { "" }.to_owned()
}

/// For a file that was named, and is in no language that we build.
pub fn on_other_file(file: &Path) -> String {
    let name = name_of(file);
    if Problem::from_str(&name, false).is_ok() {
        return format!("there is no file {name}; to choose that problem, write --problem {name}");
    }
    format!(
        "{name} is neither a folder nor a source file ({}); to judge a program, write -- before it",
        endings()
    )
}

pub fn endings() -> String {
    Language::BY_ENDING.map(|(ending, _)| format!(".{ending}")).join(", ")
}

/// A name must stay one word for the shell, and be no option.
fn as_shell_word(path: &Path) -> String {
    let name = name_of(path);
    let name = if name.starts_with('-') { format!("./{name}") } else { name };
    shlex::try_quote(&name).map_or(name.clone(), String::from)
}

pub fn on_failure(diagnosis: Diagnosis) -> String {
    const READ_IT: &str =
        "Does it open a file such as input.txt? The board comes on standard input.";
    match diagnosis {
        Diagnosis::NotSteady => "The command is not steady: it was right on a second try of the same input. Look for memory that\nis never set, an index out of range, or chance. If its runs share a file, give -j 1.".to_owned(),
        Diagnosis::InputNotRead => format!("The command never read its input, so the fault has nothing to do with this board.\n{READ_IT}"),
        Diagnosis::OutputNeverChanges => format!("The command prints the same for every board, so the fault has nothing to do with this board.\n{READ_IT}"),
        Diagnosis::ExtraOutput => "The right answer is there, among other output. Remove debug lines and prompts, or print them\nto standard error.".to_owned(),
        Diagnosis::OtherProblem(problem) => {
            let number = number_of(problem);
            format!("The output is what problem {number} asks for. If that is the one it solves, give --problem {number}.")
        }
        Diagnosis::OnlyFirstBoardAnswered => "The command answers only the first board. With --batch it must read boards until its input ends.".to_owned(),
        Diagnosis::SpoiltByEarlierBoard => "The last board passes on its own, so something is left over from an earlier one. Clear the\nvisited set, the queue and the best answer before each board.".to_owned(),
        Diagnosis::Mistake(_) => format!("Likely mistake: {}.", in_short(diagnosis)),
    }
}

/// The same for a cell of a table.
pub fn in_short(diagnosis: Diagnosis) -> String {
    match diagnosis {
        Diagnosis::NotSteady => "it is not steady: a second try was right".to_owned(),
        Diagnosis::InputNotRead => "it never reads standard input".to_owned(),
        Diagnosis::OutputNeverChanges => "it prints the same for every board".to_owned(),
        Diagnosis::ExtraOutput => "it prints more than the answer".to_owned(),
        Diagnosis::OtherProblem(problem) => format!("it needs --problem {}", number_of(problem)),
        Diagnosis::OnlyFirstBoardAnswered => "it answers only the first board".to_owned(),
        Diagnosis::SpoiltByEarlierBoard => "one board spoils a later one".to_owned(),
        Diagnosis::Mistake(mistake) => format!("it behaves as if {mistake}"),
    }
}

fn number_of(problem: Problem) -> String {
    problem.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
}
