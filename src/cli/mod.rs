//! The program: arguments, terminal, signals and exit status, and a file for each command.

mod arguments;
mod board_list;
mod commands;
mod files;
mod input;
mod log;
mod messages;
mod output;
mod progress;
mod signals;
mod values;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;

use self::arguments::{Arguments, Command};
use self::commands::{bench, completions, filter, generate, hardest, judge, show, solve, stats};
use self::output::ClosedPipe;
use crate::simd::InstructionSet;

/// How a run that finished went. One that did not is an error, and status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Fine = 0,
    /// A damaged board, a failed judgement, or a search that found too little.
    Wanting = 1,
}

/// Runs the program.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            messages::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(Arguments { command, solve, common }: Arguments) -> Result<Status> {
    let (variable, names) = (InstructionSet::CAP_VARIABLE, InstructionSet::NAMES);
    if let Some(cap) = std::env::var_os(variable)
        .filter(|cap| !cap.is_empty() && !names.iter().any(|name| cap == name))
    {
        bail!("{variable} is {cap:?}, but it must be one of {}", names.join(", "));
    }
    match command.unwrap_or(Command::Solve(solve)) {
        Command::Solve(options) => solve::run(&options, &common),
        Command::Stats(options) => stats::run(&options, &common),
        Command::Filter(options) => filter::run(&options, &common),
        Command::Show(options) => show::run(&options, &common),
        Command::Generate(options) => generate::run(&options, &common),
        Command::Judge(options) => judge::run(&options, &common),
        Command::Hardest(options) => hardest::run(&options, &common),
        Command::Bench(options) => bench::run(&options, &common),
        Command::Completions(options) => completions::run(&options, &common),
    }
}
