use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use bstr::ByteSlice;
use clap::Args;

use crate::cli::files::{Enough, Files};
use crate::cli::messages::counted;
use crate::cli::options::{Column, Common};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::status::Status;
use crate::cli::{messages, signals, values};
use crate::judge::{Command, Examiner, Failure, Problem, Stop, Syllabus, Verdict, shrink};
use crate::picture;
use crate::puzzle::Board;
use crate::text::printable;

const BOARDS_AT_A_TIME: usize = 1024;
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
    #[command(flatten)]
    column: Column,
    /// The program and its arguments; it gets one board on standard input
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let files = options.column.files(options.boards.as_slice(), common)?;
    let output = Output::open(common.output.as_deref(), options.boards.as_slice())?;
    let (program, arguments) = (options.command[0].clone(), options.command[1..].to_vec());
    let command = &Command { program, arguments, timeout: options.timeout };
    let (problem, threads) = (options.problem, common.jobs());
    let examiner = Examiner { command, problem, threads, is_interrupted: &signals::has_come };

    let (syllabus, started) = (Syllabus::new(problem, options.seed), Instant::now());
    let total = options.boards.is_none().then_some(options.runs.into());
    let mut trial = Trial { examiner, progress: Progress::new(total), passed: 0, failure: None };
    let status = match &options.boards {
        Some(_) => trial.try_file(files)?,
        None => Status::Fine,
    };
    let own_boards = trial.passed;
    let is_chosen = trial.failure.is_none();
    trial.try_boards(options.runs as usize, |run| syllabus.board(run).0)?;
    let Trial { passed, failure, progress, .. } = trial;
    drop(progress);
    let Some(failure) = failure else {
        ensure!(passed > 0, "there is no board to try: give --runs over 0, or boards in --boards");
        let (runs, seconds) = (counted(passed, "run"), started.elapsed().as_secs_f64());
        messages::say(format_args!("Passed: {runs} in {seconds:.1} s, all right."));
        return output.conclude("", status);
    };

    let (run, first_size) = (passed, failure.board.size());
    let mut progress = Progress::new(None);
    let feature = is_chosen.then(|| syllabus.board((run - own_boards) as usize).1);
    signals::defer();
    let smallest = shrink(&examiner, failure, feature, options.seed, |board| {
        progress.update(0, || {
            format!("run {} failed; shrinking its board, now {}", run + 1, board.size())
        });
    });
    drop(progress);
    let (headline, size) = (headline(&smallest.verdict, options.timeout), smallest.board.size());
    messages::say(format_args!(
        "{headline}\nFound in run {}, and shrunk from {first_size} to {size}.\n",
        run + 1
    ));
    messages::say(explanation(problem, &smallest));
    output.conclude(&format!("{:#}\n", smallest.board), Status::Wanting)
}

/// The runs up to the first failure.
struct Trial<'a> {
    examiner: Examiner<'a>,
    progress: Progress,
    passed: u64,
    failure: Option<Failure>,
}

impl Trial<'_> {
    /// The file may be of any size, so it is tried a part at a time.
    fn try_file(&mut self, files: Files) -> Result<Status> {
        let mut boards = Vec::new();
        let status = files.each_valid(|board| {
            boards.push(board);
            if boards.len() == BOARDS_AT_A_TIME {
                let boards = std::mem::take(&mut boards);
                self.try_boards(boards.len(), |run| boards[run])?;
            }
            if self.failure.is_some() { Err(Enough.into()) } else { Ok(()) }
        })?;
        self.try_boards(boards.len(), |run| boards[run]).map(|()| status)
    }

    fn try_boards(&mut self, count: usize, board: impl Fn(usize) -> Board + Sync) -> Result<()> {
        if self.failure.is_some() {
            return Ok(());
        }
        let Trial { examiner, progress, passed, .. } = self;
        let on_pass = || {
            *passed += 1;
            progress.update(*passed, || format!("{} passed", counted(*passed, "run")));
        };
        signals::defer();
        let outcome = examiner.first_failure(count, board, |_| true, on_pass);
        if signals::has_come() {
            *progress = Progress::new(None);
        }
        signals::resume();
        match outcome {
            Ok(failure) => self.failure = failure,
            Err(Stop::Interrupted) => bail!("interrupted"),
            Err(Stop::CannotRun(error)) => {
                let program = Path::new(&examiner.command.program);
                bail!(
                    "cannot run {}: {error}{}",
                    messages::name_of(program),
                    advice(program, &error)
                )
            }
        }
        Ok(())
    }
}

fn advice(program: &Path, error: &io::Error) -> &'static str {
    #[cfg(unix)]
    if let Some(libc::EMFILE | libc::ENFILE | libc::EAGAIN | libc::ENOMEM) = error.raw_os_error() {
        return "; a lower -j runs fewer at once";
    }
    let is_here = program.is_file() && program.parent() == Some("".as_ref());
    if is_here && error.kind() == io::ErrorKind::NotFound {
        "; a program in this folder needs ./ before its name"
    } else {
        ""
    }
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
