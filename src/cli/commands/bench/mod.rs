mod compare;
mod engines;
mod report;
mod rival;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use self::report::{Report, Table};
use self::rival::{Course, Disqualified, Entrant};
use crate::cli::files::{Enough, Files};
use crate::cli::options::{Column, Common, ReportFormat};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::status::Status;
use crate::cli::{messages, values};
use crate::engine::{Contender, Engine, Solver};
use crate::generate::Workload;
use crate::puzzle::Board;

/// Too many for a branch predictor to learn.
const BOARDS: usize = 20_000;
/// A whole process gets a workload so many times over that starting up does not count.
const COPIES: usize = 50;
const ROUNDS: usize = 5;

#[derive(Args)]
#[command(after_help = "Examples:\n  marble-escape bench > my-machine.md\n  \
                        marble-escape bench -j 1 boards.txt -- ./my-solver")]
pub struct Options {
    /// Time the first 20,000 boards of this file, or with COMMAND all [default: the four built-in workloads]
    file: Option<PathBuf>,
    #[command(flatten)]
    column: Column,
    /// How to print the table; text is Markdown
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    /// Time only this engine; may be repeated
    #[arg(long, value_name = "ENGINE", value_parser = values::engine())]
    engine: Vec<Engine>,
    /// Set the results beside those of an earlier --format json
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    /// Write the built-in workloads to this folder, and time nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["file", "format", "engine", "compare", "command"])]
    export: Option<PathBuf>,
    /// Another solver to time beside this program; it reads all boards from standard input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    if let Some(folder) = &options.export {
        return export(folder);
    }
    for &engine in &options.engine {
        Solver::new().with_engine(engine)?;
    }
    let inputs: Vec<_> = options.file.iter().chain(&options.compare).cloned().collect();
    let sources = match &options.file {
        Some(path) => vec![(
            messages::name_of(path),
            Boards::Files(options.column.files(options.file.as_slice(), common)?),
        )],
        None => Workload::ALL
            .map(|workload| (workload.name().to_owned(), Boards::BuiltIn(workload)))
            .into(),
    };
    let output = Output::open(common.output.as_deref(), &inputs)?;
    let earlier = options.compare.as_deref().map(compare::read).transpose()?;

    let has_rival = !options.command.is_empty();
    let (tables, status) = match measure(sources, options, common) {
        Err(error) if error.is::<Disqualified>() => {
            messages::error(format_args!("{error:#}"));
            return Ok(Status::Wanting);
        }
        measured => measured?,
    };
    let mut report = Report::new(if has_rival { common.threads().get() } else { 1 }, tables);
    let remarks = earlier.map_or(Vec::new(), |earlier| compare::set_beside(&mut report, &earlier));
    let text = match options.format {
        ReportFormat::Text => report.markdown(&remarks, has_rival)?,
        ReportFormat::Json => {
            remarks
                .iter()
                .skip(1)
                .for_each(|remark| messages::warning(crate::text::printable(remark.as_bytes())));
            serde_json::to_string(&report)? + "\n"
        }
    };
    output.conclude(&text, status)
}

fn measure(
    sources: Vec<(String, Boards)>,
    options: &Options,
    common: &Common,
) -> Result<(Vec<Table>, Status)> {
    let (mut progress, mut done) = (Progress::new(Some((sources.len() * ROUNDS) as u64)), 0);
    let (mut tables, mut status) = (Vec::new(), Status::Fine);
    for (name, source) in sources {
        let after_round = || {
            done += 1;
            progress.update(done, || name.clone());
        };
        if options.command.is_empty() {
            let mut boards = Vec::new();
            status = source.each(1, |board| {
                boards.push(board);
                if boards.len() < BOARDS { Ok(()) } else { Err(Enough.into()) }
            })?;
            ensure!(!boards.is_empty(), "{name}: there is no board to time");
            let results = engines::race(&mut options.contenders(), &boards, after_round)?;
            tables.push(Table { name, boards: boards.len(), hash: hash(&boards), results });
        } else {
            let mut course = Course::new()?;
            status = source.each(COPIES, |board| course.add(board))?;
            ensure!(!course.is_empty(), "{name}: there is no board to time");
            tables.push(course.race(name.clone(), &options.entrants(common), after_round)?);
        }
    }
    Ok((tables, status))
}

enum Boards {
    Files(Files),
    BuiltIn(Workload),
}

impl Boards {
    /// Until `take` has had [`Enough`]. A workload comes `copies` times.
    fn each(self, copies: usize, take: impl FnMut(Board) -> Result<()>) -> Result<Status> {
        match self {
            Boards::Files(files) => files.each_valid(take),
            Boards::BuiltIn(workload) => {
                match workload.boards(BOARDS).repeat(copies).into_iter().try_for_each(take) {
                    Err(error) if !error.is::<Enough>() => Err(error),
                    _ => Ok(Status::Fine),
                }
            }
        }
    }
}

impl Options {
    fn contenders(&self) -> Vec<Contender> {
        // The first is what `auto` takes.
        let is_wanted = |(place, contender): &(usize, Contender)| {
            self.engine.is_empty()
                || self.engine.contains(&contender.engine)
                || (*place == 0 && self.engine.contains(&Engine::Auto))
        };
        Contender::all().enumerate().filter(is_wanted).map(|(_, contender)| contender).collect()
    }

    fn entrants(&self, common: &Common) -> Vec<Entrant> {
        let engines = if self.engine.is_empty() { &[Engine::Auto] } else { &self.engine[..] };
        let ours = engines.iter().map(|&engine| Entrant::ours(engine, common));
        ours.chain([Entrant::other(&self.command)]).collect()
    }
}

fn export(folder: &Path) -> Result<Status> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make {}", messages::name_of(folder)))?;
    for workload in Workload::ALL {
        let mut output =
            Output::open(Some(&folder.join(workload.name()).with_extension("txt")), &[])?;
        output.write(workload.text(BOARDS))?;
        output.finish()?;
    }
    Ok(Status::Fine)
}

/// The CRC-32 of the boards in the Baekjoon format.
fn hash(boards: &[Board]) -> String {
    let text: String = boards.iter().map(|board| format!("{board:#}\n")).collect();
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}
