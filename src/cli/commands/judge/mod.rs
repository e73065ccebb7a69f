mod advice;
mod export;
mod report;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;

use self::report::{Finding, Json};
use self::trial::Trial;
use crate::cli::messages::{self, counted};
use crate::cli::options::{Column, Common, ReportFormat};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::status::Status;
use crate::cli::{signals, values};
use crate::judge::{Command, DEFAULT_RUNS, Examiner, Problem, Syllabus, diagnose, shrink};

#[derive(Args)]
#[command(after_help = "COMMAND runs with your own rights, in no sandbox.\n\n\
                        Example:\n  marble-escape judge -- python3 solution.py")]
pub struct Options {
    /// The problem that the command solves
    #[arg(long, value_name = "NUMBER", default_value = "13460")]
    problem: Problem,
    /// How many boards of the judge's choosing to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RUNS)]
    runs: u64,
    /// After those, go on to further boards until this much time has passed in all
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// How long a run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = values::seconds)]
    timeout: Duration,
    /// Another seed gives other boards
    #[arg(long, default_value_t = 13460)]
    seed: u64,
    /// Try the boards of this file or folder first
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    #[command(flatten)]
    column: Column,
    /// Run every board, and report the share that passed
    #[arg(long)]
    keep_going: bool,
    /// What to print on standard output; text is the failing board
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    /// Run nothing, and write the boards to this folder as 0001.in, 0001.ans and so on
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "time", "boards", "keep_going", "format"])]
    export: Option<PathBuf>,
    /// The program and its arguments; it gets one board on standard input
    #[arg(required_unless_present = "export", last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let &Options { problem, runs, time, timeout, seed, .. } = options;
    const NO_BOARD: &str = "there is no board to try: give --runs over 0, or boards in --boards";
    if let Some(folder) = &options.export {
        ensure!(runs > 0, NO_BOARD);
        return export::export(folder, problem, seed, runs).map(|()| Status::Fine);
    }
    let files = options.column.files(options.boards.as_slice(), common)?;
    let output = Output::open(common.output.as_deref(), options.boards.as_slice())?;
    let command = &Command {
        program: options.command[0].clone(),
        arguments: options.command[1..].to_vec(),
        timeout,
    };
    let examiner =
        Examiner { command, problem, threads: common.jobs(), is_interrupted: &signals::has_come };

    let total = (options.boards.is_none() && time.is_none()).then_some(runs);
    let (mut trial, started) = (Trial::new(examiner, options.keep_going, total), Instant::now());
    let status = trial.try_files(files)?;
    let own_boards = trial.runs();
    let wanted =
        (0..).take_while(|&run| run < runs || time.is_some_and(|time| started.elapsed() < time));
    trial.try_boards(wanted.zip(Syllabus::new(problem, seed)).map(|(_, board)| board))?;
    let (mut results, seconds) = (trial.into_results(), started.elapsed().as_secs_f64());
    ensure!(results.runs > 0, NO_BOARD);

    signals::defer();
    let mut findings = Vec::new();
    for (run, failure) in std::mem::take(&mut results.failures) {
        let (mut progress, first_size) = (Progress::new(None), failure.board.size());
        let shrunk = shrink(&examiner, failure, seed, |board| {
            progress.update(0, || {
                format!("run {run} failed; shrinking its board, now {}", board.size())
            });
        });
        progress.update(0, || format!("run {run} failed; looking for the mistake"));
        let diagnosis = diagnose(&examiner, &shrunk.smallest, &results.passed, seed);
        drop(progress);
        let runs_to_repeat =
            run.checked_sub(own_boards).filter(|&chosen| chosen > 0 && time.is_some());
        let finding = Finding { run, first_size, runs_to_repeat, shrunk, diagnosis };
        messages::say(finding.for_people(problem, timeout));
        findings.push(finding);
    }
    if findings.is_empty() {
        let runs = counted(results.runs, "run");
        messages::say(format_args!(
            "Passed: {runs} in {seconds:.1} s, all right. That is no proof: --time tries more boards."
        ));
    } else if options.keep_going {
        messages::say(report::shares(&results).trim_end());
    }
    let text = match options.format {
        ReportFormat::Text => findings
            .iter()
            .map(|finding| format!("{:#}\n", finding.shrunk.smallest.board))
            .collect(),
        ReportFormat::Json => {
            serde_json::to_string(&Json::new(&results, &findings, problem))? + "\n"
        }
    };
    output.conclude(&text, if findings.is_empty() { status } else { Status::Wanting })
}
