//! Whether a run was right, and if not, how it was wrong.

use std::process::ExitStatus;

use bstr::ByteSlice;

use super::command::{End, Run};
use crate::cli::problem::Problem;
use crate::puzzle::{Board, Tilt};
use crate::tools::verify::Outcome;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    /// The right number of tilts for 15644, with a path that is wrong for this reason.
    WrongPath(String),
    Crash(ExitStatus),
    TimeOut,
    Flood,
}

impl Verdict {
    /// `None` if the run was right.
    pub fn of(problem: Problem, boards: &[Board], run: &Run) -> Option<Verdict> {
        match run.end {
            End::TimedOut => return Some(Verdict::TimeOut),
            End::Flooded => return Some(Verdict::Flood),
            End::Exited(status) if !status.success() => return Some(Verdict::Crash(status)),
            End::Exited(_) => {}
        }
        let printed = words(&run.output);
        let mut rest = &printed[..];
        for board in boards {
            let expected = problem.expected_output(board);
            let expected = words(&expected);
            let answer = rest.split_off(..expected.len().min(rest.len())).unwrap_or_default();
            match (&expected[..], answer) {
                _ if expected == answer => {}
                ([count, _], [their_count, path]) if count == their_count => {
                    if let Some(reason) = path_mistake(board, path) {
                        // With words left over, that may be no path at all.
                        let is_path = rest.is_empty() || boards.len() > 1;
                        return Some(if is_path {
                            Verdict::WrongPath(reason)
                        } else {
                            Verdict::WrongAnswer
                        });
                    }
                }
                _ => return Some(Verdict::WrongAnswer),
            }
        }
        (!rest.is_empty()).then_some(Verdict::WrongAnswer)
    }

    /// Its kind, as `--format json` spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::WrongPath(_) => "wrong-path",
            Verdict::Crash(_) => "crash",
            Verdict::TimeOut => "time-out",
            Verdict::Flood => "too-much-output",
        }
    }
}

pub fn words(output: &[u8]) -> Vec<&[u8]> {
    output.fields_with(char::is_whitespace).collect()
}

/// `None` if the path is one of the shortest solutions.
fn path_mistake(board: &Board, path: &[u8]) -> Option<String> {
    let mut tilts = Vec::new();
    for (number, letter) in (1..).zip(path.chars()) {
        match Tilt::from_letter(letter).filter(|tilt| tilt.letter() == letter) {
            Some(tilt) => tilts.push(tilt),
            None => {
                return Some(format!(
                    "tilt {number} is {letter:?}, which is none of D, L, R and U"
                ));
            }
        }
    }
    first_detour(board, &tilts).or_else(|| Some(Outcome::of(board, &tilts).failure()?.to_string()))
}

/// The first tilt that leaves the game open, but is on no shortest way.
fn first_detour(board: &Board, tilts: &[Tilt]) -> Option<String> {
    let analysis = board.analyse();
    let open = board.play(tilts.iter().copied()).take_while(|position| !position.is_over());
    (1..).zip(tilts).zip(open).find_map(|((number, tilt), position)| {
        let in_all = analysis.fewest_tilts_from(position).map(|to_go| number + to_go);
        (in_all != analysis.fewest_tilts()).then(|| {
            let after = format!("after tilt {number} ({})", tilt.word());
            match in_all {
                Some(tilts) => format!("{after} a win takes {tilts} tilts in all"),
                None => format!("{after} the board can no longer be won"),
            }
        })
    })
}
