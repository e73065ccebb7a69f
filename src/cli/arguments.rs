//! The commands, and the options that several of them share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use clap::{Args, Parser, Subcommand};

use super::commands::{bench, completions, filter, generate, hardest, judge, show, solve, stats};
use super::{messages, values};
use crate::engine::{Engine, Limit, Solver};
use crate::parallel;
use crate::simd::InstructionSet;
use crate::text::Form;

static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{} (instructions: {})", env!("CARGO_PKG_VERSION"), InstructionSet::chosen())
});

/// Solves the two-marble tilt puzzle (Baekjoon 13460 and its siblings) by the million.
///
/// With no command it solves: one answer a line, for each board of each FILE.
#[derive(Parser)]
#[command(
    name = "marble-escape",
    version = VERSION.as_str(),
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "Examples:\n  marble-escape boards.txt\n  marble-escape generate -n 1000000 | marble-escape stats"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Options,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the fewest tilts for each board (the default command)
    Solve(solve::Options),
    /// Solve boards and print a histogram of the answers
    Stats(stats::Options),
    /// Print the boards that have certain answers, cleanly spelt
    Filter(filter::Options),
    /// Draw a board and each tilt of its solution
    Show(show::Options),
    /// Make random boards, or boards of an exact difficulty
    Generate(generate::Options),
    /// Test your own solution, and find the smallest board that breaks it
    Judge(judge::Options),
    /// Search for the board with the longest shortest solution
    Hardest(hardest::Options),
    /// Time every engine and instruction set on this CPU
    Bench(bench::Options),
    /// Print a shell's completion script
    Completions(completions::Options),
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Write the results to FILE, replacing it only when the run has finished
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The most threads, or for judge the most runs at once [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = values::threads)]
    threads: Option<NonZeroUsize>,
    /// No progress and no warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Common {
    /// For work that keeps a core busy, where further threads would only take memory.
    pub fn threads(&self) -> NonZeroUsize {
        self.jobs().min(parallel::all_cores())
    }

    /// How many of the user's programs may run at once.
    pub fn jobs(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(parallel::all_cores)
    }

    /// The seed given, or else a fresh one, which is reported.
    pub fn seed_or_fresh(&self, seed: Option<u64>) -> u64 {
        seed.unwrap_or_else(|| {
            let seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 24;
            messages::say(format_args!("seed: {seed}"));
            seed
        })
    }
}

#[derive(Args)]
pub struct Solving {
    /// How many tilts a solution may take [default: 10]
    #[arg(long, value_name = "N|none", value_parser = values::limit)]
    pub max_tilts: Option<Limit>,
    /// How to search; the results are the same
    #[arg(long, value_name = "ENGINE", default_value = "auto", value_parser = values::engine())]
    engine: Engine,
}

impl Solving {
    /// `default` is the limit if none was given.
    pub fn solver(&self, default: Limit) -> Result<Solver> {
        let limit = self.max_tilts.unwrap_or(default);
        if self.engine == Engine::Backtrack && limit > Limit::default() {
            bail!(
                "the backtrack engine takes a limit of at most 10 tilts: its time doubles with each"
            );
        }
        Ok(Solver::new().with_limit(limit).with_engine(self.engine)?)
    }
}

#[derive(Args)]
pub struct Spelling {
    /// Write each board on one line, its rows joined by /
    #[arg(long)]
    one_line: bool,
}

impl Spelling {
    pub fn form(&self) -> Form {
        if self.one_line { Form::OneLine } else { Form::Judge }
    }
}
