//! One solution: a full report on standard error, and the failing board or JSON on standard output.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use super::judgement::{Judge, Judgement};
use super::meter::Meter;
use super::rows::Summary;
use super::submissions::{Submission, Trouble};
use super::{Format, Options, advice, report};
use crate::cli::judge::{Command, Diagnosis, Language, Patience};
use crate::cli::options::Common;
use crate::cli::output::Output;
use crate::cli::records::escape::json_line;
use crate::cli::signals;
use crate::cli::status::Status;
use crate::cli::terminal::messages::{self, counted};

#[derive(Serialize)]
struct Json {
    passed: bool,
    runs: u64,
    failed: u64,
    failures: Vec<Summary>,
}

pub fn judge_command(options: &Options, common: &Common) -> Result<Status> {
    let mut judge = Judge::new(options, common, Patience::FOR_ONE)?;
    // Any word of the command may name the program or its script.
    let words = options.command.iter().map(PathBuf::from);
    let output = common.open_output(&Vec::from_iter(words.chain(options.boards.clone())))?;
    let command = Command {
        program: options.command[0].clone(),
        arguments: options.command[1..].to_vec(),
        ..Command::default()
    };
    let judgement = judge.judge(&command, None, &mut meter(options))?;
    conclude(&judgement, judge.status, options, output)
}

pub fn judge_source(source: &Path, options: &Options, common: &Common) -> Result<Status> {
    let Some(language) = Language::of(source) else { bail!(advice::on_other_file(source)) };
    let mut judge = Judge::new(options, common, Patience::FOR_ONE)?.holding_own_boards()?;
    let inputs = [&options.sources[..], options.boards.as_slice()].concat();
    let output = common.open_output(&inputs)?;
    signals::defer();
    let judgement = match (Submission { path: source.to_owned(), language }).build(options) {
        Ok(built) => judge.judge(&built.command, Some(language), &mut meter(options))?,
        Err(Trouble::NotRun(error)) => return Err(error),
        Err(Trouble::CompileError(words)) => {
            messages::say(report::compile_error(&words));
            let failures = vec![Summary::compile_error(&words)];
            let json = Json { passed: false, runs: 0, failed: 0, failures };
            return output.conclude(&json_or(&json, String::new(), options)?, Status::Wanting);
        }
    };
    conclude(&judgement, judge.status, options, output)
}

fn meter(options: &Options) -> Meter {
    Meter::new(options.runs.filter(|_| options.boards.is_none() && options.time.is_none()))
}

/// `status` is that of a pass.
fn conclude(
    judgement: &Judgement,
    status: Status,
    options: &Options,
    output: Output,
) -> Result<Status> {
    let Judgement { results, findings, seconds, runs_to_repeat } = judgement;
    for finding in findings {
        messages::say(report::finding(finding, options.problem));
    }
    if findings.is_empty() {
        let runs = counted(results.runs, if options.batch { "board" } else { "run" });
        messages::say(format_args!(
            "Passed: {runs} in {seconds:.1} s, all right. That is no proof: --time tries more boards."
        ));
    } else if options.keep_going {
        messages::say(report::shares(results).trim_end());
    }
    if let Some(runs) = runs_to_repeat.filter(|_| findings.is_empty() || options.keep_going) {
        messages::say(report::how_to_repeat(runs));
    }
    let is_mistake =
        |diagnosis: &Diagnosis| matches!(diagnosis, Diagnosis::Mistake(_) | Diagnosis::NotSteady);
    let failures =
        findings.iter().map(|finding| Summary::new(finding, options.problem, is_mistake));
    let json = Json {
        passed: findings.is_empty(),
        runs: results.runs,
        failed: results.failed,
        failures: failures.collect(),
    };
    let boards = findings.iter().map(|finding| finding.shrunk.smallest.case.to_string()).collect();
    output.conclude(
        &json_or(&json, boards, options)?,
        if json.passed { status } else { Status::Wanting },
    )
}

fn json_or(json: &Json, text: String, options: &Options) -> Result<String> {
    Ok(if options.format == Format::Json { json_line(json)? } else { text })
}
