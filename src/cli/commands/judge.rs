use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bstr::ByteSlice;
use clap::Args;

use crate::cli::arguments::Common;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::{Status, board_list, messages, signals, values};
use crate::judge::{Command, Examiner, Failure, Problem, Stop, Syllabus, Verdict, shrink};
use crate::picture::{self, counted, printable};

/// How much of the program's output is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_BYTES_OF_LINE: usize = 200;

#[derive(Args)]
#[command(after_help = "COMMAND runs with your own rights, in no sandbox.\n\n\
                        Example:\n  marble-escape judge -- python3 solution.py")]
pub struct Options {
    /// The problem that the command solves
    #[arg(long, value_name = "NUMBER", default_value = "13460")]
    problem: Problem,
    /// How many boards of the judge's choosing to try
    #[arg(long, value_name = "N", default_value_t = 500)]
    runs: u32,
    /// How long a run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = values::seconds)]
    timeout: Duration,
    /// Another seed gives other boards
    #[arg(long, default_value_t = 13460)]
    seed: u64,
    /// Try the boards of this file first
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// The program and its arguments; it gets one board on standard input
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let (own_boards, status) = match &options.boards {
        Some(path) => board_list::valid(path, u64::MAX, common)?,
        None => (Vec::new(), Status::Fine),
    };
    let mut output = Output::open(common.output.as_deref(), options.boards.as_slice())?;
    signals::defer_interruption();
    let (program, arguments) = (options.command[0].clone(), options.command[1..].to_vec());
    let command = &Command { program, arguments, timeout: options.timeout };
    let (problem, threads) = (options.problem, common.threads());
    let examiner = Examiner { command, problem, threads, is_interrupted: &signals::is_interrupted };

    let syllabus = Syllabus::new(problem, options.seed);
    let chosen = |run: usize| run.checked_sub(own_boards.len()).map(|run| syllabus.board(run));
    let (runs, started) = (own_boards.len() + options.runs as usize, Instant::now());
    let (mut progress, mut passed) = (Progress::new(common, Some(runs as u64)), 0);
    let outcome = examiner.first_failure(
        runs,
        |run| chosen(run).map_or_else(|| own_boards[run], |(board, _)| board),
        |_| true,
        || {
            passed += 1;
            progress.update(passed, || format!("{} passed", counted(passed, "run")));
        },
    );
    drop(progress);
    let failure = match outcome {
        Ok(Some(failure)) => failure,
        Ok(None) => {
            let seconds = started.elapsed().as_secs_f64();
            messages::say(format_args!(
                "Passed: {} in {seconds:.1} s, all right.",
                counted(passed, "run")
            ));
            return output.finish().map(|()| status);
        }
        Err(Stop::Interrupted) => signals::resume_interruption(),
        Err(Stop::CannotRun(error)) => {
            let program = Path::new(&command.program);
            let is_here = program.is_file() && program.parent() == Some("".as_ref());
            let hint =
                if is_here { "; a program in this folder needs ./ before its name" } else { "" };
            bail!("cannot run {}: {error}{hint}", messages::name_of(program))
        }
    };

    let (run, first_size) = (failure.index, failure.board.size());
    let mut progress = Progress::new(common, None);
    let feature = chosen(run).map(|(_, feature)| feature);
    let smallest = shrink(&examiner, failure, feature, options.seed, |board| {
        progress.update(0, || {
            format!("run {} failed; shrinking its board, now {}", run + 1, board.size())
        });
    });
    drop(progress);
    let (headline, size) = (headline(&smallest.verdict, options.timeout), smallest.board.size());
    messages::say(format_args!(
        "{headline}\nFound in run {} of {runs}, and shrunk from {first_size} to {size}.\n",
        run + 1
    ));
    messages::say(explanation(problem, &smallest));
    output.write(format!("{:#}\n", smallest.board))?;
    output.finish()?;
    Ok(Status::Wanting)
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

fn explanation(problem: Problem, Failure { board, run, .. }: &Failure) -> String {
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
            printable(shown) + if shown.len() < line.len() { "…" } else { "" }
        })
        .collect();
    if output.lines().count() > SHOWN_LINES {
        lines.push("…".to_owned());
    } else if output.trim_ascii().is_empty() {
        lines = vec!["(nothing)".to_owned()];
    }
    format!("{label:10}{}\n", lines.join(&format!("\n{:10}", "")))
}
