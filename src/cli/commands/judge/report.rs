//! What the judge has found, for people and as JSON.

use std::time::Duration;

use bstr::ByteSlice;
use serde::Serialize;

use super::advice;
use super::trial::Results;
use crate::cli::messages::{self, counted};
use crate::judge::{Attempt, Diagnosis, FEATURES, Problem, Shrunk, Verdict};
use crate::picture;
use crate::puzzle::Size;
use crate::text::printable;

/// How much of the program's output is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_BYTES_OF_LINE: usize = 200;

/// A failure, shrunk and looked into.
pub struct Finding {
    pub run: u64,
    pub first_size: Size,
    /// The `--runs` that gets as far, if the run was beyond those asked for.
    pub runs_to_repeat: Option<u64>,
    pub shrunk: Shrunk,
    pub diagnosis: Option<Diagnosis>,
}

#[derive(Serialize)]
pub struct Json {
    passed: bool,
    runs: u64,
    failed: u64,
    failures: Vec<JsonFailure>,
}

#[derive(Serialize)]
struct JsonFailure {
    verdict: &'static str,
    board: String,
    expected: String,
    printed: String,
    likely_mistake: Option<String>,
}

impl Json {
    pub fn new(results: &Results, findings: &[Finding], problem: Problem) -> Json {
        let text = |output: &[u8]| output.trim_ascii_end().to_str_lossy().into_owned();
        let failures = findings.iter().map(
            |Finding { shrunk: Shrunk { smallest, .. }, diagnosis, .. }| JsonFailure {
                verdict: smallest.verdict_name(),
                board: smallest.board.to_string(),
                expected: text(&problem.expected_output(&smallest.board)),
                printed: text(&smallest.run.output),
                likely_mistake: match diagnosis {
                    Some(Diagnosis::Mistake(mistake)) => {
                        Some(format!("it behaves as if {mistake}"))
                    }
                    _ => None,
                },
            },
        );
        Json {
            passed: results.failed == 0,
            runs: results.runs,
            failed: results.failed,
            failures: failures.collect(),
        }
    }
}

impl Finding {
    pub fn for_people(&self, problem: Problem, timeout: Duration) -> String {
        let Finding { run, first_size, shrunk: Shrunk { smallest, was_cut_short }, .. } = self;
        let mut text =
            smallest.verdict.as_ref().map_or(String::new(), |verdict| headline(verdict, timeout));
        text += &format!(
            "\nFound in run {run}, and shrunk from {first_size} to {}.\n",
            smallest.board.size()
        );
        if let Some(runs) = self.runs_to_repeat {
            text += &format!("With the same seed, --runs {runs} finds it again.\n");
        }
        if *was_cut_short {
            text += "Shrinking was cut short, so a smaller board may fail too.\n";
        }
        if let Some(diagnosis) = self.diagnosis {
            text += &format!("{}\n", advice::on_failure(diagnosis));
        }
        text + "\n" + &explanation(problem, smallest)
    }
}

/// The share of the boards that passed, in all and by feature.
pub fn shares(results: &Results) -> String {
    let all = ("all boards", (results.runs - results.failed, results.runs));
    let rows = [all]
        .into_iter()
        .chain(FEATURES.into_iter().zip(results.by_feature))
        .filter(|(_, (_, boards))| *boards > 0);
    let line = |(name, (passed, boards)): (&str, (u64, u64))| {
        // Rounded down, so that 100% means all.
        format!("{name:32}{passed:>7} of {boards:<7}{:>4}%\n", 100 * passed / boards)
    };
    format!("{:32}{:>7}\n{}", "", "passed", rows.map(line).collect::<String>())
}

fn headline(verdict: &Verdict, timeout: Duration) -> String {
    match verdict {
        Verdict::WrongAnswer => "Wrong answer.".to_owned(),
        Verdict::WrongPath(reason) => format!("Wrong path: {reason}."),
        Verdict::Crash(status) => format!("Crash: the command ended with {status}."),
        Verdict::TimeOut => {
            format!("Time-out: the command was still running after {timeout:?}, twice.")
        }
        Verdict::Flood => "Too much output: the command printed more than 64 KiB.".to_owned(),
    }
}

fn explanation(problem: Problem, Attempt { board, run, .. }: &Attempt) -> String {
    let mut text =
        quoted("expected:", &problem.expected_output(board)) + &quoted("printed:", &run.output);
    if !run.error_output.is_empty() {
        text += &quoted("stderr:", &run.error_output);
    }
    let solution = Problem::Unlimited.solve(board);
    let tilts = solution.as_ref().map_or(&[][..], |solution| solution.tilts());
    let length = counted(tilts.len() as u64, "tilt");
    text += &match &solution {
        None => "\nNo number of tilts wins this board.\n\n".to_owned(),
        Some(solution) if problem.solve(board).is_some() => {
            format!("\nThe shortest solution is {solution}, {length}.\n\n")
        }
        Some(solution) => {
            format!("\nThe shortest solution is {solution}, {length}: over the limit of 10.\n\n")
        }
    };
    text += &picture::frames(
        board,
        tilts,
        messages::width(terminal_size::terminal_size_of(std::io::stderr())),
    );
    text.pop();
    text
}

/// The start of a program's output, behind a label.
fn quoted(label: &str, output: &[u8]) -> String {
    let mut lines: Vec<String> = output
        .lines()
        .take(SHOWN_LINES)
        .map(|line| {
            let shown = &line[..line.len().min(SHOWN_BYTES_OF_LINE)];
            printable(&shown.replace("\t", "    "))
                + if shown.len() < line.len() { "…" } else { "" }
        })
        .collect();
    if output.lines().count() > SHOWN_LINES {
        lines.push("…".to_owned());
    } else if output.trim_ascii().is_empty() {
        lines = vec!["(nothing)".to_owned()];
    }
    format!("{label:10}{}\n", lines.join(&format!("\n{:10}", "")))
}
