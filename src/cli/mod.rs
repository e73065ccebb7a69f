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
mod replacement;
mod signals;
mod values;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;

use self::arguments::{Arguments, Command};
use self::commands::{bench, completions, filter, generate, hardest, judge, show, solve, stats};
use self::output::{ClosedPipe, Output};
use crate::picture::printable;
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
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let outcome = match Arguments::try_parse_from(&arguments) {
        Ok(arguments) => run(arguments),
        Err(error) if error.use_stderr() => {
            // The message quotes the arguments, so it is made again from ones that are safe to show.
            let shown = arguments.iter().map(|argument| printable(argument.as_encoded_bytes()));
            let _ = Arguments::try_parse_from(shown).err().unwrap_or(error).print();
            return ExitCode::from(2);
        }
        Err(help) => print_help(&help),
    };
    signals::resume_if_fatal();
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            messages::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn print_help(help: &clap::Error) -> Result<Status> {
    Output::open(None, &[])?.check(help.print().and_then(|()| io::stdout().flush()))?;
    Ok(Status::Fine)
}

fn run(Arguments { command, solve, common }: Arguments) -> Result<Status> {
    messages::set_quiet(common.quiet);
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
