//! What `bench` has measured, as JSON and as Markdown.

use std::fmt::Write;

use anyhow::Result;
use indicatif::HumanCount;
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::cli::messages::counted;
use crate::parallel;
use crate::text::printable;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub version: String,
    compiler: String,
    pub cpu: String,
    cores: usize,
    threads: usize,
    pub workloads: Vec<Table>,
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub boards: usize,
    pub hash: String,
    pub results: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub engine: String,
    pub instructions: String,
    /// The median of the samples.
    pub ns_per_board: f64,
    /// Half their range, over the median.
    pub spread: f64,
    boards_per_second: f64,
    pub ratio_to_bfs: Option<f64>,
    /// The same row of the run that this one is compared with.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Earlier>,
}

#[derive(Serialize)]
pub struct Earlier {
    pub ns_per_board: f64,
    pub spread: f64,
    /// Its time over this one's.
    pub ratio: f64,
    pub exceeds_spread: bool,
}

impl Row {
    /// From an odd number of samples, in nanoseconds a board.
    pub fn new(engine: String, instructions: &str, samples: &mut [f64]) -> Row {
        samples.sort_by(f64::total_cmp);
        let median = samples[samples.len() / 2];
        Row {
            engine,
            instructions: instructions.to_owned(),
            ns_per_board: median,
            spread: (samples[samples.len() - 1] - samples[0]) / 2.0 / median,
            boards_per_second: 1e9 / median,
            ratio_to_bfs: None,
            earlier: None,
        }
    }
}

impl Report {
    pub fn new(threads: usize, workloads: Vec<Table>) -> Report {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        Report {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            compiler: env!("MARBLE_ESCAPE_COMPILER").to_owned(),
            cpu: system.cpus().first().map_or("unknown", |cpu| cpu.brand()).to_owned(),
            cores: parallel::all_cores().get(),
            threads,
            workloads,
        }
    }

    /// `remarks` go under the header. Two whole programs are set against each other, not `bfs`.
    pub fn markdown(&self, remarks: &[String], has_rival: bool) -> Result<String> {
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
        remarks.iter().try_for_each(|remark| writeln!(text, "- {}", plain(remark)))?;

        let ratio = if has_rival { "times as long" } else { "times bfs" };
        let mut header = vec![
            "workload",
            "engine",
            "instructions",
            "ns a board",
            "spread",
            "boards a second",
            ratio,
        ];
        if workloads.iter().flat_map(|table| &table.results).any(|row| row.earlier.is_some()) {
            header.extend(["ns before", "times as fast", "beyond the spread"]);
        }
        let mut lines = vec![header.into_iter().map(str::to_owned).collect()];
        for table in workloads {
            lines.extend(table.results.iter().map(|row| {
                let first = has_rival.then(|| row.ns_per_board / table.results[0].ns_per_board);
                cells(&table.name, row, first.or(row.ratio_to_bfs))
            }));
        }
        Ok(text + "\n" + &aligned(&lines))
    }
}

fn cells(workload: &str, row: &Row, ratio: Option<f64>) -> Vec<String> {
    let mut cells = vec![
        plain(workload),
        plain(&row.engine),
        row.instructions.clone(),
        format!("{:.1}", row.ns_per_board),
        format!("±{:.0}%", 100.0 * row.spread),
        HumanCount(row.boards_per_second as u64).to_string(),
        ratio.map_or(String::new(), |ratio| format!("{ratio:.1}")),
    ];
    if let Some(Earlier { ns_per_board, ratio, exceeds_spread, .. }) = row.earlier {
        let verdict = if exceeds_spread { "yes" } else { "no" };
        cells.extend([format!("{ns_per_board:.1}"), format!("{ratio:.2}"), verdict.to_owned()]);
    }
    cells
}

/// A table under its first line, with the names to the left and the figures to the right.
fn aligned(lines: &[Vec<String>]) -> String {
    const NAMES: usize = 3;
    let mut text = vec![String::new(); lines.len() + 1];
    for column in 0..lines[0].len() {
        let cells = lines.iter().map(|line| line.get(column).map_or("", String::as_str));
        let width = cells.clone().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let rule = format!("{:->width$}", if column < NAMES { "" } else { ":" });
        let cells = cells.clone().take(1).chain([&*rule]).chain(cells.skip(1));
        for (line, cell) in text.iter_mut().zip(cells) {
            *line += &if column < NAMES {
                format!("| {cell:width$} ")
            } else {
                format!("| {cell:>width$} ")
            };
        }
    }
    text.join("|\n") + "|\n"
}

/// A user's words as text that a terminal and Markdown leave alone.
fn plain(words: &str) -> String {
    let escaped = |c| r"\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]);
    printable(words.as_bytes()).chars().flat_map(escaped).collect()
}
