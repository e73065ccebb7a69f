//! A folder of test data, in which each file of boards has a file of answers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::cli::files::Files;
use crate::cli::terminal::messages::{self, counted};

pub const NO_PAIR: &str = "no pair of files was found: verify looks for NAME.in with NAME.out or \
                           NAME.ans, and for input… with output…, as files or as folders";

const ANSWER_ENDINGS: [&str; 4] = ["out", "ans", "OUT", "ANS"];
const PREFIXES: [(&str, &str); 3] = [("input", "output"), ("Input", "Output"), ("INPUT", "OUTPUT")];

/// The file of answers for each file of boards that has one.
pub type Pairs = HashMap<PathBuf, PathBuf>;

/// If the files at `root` are test data, keeps only its inputs among them. If they are not, there
/// is no pair.
pub fn pair_up(root: &Path, files: &mut Files) -> Pairs {
    let answers = |input| answers_for(root, input).into_iter().find(|path| path.is_file());
    let pair = |input| Some((Path::to_owned(input), answers(input)?));
    let pairs: Pairs = files.paths().filter_map(pair).collect();
    if pairs.is_empty() {
        return pairs;
    }
    // An input with no answers stays, so that its claims are reported as missing.
    let is_input = |path: &Path| ends_in_in(path) || !as_outputs(root, path).is_empty();
    let answers: HashSet<_> = pairs.values().map(PathBuf::as_path).collect();
    let others = files.paths().filter(|path| !is_input(path) && !answers.contains(path)).count();
    if others > 0 {
        let others = counted(others as u64, "other file");
        messages::warning(format_args!("only NAME.in and input… are checked, and not {others}"));
    }
    files.retain(|path| is_input(path) && !answers.contains(path));
    pairs
}

fn ends_in_in(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
}

/// Where its answers may be. The first of these that is a file counts.
pub fn answers_for(root: &Path, input: &Path) -> Vec<PathBuf> {
    let outputs = as_outputs(root, input);
    let endings = if ends_in_in(input) { &ANSWER_ENDINGS[..] } else { &[] };
    let stems = [input].into_iter().chain(outputs.iter().map(PathBuf::as_path));
    let by_ending = stems.flat_map(|path| endings.iter().map(|ending| path.with_extension(ending)));
    by_ending.chain(outputs.iter().cloned()).collect()
}

/// The path with `output` in place of `input` in its last such name, then in the last two, and so
/// on up to `root`. For `input/input1.txt` these are `input/output1.txt` and `output/output1.txt`.
fn as_outputs(root: &Path, input: &Path) -> Vec<PathBuf> {
    let below = input.strip_prefix(root).unwrap_or("".as_ref());
    let mut names: Vec<_> = below.iter().map(PathBuf::from).collect();
    let renamed = (0..names.len()).rev().filter_map(|depth| {
        let name = names[depth].to_str()?;
        let output = |&(from, to)| Some(format!("{to}{}", name.strip_prefix::<&str>(from)?));
        names[depth] = PREFIXES.iter().find_map(output)?.into();
        Some(root.join(PathBuf::from_iter(&names)))
    });
    renamed.collect()
}
