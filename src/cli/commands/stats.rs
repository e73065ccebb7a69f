use std::fmt::Write;
use std::time::Instant;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::Args;
use indicatif::{DecimalBytes, HumanCount};
use serde::{Serialize, Serializer};

use crate::bulk::Pipeline;
use crate::cli::options::{Common, Inputs, ReportFormat, Solving};
use crate::cli::records::escape::json_line;
use crate::cli::status::Status;
use crate::cli::terminal::messages::counted;
use crate::engine::Limit;
use crate::puzzle::Board;
use crate::write::Solved;

const BAR: Style = AnsiColor::Cyan.on_default();
/// With the columns before it, a bar ends within 80.
const LONGEST_BAR: u64 = 48;

#[derive(Args)]
#[command(
    after_help = "Example:\n  marble-escape generate -n 1000000 | marble-escape stats --max-tilts none"
)]
pub struct Options {
    #[command(flatten)]
    solving: Solving,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Default)]
struct Tally {
    /// The valid boards for each number of tilts, with the unsolved ones at 0.
    counts: Vec<u64>,
    /// The first board with the longest solution, and how many boards come before it.
    hardest: Option<(Board, u64)>,
    boards: u64,
}

#[derive(Serialize)]
struct Report {
    boards: u64,
    invalid: u64,
    #[serde(serialize_with = "as_object")]
    histogram: Vec<(i32, u64)>,
    hardest: Option<Hardest>,
    bytes: u64,
    seconds: f64,
    boards_per_second: f64,
    bytes_per_second: f64,
}

#[derive(Serialize)]
struct Hardest {
    index: u64,
    board: String,
    tilts: usize,
}

pub fn run(Options { solving, format, inputs }: &Options, common: &Common) -> Result<Status> {
    let pipeline =
        Pipeline { has_small_digests: true, ..common.pipeline(solving.solver(Limit::default())?) };
    let (files, output) = inputs.open(common)?;
    let (started, mut tally) = (Instant::now(), Tally::default());
    let totals = files.solve(
        &pipeline,
        false,
        |_, solved, tally: &mut Tally| tally.count(solved),
        |_, chunk| {
            tally.add(std::mem::take(chunk.digest));
            Ok(())
        },
    )?;

    let seconds = started.elapsed().as_secs_f64();
    let answers = (0..).map(|tilts| if tilts == 0 { -1 } else { tilts });
    let report = Report {
        boards: totals.boards,
        invalid: totals.damaged,
        histogram: answers
            .zip(tally.counts.iter().copied())
            .filter(|&(_, count)| count > 0)
            .collect(),
        hardest: tally.hardest.map(|(board, before)| Hardest {
            index: files.boards_before() + before + 1,
            board: board.to_string(),
            tilts: tally.counts.len() - 1,
        }),
        bytes: totals.bytes,
        seconds,
        boards_per_second: totals.boards as f64 / seconds,
        bytes_per_second: totals.bytes as f64 / seconds,
    };
    let text = match format {
        ReportFormat::Text => report.for_people()?,
        ReportFormat::Json => json_line(&report)?,
    };
    output.conclude(&text, totals.status)
}

impl Tally {
    fn count(&mut self, solved: Solved<'_>) {
        let longest = solved.counts().iter().fold(0, |longest, &tilts| tilts.max(longest));
        if usize::from(longest) >= self.counts.len() {
            self.counts.resize(usize::from(longest) + 1, 0);
            self.hardest = solved.entries().zip(self.boards..).find_map(|(entry, before)| {
                entry
                    .filter(|entry| entry.fewest_tilts == Some(longest))
                    .map(|entry| (*entry.board, before))
            });
        }
        for &tilts in solved.counts() {
            self.counts[usize::from(tilts)] += 1;
        }
        self.boards += solved.places() as u64;
    }

    fn add(&mut self, later: Tally) {
        if later.counts.len() > self.counts.len() {
            self.counts.resize(later.counts.len(), 0);
            self.hardest = later.hardest.map(|(board, before)| (board, self.boards + before));
        }
        self.counts.iter_mut().zip(later.counts).for_each(|(count, more)| *count += more);
        self.boards += later.boards;
    }
}

impl Report {
    fn for_people(&self) -> Result<String> {
        let mut text = String::new();
        if let Some(most) = self.histogram.iter().map(|&(_, count)| count).max() {
            writeln!(text, "tilts {:>14} {:>7}", "boards", "share")?;
            for &(tilts, count) in &self.histogram {
                let share = 100.0 * count as f64 / (self.boards - self.invalid) as f64;
                let bar = "█".repeat((count * LONGEST_BAR / most) as usize);
                let bar = if bar.is_empty() { "▏" } else { &bar };
                writeln!(
                    text,
                    "{tilts:>5} {:>14} {share:>6.2}%  {BAR}{bar}{BAR:#}",
                    HumanCount(count).to_string()
                )?;
            }
            writeln!(text)?;
        }
        writeln!(text, "{}, {} damaged", counted(self.boards, "board"), HumanCount(self.invalid))?;
        let (boards, bytes) =
            (HumanCount(self.boards_per_second as u64), DecimalBytes(self.bytes_per_second as u64));
        writeln!(text, "{:.3} s: {boards} boards and {bytes} a second", self.seconds)?;
        if let Some(Hardest { index, board, tilts }) = &self.hardest {
            writeln!(
                text,
                "hardest within the limit: board {index}, with {}",
                counted(*tilts as u64, "tilt")
            )?;
            board.split('/').try_for_each(|row| writeln!(text, "  {row}"))?;
        }
        Ok(text)
    }
}

fn as_object<S: Serializer>(histogram: &[(i32, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(histogram.iter().copied())
}
