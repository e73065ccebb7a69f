//! The command line, and a file for each command: its options, and a `run`.

mod bench;
mod completions;
mod filter;
mod generate;
mod hardest;
mod judge;
mod show;
mod solve;
mod stats;
mod verify;

use std::ffi::OsString;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use super::options::Common;
use super::output::is_named_as_packed;
use super::status::Status;
use super::terminal::messages;
use crate::simd::InstructionSet;

static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{} (instructions: {})", env!("CARGO_PKG_VERSION"), InstructionSet::chosen())
});

/// Solves the two-marble tilt puzzle (Baekjoon 13460 and its siblings) by the million.
///
/// With no command it solves: one answer a line, for each board of each FILE.
#[derive(Parser)]
#[command(
    name = "marble-escape",
    bin_name = "marble-escape",
    version = VERSION.as_str(),
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "Examples:\n  marble-escape boards.txt\n  marble-escape generate -n 1000000 | marble-escape stats"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Options,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Print the fewest tilts for each board (the default command)
    Solve(solve::Options),
    /// Solve boards and print a histogram of the answers
    Stats(stats::Options),
    /// Print the boards that have certain answers, cleanly spelt
    Filter(filter::Options),
    /// Check the answers that another solver, a model or some test data gives
    Verify(verify::Options),
    /// Draw a board and each tilt of its solution
    Show(show::Options),
    /// Make random boards, or boards of an exact difficulty
    Generate(generate::Options),
    /// Test your own solution, and find a small board on which it fails
    Judge(judge::Options),
    /// Search for the board with the longest shortest solution
    Hardest(hardest::Options),
    /// Time the engines, whole runs or other solvers, and compare the figures
    Bench(bench::Options),
    /// Print a shell's completion script
    Completions(completions::Options),
}

pub fn run(
    Arguments { command, solve, mut common }: Arguments,
    own_name: OsString,
) -> Result<Status> {
    common.own_name = own_name;
    messages::set_quiet(common.quiet);
    let (variable, names) = (InstructionSet::CAP_VARIABLE, InstructionSet::NAMES);
    if let Some(cap) = std::env::var_os(variable)
        .filter(|cap| !cap.is_empty() && !names.iter().any(|name| cap == name))
    {
        bail!("{variable} is {cap:?}, but it must be one of {}", names.join(", "));
    }
    if let (None, [first, ..]) = (&command, &solve.inputs.files[..])
        && !first.exists()
        && Arguments::command().find_subcommand(first).is_some()
    {
        bail!(
            "there is no file {}: a command must be the first argument",
            messages::name_of(first)
        );
    }
    if common.output.as_deref().is_some_and(is_named_as_packed)
        && !matches!(command, Some(Command::Generate(_) | Command::Filter(_)))
    {
        bail!(
            "a file named NAME.marbles holds packed boards, which only generate and filter write"
        );
    }
    match command.unwrap_or(Command::Solve(solve)) {
        Command::Solve(options) => solve::run(&options, &common),
        Command::Stats(options) => stats::run(&options, &common),
        Command::Filter(options) => filter::run(&options, &common),
        Command::Verify(options) => verify::run(&options, &common),
        Command::Show(options) => show::run(&options, &common),
        Command::Generate(options) => generate::run(&options, &common),
        Command::Judge(options) => judge::run(&options, &common),
        Command::Hardest(options) => hardest::run(&options, &common),
        Command::Bench(options) => bench::run(&options, &common),
        Command::Completions(options) => completions::run(&options, &common, Arguments::command()),
    }
}
