mod chart;
mod compare;
mod course;
mod csv;
mod engines;
mod frequency;
mod markdown;
mod process;
mod programs;
mod race;
mod report;
mod source;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use std::{fs, panic, thread};

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgGroup, Args, ValueEnum};

use self::course::Course;
use self::process::Disqualified;
use self::programs::Lineup;
use self::report::{Report, Table};
use self::source::{BOARDS_FOR_ENGINES, Source};
use crate::cli::options::{Common, Interpreting, values};
use crate::cli::output::{Output, is_standard_stream};
use crate::cli::records::escape::json_line;
use crate::cli::signals;
use crate::cli::status::Status;
use crate::cli::terminal::messages;
use crate::engine::{Engine, Solver};
use crate::printable::printable;
use crate::tools::generate::Workload;

#[derive(Args)]
#[command(
    group = ArgGroup::new("programs").args(["end_to_end", "rival", "command"]).multiple(true),
    after_help = "Examples:\n  marble-escape bench --format json > before.json\n  \
                  marble-escape bench --compare before.json --fail-if-slower 10\n  \
                  marble-escape bench --end-to-end --svg chart.svg\n  \
                  marble-escape bench -j 1 boards.txt -- ./my-solver"
)]
pub struct Options {
    /// Time engines on the first 20,000 boards of this file, or whole programs on all [default: built-in boards]
    file: Option<PathBuf>,
    #[command(flatten)]
    interpreting: Interpreting,
    /// How to print the table
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also draw the table as a bar chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Time only this engine; may be repeated
    #[arg(long, value_name = "ENGINE", value_parser = values::engine())]
    engine: Vec<Engine>,
    /// Time the whole program on text and on a packed file, from one thread up to -j
    #[arg(long, conflicts_with = "engine")]
    end_to_end: bool,
    /// As `-- COMMAND`, split into words as a shell would; may be repeated
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    rival: Vec<Words>,
    /// How long to take samples [default: 10, or 3 with FILE]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// How long one run of a program may take [default: 20, and 1 more for each 5,000 boards]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, requires = "programs")]
    timeout: Option<Duration>,
    /// Compare with an earlier --format json; given twice, compare those two and time nothing
    #[arg(long, value_name = "OLD.json")]
    compare: Vec<PathBuf>,
    /// Exit with status 1 if a row is surely slower by more than this
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "compare")]
    fail_if_slower: Option<f64>,
    /// Write the built-in workloads to this folder, and time nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["file", "format", "svg", "engine", "time", "compare", "programs"])]
    export: Option<PathBuf>,
    /// Another solver to time beside this program; it reads all boards from standard input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Markdown, for people
    Text,
    /// One JSON object, which --compare reads
    Json,
    /// A record for each row, under a header row
    Csv,
}

#[derive(Clone)]
struct Words(Vec<OsString>);

fn words(text: &str) -> Result<Words, &'static str> {
    let words = shlex::split(text).filter(|words| !words.is_empty());
    let words = words.ok_or("give a command, with every quote closed")?;
    Ok(Words(words.into_iter().map(OsString::from).collect()))
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or("give a number from 0 up")
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    if let Some(folder) = &options.export {
        return export(folder);
    }
    options.check(common)?;
    let sources = options.sources(common)?;
    // Any word of a rival's command may name its program or its script.
    let words = options.rivals().flatten();
    let files = options.file.iter().chain(&options.compare).cloned();
    let inputs: Vec<_> = files.chain(words.map(PathBuf::from)).collect();
    let output = common.open_output(&inputs)?;
    let svg = options.svg.as_deref().map(|path| Output::open(Some(path), &inputs)).transpose()?;
    let saved = options.compare.iter().map(|path| compare::read(path));
    let mut saved = saved.collect::<Result<Vec<_>>>()?.into_iter();
    let earlier = saved.next();

    let (mut report, mut status) = match saved.next() {
        Some(report) => (report, Status::Fine),
        None if !options.times_programs() => in_fresh_memory(|| options.time_engines(sources))?,
        None => match options.time_programs(sources, common) {
            Err(error) if error.is::<Disqualified>() => {
                messages::error(format_args!("{error:#}"));
                return Ok(Status::Wanting);
            }
            timed => timed?,
        },
    };
    let mut remarks = Vec::new();
    if let Some(earlier) = earlier {
        remarks = compare::set_beside(&mut report, &earlier);
        if options.format != Format::Text {
            remarks.iter().for_each(|remark| messages::warning(printable(remark.as_bytes())));
        }
        remarks.insert(0, format!("before: marble-escape {}, {}", earlier.version, earlier.cpu));
    }
    if let Some(svg) = svg {
        svg.conclude(&chart::chart(&report), status)?;
    }
    let text = match options.format {
        Format::Text => markdown::markdown(&report, &remarks),
        Format::Json => json_line(&report)?,
        Format::Csv => csv::csv(&report),
    };
    output.conclude(&text, status)?;
    if let Some(percent) = options.fail_if_slower {
        status = status.max(compare::gate(&report, percent)?);
    }
    Ok(status)
}

