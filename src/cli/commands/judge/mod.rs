mod advice;
mod class;
mod export;
mod judgement;
mod layout;
mod meter;
mod report;
mod rows;
mod single;
mod submissions;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use crate::cli::judge::{DEFAULT_RUNS, Language};
use crate::cli::options::{Common, Interpreting, values};
use crate::cli::problem::Problem;
use crate::cli::records::RecordFormat;
use crate::cli::signals;
use crate::cli::status::Status;

const NO_BOARD: &str = "there is no board to try: give --runs over 0, or boards in --boards";
/// Baekjoon's limit for all four problems.
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// With no `--runs` and no `--time`, boards are tried until either of these is reached.
const CHEAP_TIME: Duration = Duration::from_secs(10);
const MOST_CHEAP_RUNS: u64 = 10_000;

#[derive(Args)]
#[command(
    after_help = "There is no sandbox. Each FILE is built and run with your own rights, as is COMMAND, and can\n\
                  read, change and send all that you can. Judge other people's files in a container or a\n\
                  virtual machine.\n\n\
                  Examples:\n  \
                  marble-escape judge solution.py\n  \
                  marble-escape judge submissions/ --format csv -o grades.csv\n  \
                  marble-escape judge --batch -- ./solver"
)]
pub struct Options {
    /// Source files (.c, .cpp, .go, .java, .js, .kt, .py, .rs), or folders of them
    #[arg(value_name = "FILE", required_unless_present_any = ["command", "export"], conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// The problem that the solution solves
    #[arg(long, value_name = "NUMBER", default_value = "13460")]
    problem: Problem,
    /// The solution reads many boards from standard input, until it ends
    #[arg(long)]
    batch: bool,
    /// How many boards of the judge's choosing to try [default: 1000, and up to 10000 within 10 seconds]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// After those, go on to further boards until this much time has passed in all
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// How long a run may take; with --batch, for every 100 boards [default: 2; for Java and Kotlin
    /// files 5; for Python and JavaScript files 8]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// How long a compiler may take
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    build_timeout: Duration,
    /// Another seed gives other boards
    #[arg(long, default_value_t = 13460)]
    seed: u64,
    /// Try the boards of this file or folder first
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    #[command(flatten)]
    interpreting: Interpreting,
    /// Run every board, and report the share that passed
    #[arg(long)]
    keep_going: bool,
    /// Print a failing board as it was found, and look for no smaller one
    #[arg(long)]
    no_shrink: bool,
    /// What to print on standard output
    #[arg(long, default_value = "text")]
    format: Format,
    /// Run nothing, and write the boards to this folder as 0001.in, 0001.ans and so on
    #[arg(long, value_name = "DIR", conflicts_with_all = ["sources", "command", "batch", "time", "boards", "keep_going", "no_shrink", "format"])]
    export: Option<PathBuf>,
    /// In place of FILE, a program and its arguments; it gets a board on standard input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The failing board, or for several files a table
    Text,
    /// One JSON object, for one solution
    Json,
    /// A record for each source file, under a header row
    Csv,
    /// The same fields, as a JSON object a line
    Jsonl,
}

impl Options {
    /// How many of the judge's boards are tried, however long they take.
    fn fewest_runs(&self) -> u64 {
        self.runs.unwrap_or(DEFAULT_RUNS)
    }

    /// Whether another of the judge's boards is tried, after so many runs and so much time.
    fn wants_more(&self, runs: u64, elapsed: Duration) -> bool {
        runs < self.fewest_runs()
            || match (self.runs, self.time) {
                (_, Some(time)) => elapsed < time,
                (None, None) => elapsed < CHEAP_TIME && runs < MOST_CHEAP_RUNS,
                (Some(_), None) => false,
            }
    }

    /// A command has no `language`.
    fn timeout(&self, language: Option<Language>) -> Duration {
        self.timeout
            .unwrap_or(language.map_or(TIME_LIMIT, |language| language.allowance(TIME_LIMIT)))
    }
}

/// A signal has come. It ends the process once the runs have ended and their files are gone.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
struct Interrupted;

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    if let Some(folder) = &options.export {
        ensure!(options.fewest_runs() > 0, NO_BOARD);
        return export::export(folder, options.problem, options.seed, options.fewest_runs())
            .map(|()| Status::Fine);
    }
    let outcome = match (&options.sources[..], options.format) {
        ([], Format::Text | Format::Json) => single::judge_command(options, common),
        ([], _) => bail!(
            "csv and jsonl have a record for each source file: for a command, give --format json"
        ),
        ([source], Format::Text | Format::Json) if !source.is_dir() => {
            single::judge_source(source, options, common)
        }
        (_, Format::Json) => {
            bail!("--format json is for one solution: for several, give --format jsonl")
        }
        (_, Format::Text) => class::judge(None, options, common),
        (_, Format::Csv) => class::judge(Some(RecordFormat::Csv), options, common),
        (_, Format::Jsonl) => class::judge(Some(RecordFormat::JsonLines), options, common),
    };
    if outcome.as_ref().is_err_and(|error| error.is::<Interrupted>()) {
        signals::resume();
    }
    outcome
}

#[test]
fn with_no_runs_given_more_boards_are_tried_while_they_are_cheap() {
    use clap::FromArgMatches;

    let tried = |arguments: &str, milliseconds_a_run: u64| {
        let matches = Options::augment_args(clap::Command::new("judge"))
            .get_matches_from(arguments.split(' '));
        let options = Options::from_arg_matches(&matches).unwrap();
        let elapsed = |runs| Duration::from_millis(runs * milliseconds_a_run);
        (0..).take_while(|&runs| options.wants_more(runs, elapsed(runs))).count()
    };
    assert_eq!([0, 2, 50].map(|time| tried("judge a.py", time)), [10_000, 5000, 1000]);
    assert_eq!(tried("judge a.py --runs 7", 0), 7);
    assert_eq!(tried("judge a.py --time 30", 1), 30_000);
}
