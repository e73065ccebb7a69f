use std::fmt::Write;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::Args;
use indicatif::HumanCount;
use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::stats::ReportFormat;
use crate::cli::arguments::Common;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::{Status, board_list, messages};
use crate::engine::{Contender, Engine};
use crate::generate::Workload;
use crate::picture::counted;
use crate::puzzle::Board;

/// Too many for a branch predictor to learn, and few enough for the plain engines.
const BOARDS: usize = 20_000;
const ROUNDS: usize = 5;
/// A sample repeats the boards until it is this long.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(30);

#[derive(Args)]
#[command(after_help = "Example:\n  marble-escape bench > my-machine.md")]
pub struct Options {
    /// Time the first 20,000 boards of this file [default: the four built-in workloads]
    file: Option<PathBuf>,
    /// How to print the table; text is Markdown
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

#[derive(Serialize)]
struct Report {
    version: &'static str,
    compiler: &'static str,
    cpu: String,
    cores: usize,
    threads: usize,
    workloads: Vec<Table>,
}

#[derive(Serialize)]
struct Table {
    name: String,
    boards: usize,
    hash: String,
    results: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    engine: &'static str,
    instructions: &'static str,
    /// The median of the samples.
    ns_per_board: f64,
    /// Half their range, over the median.
    spread: f64,
    boards_per_second: f64,
    ratio_to_bfs: f64,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let output = Output::open(common.output.as_deref(), options.file.as_slice())?;
    let (workloads, status) = match &options.file {
        Some(path) => {
            let mut boards = Vec::new();
            let status = board_list::valid(path, BOARDS as u64, |board| {
                boards.push(board);
                Ok(())
            })?;
            if boards.is_empty() {
                bail!("{}: there is no board to time", messages::name_of(path));
            }
            (vec![(messages::name_of(path), boards)], status)
        }
        None => (
            Workload::ALL
                .map(|workload| (workload.name().to_owned(), workload.boards(BOARDS)))
                .into(),
            Status::Fine,
        ),
    };

    let (mut progress, mut done) = (Progress::new(Some((workloads.len() * ROUNDS) as u64)), 0);
    let mut tables = Vec::new();
    for (name, boards) in workloads {
        let results = race(&boards, || {
            done += 1;
            progress.update(done, || name.clone());
        })?;
        tables.push(Table { name, boards: boards.len(), hash: hash(&boards), results });
    }
    drop(progress);

    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let report = Report {
        version: env!("CARGO_PKG_VERSION"),
        compiler: env!("MARBLE_ESCAPE_COMPILER"),
        cpu: system.cpus().first().map_or("unknown", |cpu| cpu.brand()).to_owned(),
        cores: crate::parallel::all_cores().get(),
        threads: 1,
        workloads: tables,
    };
    let text = match options.format {
        ReportFormat::Text => report.markdown()?,
        ReportFormat::Json => serde_json::to_string(&report)? + "\n",
    };
    output.conclude(&text, status)
}

/// The engines take turns, so that they meet the same noise.
fn race(boards: &[Board], mut after_round: impl FnMut()) -> Result<Vec<Row>> {
    let mut contenders: Vec<_> =
        Contender::all().map(|contender| (contender, Vec::new())).collect();
    let expected = crate::engine::Solver::new().fewest_tilts_each(boards);
    for (contender, _) in &mut contenders {
        ensure!(
            contender.solver.fewest_tilts_each(boards) == expected,
            "{contender} disagrees with the other engines: please report this"
        );
    }
    for _ in 0..ROUNDS {
        for (contender, samples) in &mut contenders {
            let (started, mut solved) = (Instant::now(), 0);
            while started.elapsed() < SHORTEST_SAMPLE {
                solved += black_box(contender.solver.fewest_tilts_each(black_box(boards))).len();
            }
            samples.push(started.elapsed().as_nanos() as f64 / solved as f64);
            samples.sort_by(f64::total_cmp);
        }
        after_round();
    }
    let bfs = contenders.iter().find(|(contender, _)| contender.engine == Engine::Bfs);
    let bfs = bfs.map_or(f64::NAN, |(_, samples)| samples[ROUNDS / 2]);
    let rows = contenders.iter().map(|(contender, samples)| Row {
        engine: contender.engine.name(),
        instructions: contender.instructions.name(),
        ns_per_board: samples[ROUNDS / 2],
        spread: (samples[ROUNDS - 1] - samples[0]) / 2.0 / samples[ROUNDS / 2],
        boards_per_second: 1e9 / samples[ROUNDS / 2],
        ratio_to_bfs: bfs / samples[ROUNDS / 2],
    });
    Ok(rows.collect())
}

/// The CRC-32 of the boards in the judge's format.
fn hash(boards: &[Board]) -> String {
    let text: String = boards.iter().map(|board| format!("{board:#}\n")).collect();
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

impl Report {
    fn markdown(&self) -> Result<String> {
        let Report { version, compiler, cpu, cores, threads, workloads } = self;
        let mut text = format!(
            "- CPU: {cpu}\n- threads: {threads} of {cores}\n- marble-escape {version}, {compiler}\n"
        );
        for Table { name, boards, hash, .. } in workloads {
            writeln!(
                text,
                "- workload {}: {}, hash {hash}",
                plain(name),
                counted(*boards as u64, "board")
            )?;
        }
        text += "\n| workload | engine    | instructions | ns a board | spread | boards a second | times bfs |\n";
        text += "| -------- | --------- | ------------ | ---------: | -----: | --------------: | --------: |\n";
        for (table, row) in
            workloads.iter().flat_map(|table| table.results.iter().map(move |row| (table, row)))
        {
            let Row { engine, instructions, ns_per_board, ratio_to_bfs, .. } = row;
            let (spread, rate) = (
                format!("±{:.0}%", 100.0 * row.spread),
                HumanCount(row.boards_per_second as u64).to_string(),
            );
            let name = plain(&table.name);
            writeln!(
                text,
                "| {name:8} | {engine:9} | {instructions:12} | {ns_per_board:10.1} | {spread:>6} | {rate:>15} | {ratio_to_bfs:9.1} |"
            )?;
        }
        Ok(text)
    }
}

/// A file's name as text that Markdown leaves alone.
fn plain(name: &str) -> String {
    name.chars()
        .flat_map(|c| r"\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}
