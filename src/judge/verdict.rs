//! Whether a run was right, and if not, how it was wrong.

use std::process::ExitStatus;

use bstr::ByteSlice;

use super::command::{End, Run};
use super::problem::Problem;
use crate::puzzle::{Board, Tilt};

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
    pub fn of(problem: Problem, board: &Board, run: &Run) -> Option<Verdict> {
        match run.end {
            End::TimedOut => return Some(Verdict::TimeOut),
            End::Flooded => return Some(Verdict::Flood),
            End::Exited(status) if !status.success() => return Some(Verdict::Crash(status)),
            End::Exited(_) => {}
        }
        let expected = problem.expected_output(board);
        match (&words(&expected)[..], &words(&run.output)[..]) {
            (expected, printed) if expected == printed => None,
            ([count, path], [their_count, their_path]) if count == their_count => {
                path_mistake(board, their_path, path.len()).map(Verdict::WrongPath)
            }
            _ => Some(Verdict::WrongAnswer),
        }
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

/// `None` if the path wins in `shortest` tilts.
fn path_mistake(board: &Board, path: &[u8], shortest: usize) -> Option<String> {
    let (mut position, analysis) = (board.start(), board.analyse());
    for (number, letter) in (1..).zip(path.chars()) {
        let Some(tilt) = Tilt::from_letter(letter).filter(|tilt| tilt.letter() == letter) else {
            return Some(format!("tilt {number} is {letter:?}, which is none of D, L, R and U"));
        };
        if position.is_won() {
            return Some(format!("tilt {number} comes after red has dropped"));
        }
        position = board.tilt(position, tilt);
        let this_tilt = format!("tilt {number} ({})", tilt.word());
        if position.is_lost() {
            return Some(format!("{this_tilt} drops the blue marble"));
        }
        match analysis.fewest_tilts_from(position).map(usize::from) {
            None => return Some(format!("after {this_tilt} the board can no longer be won")),
            Some(to_go) if number + to_go > shortest => {
                return Some(format!(
                    "after {this_tilt} a win takes {} tilts in all",
                    number + to_go
                ));
            }
            Some(_) => {}
        }
    }
    (!position.is_won()).then(|| format!("it ends after tilt {}, before red drops", path.len()))
}