impl Options {
    /// Refuses what clap cannot.
    fn check(&self, common: &Common) -> Result<()> {
        let chooses_timing = self.times_programs()
            || self.file.is_some()
            || self.time.is_some()
            || !self.engine.is_empty();
        match self.compare.len() {
            3.. => bail!("--compare takes one saved run, or two"),
            2 if chooses_timing => {
                bail!("with two --compare nothing is timed, so leave out what to time")
            }
            _ => {}
        }
        ensure!(
            !(self.svg.as_deref().is_some_and(is_standard_stream)
                && common.output.as_deref().is_none_or(is_standard_stream)),
            "the chart and the table cannot share standard output: give --svg or -o a file"
        );
        for &engine in &self.engine {
            Solver::new().with_engine(engine)?;
        }
        Ok(())
    }

    fn rivals(&self) -> impl Iterator<Item = &Vec<OsString>> {
        let all = self.rival.iter().map(|Words(words)| words).chain([&self.command]);
        all.filter(|words| !words.is_empty())
    }

    fn times_programs(&self) -> bool {
        self.end_to_end || self.rivals().next().is_some()
    }

    fn time(&self) -> Duration {
        self.time.unwrap_or(Duration::from_secs(if self.file.is_some() { 3 } else { 10 }))
    }

    fn sources(&self, common: &Common) -> Result<Vec<Source>> {
        Ok(match &self.file {
            Some(path) => {
                let files = self.interpreting.files(self.file.as_slice(), common)?;
                let files = files.apart_from_picture(self.svg.as_deref())?;
                vec![Source::Named(messages::name_of(path), files.into())]
            }
            None if self.end_to_end => vec![Source::Random],
            None => Workload::ALL.map(Source::BuiltIn).into(),
        })
    }

    fn time_engines(&self, sources: Vec<Source>) -> Result<(Report, Status)> {
        let (mut tables, mut status) = (Vec::new(), Status::Fine);
        for source in sources {
            let name = source.name();
            let (boards, reading) = source.first_boards()?;
            status = status.max(reading);
            tables.push(engines::table(name, boards, &self.engine));
        }
        Ok((Report::new(1, race::run(tables, self.time())?), status))
    }

    fn time_programs(&self, sources: Vec<Source>, common: &Common) -> Result<(Report, Status)> {
        let (courses, statuses): (Vec<_>, Vec<_>) =
            sources.into_iter().map(Course::new).collect::<Result<_>>()?;
        // A signal has to wait until the processes are ended and the files are removed.
        signals::defer();
        let tables = self.race_programs(courses, common);
        signals::resume();
        let status = statuses.into_iter().fold(Status::Fine, Status::max);
        Ok((Report::new(common.threads().get(), tables?), status))
    }

    fn race_programs(&self, courses: Vec<Course>, common: &Common) -> Result<Vec<Table>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let engines = if self.engine.is_empty() { &[Engine::Auto] } else { &self.engine[..] };
        let mut tables = Vec::new();
        for course in courses {
            let (name, boards, hash) = (course.name.clone(), course.boards(), course.hash.clone());
            let lineup = Lineup { course: Rc::new(course), common, timeout: self.timeout };
            let mut results = match self.end_to_end {
                true => lineup.end_to_end(folder.path())?,
                false => engines.iter().map(|&engine| lineup.ours(engine)).collect(),
            };
            results.extend(self.rivals().map(|words| lineup.rival(words)));
            tables.push(Table { name, boards, hash, results });
        }
        race::run(tables, self.time())
    }
}

/// Where a search's buffers lie can move its time by 6%. A new thread has a stack of its own, and
/// with glibc a heap too, so they lie alike whatever was read before.
fn in_fresh_memory<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

fn export(folder: &Path) -> Result<Status> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make {}", messages::name_of(folder)))?;
    for workload in Workload::ALL {
        let mut output =
            Output::open(Some(&folder.join(workload.name()).with_extension("txt")), &[])?;
        output.write(workload.text(BOARDS_FOR_ENGINES))?;
        output.finish()?;
    }
    Ok(Status::Fine)
}
