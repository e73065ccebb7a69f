//! What the judge has found, told to people.

use bstr::ByteSlice;

use super::advice;
use super::judgement::Finding;
use super::trial::Results;
use crate::cli::judge::{Attempt, FEATURES, Shrunk, Verdict};
use crate::cli::problem::Problem;
use crate::cli::terminal::frames::frames;
use crate::cli::terminal::messages::{self, counted};
use crate::printable::printable;

/// How much of the program's output is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_BYTES_OF_LINE: usize = 200;

pub fn finding(finding: &Finding, problem: Problem) -> String {
    let Finding { run, first_size, shrunk: Shrunk { smallest, was_cut_short }, .. } = finding;
    let mut text = format!("{}\nFound in run {run}", headline(finding));
    let size = smallest.case.last().size();
    if *first_size != size {
        text += &format!(", and shrunk from {first_size} to {size}");
    }
    text += ".\n";
    if let boards @ 2.. = smallest.case.boards().len() {
        text += &format!(
            "It takes an input of {boards} boards to show it. The last one is drawn below.\n"
        );
    }
    if let Some(runs) = finding.runs_to_repeat {
        text += &format!("With the same seed, --runs {runs} finds it again.\n");
    }
    if *was_cut_short {
        text += "Shrinking was cut short, so a smaller board may fail too.\n";
    }
    for &diagnosis in &finding.diagnoses {
        text += &format!("{}\n", advice::on_failure(diagnosis));
    }
    text + "\n" + &explanation(problem, smallest)
}

pub fn how_to_repeat(runs: u64) -> String {
    format!("With the same seed, --runs {runs} tries all these boards again.")
}

pub fn compile_error(words: &[u8]) -> String {
    format!("Compile error.\n\n{}", shown_lines(words).join("\n"))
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

fn headline(Finding { shrunk, limits, .. }: &Finding) -> String {
    match &shrunk.smallest.verdict {
        None | Some(Verdict::WrongAnswer) => "Wrong answer.".to_owned(),
        Some(Verdict::WrongPath(reason)) => format!("Wrong path: {reason}."),
        Some(Verdict::Crash(status)) => format!("Crash: the command ended with {status}."),
        Some(Verdict::TimeOut) => {
            format!("Time-out: the command was still running after {:?}, twice.", limits.time)
        }
        Some(Verdict::Flood) => {
            format!("Too much output: the command printed more than {} KiB.", limits.output / 1024)
        }
    }
}

fn explanation(problem: Problem, Attempt { case, run, .. }: &Attempt) -> String {
    let board = case.last();
    let mut text =
        quoted("expected:", &case.expected_output(problem)) + &quoted("printed:", &run.output);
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
    text +=
        &frames(board, tilts, messages::width(terminal_size::terminal_size_of(std::io::stderr())));
    text.pop();
    text
}

/// The start of a program's output, behind a label.
fn quoted(label: &str, output: &[u8]) -> String {
    format!("{label:10}{}\n", shown_lines(output).join(&format!("\n{:10}", "")))
}

pub fn shown_lines(output: &[u8]) -> Vec<String> {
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
    lines
}
