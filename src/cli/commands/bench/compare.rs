//! One run beside an earlier one: which rows belong together, and whether they differ.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use super::report::{Report, Row};
use crate::cli::status::Status;
use crate::cli::terminal::messages::{self, name_of};
use crate::printable::printable;
use crate::read::source::{Decoding, decoded};
use crate::read::text::line::without_mark;

/// Two runs of one program on an idle machine differ by up to this fraction, which no spread within
/// a run can show. `docs/benchmarks.md` has the measurement.
const NOISE_FLOOR: f64 = 0.06;
/// A report has a few thousand.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Serialize)]
pub struct Earlier {
    pub instructions: String,
    pub ns_per_board: f64,
    pub spread: f64,
    pub cpu_ns_per_board: Option<f64>,
    /// Its time over the new one.
    pub ratio: f64,
    pub change: Change,
    exceeds_spread: bool,
    /// The part of `ratio` that a change of the CPU's frequency explains.
    #[serde(skip)]
    explained: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Change {
    Faster,
    Slower,
    Same,
}

impl Change {
    pub fn word(self) -> &'static str {
        ["faster", "slower", "same"][self as usize]
    }
}

impl From<Change> for &str {
    fn from(change: Change) -> Self {
        change.word()
    }
}

impl Earlier {
    fn new(old: &Row, new: &Row, is_same_cpu: bool) -> Earlier {
        let ratio = old.ns_per_board / new.ns_per_board;
        let frequencies = old.frequency_ghz.zip(new.frequency_ghz).filter(|_| is_same_cpu);
        let drift = frequencies.map_or(1.0, |(old, new)| new / old);
        // An engine keeps pace with the CPU. A whole program also waits for memory, so it may follow
        // any part of the drift.
        let explained =
            if new.is_engine() { drift } else { ratio.clamp(drift.min(1.0), drift.max(1.0)) };
        let noise = 1.0 + NOISE_FLOOR.max(old.spread + new.spread);
        let change = match ratio / explained {
            gain if gain > noise => Change::Faster,
            gain if gain < 1.0 / noise => Change::Slower,
            _ => Change::Same,
        };
        Earlier {
            instructions: old.instructions.clone(),
            ns_per_board: old.ns_per_board,
            spread: old.spread,
            cpu_ns_per_board: old.cpu_ns_per_board,
            ratio,
            change,
            exceeds_spread: change != Change::Same,
            explained,
        }
    }
}

pub fn read(path: &Path) -> Result<Report> {
    let name = name_of(path);
    let mut text = Vec::new();
    // `-o` may have compressed it, and PowerShell's `>` saves UTF-16.
    File::open(path)
        .and_then(|file| decoded(Box::new(file), Decoding::ByMark))
        .and_then(|(bytes, _)| bytes.take(MOST_BYTES).read_to_end(&mut text))
        .with_context(|| format!("cannot read {name}"))?;
    let refusal = |cause: &str| anyhow!("{name} is not what `bench --format json` writes: {cause}");
    let report: Report = serde_json::from_slice(without_mark(&text))
        .map_err(|error| refusal(&printable(error.to_string().as_bytes())))?;
    ensure!(report.rows().next().is_some(), refusal("it has no result"));
    let is_sound = |row: &Row| {
        row.ns_per_board > 0.0
            && row.frequency_ghz.is_none_or(|rate| rate > 0.0)
            && row.spread >= 0.0
    };
    ensure!(
        report.rows().all(|(_, row)| is_sound(row)),
        refusal("a time or a frequency is not above 0, or a spread is below 0")
    );
    Ok(report)
}

/// Gives each row its earlier figure, and returns what stands in the way of a fair comparison.
pub fn set_beside(now: &mut Report, earlier: &Report) -> Vec<String> {
    let (mut caveats, is_same_cpu) = (Vec::new(), now.cpu == earlier.cpu);
    for table in &mut now.workloads {
        let Some(old) = earlier.workloads.iter().find(|old| old.hash == table.hash) else {
            let why = match earlier.workloads.iter().find(|old| old.name == table.name) {
                Some(old) => format!("its hash was {} before, so its boards differ", old.hash),
                None => "no earlier workload has its hash".to_owned(),
            };
            caveats.push(format!("{} is not compared: {why}", table.name));
            continue;
        };
        for index in 0..table.results.len() {
            let row = &table.results[index];
            let old = partner(row, &table.results, &old.results);
            table.results[index].earlier = old.map(|old| Earlier::new(old, row, is_same_cpu));
        }
        if table.results.iter().all(|row| row.earlier.is_none()) {
            caveats.push(format!("{} is not compared: the earlier run has other rows", table.name));
        }
    }
    let left_out = earlier.workloads.iter().filter(|old| {
        now.workloads.iter().all(|table| table.hash != old.hash && table.name != old.name)
    });
    caveats.extend(
        left_out.map(|old| format!("{} is not compared: this run has no such boards", old.name)),
    );
    let has_medians =
        |report: &Report| report.rows().any(|(_, row)| row.cpu_ns_per_board.is_none());
    if now.is_compared() && has_medians(earlier) != has_medians(now) {
        caveats
            .push("releases up to 0.3.0 give the median time, and later ones the fastest".into());
    }
    let mut compared = now.rows().filter_map(|(_, row)| row.earlier.as_ref());
    if compared.any(|earlier| (earlier.explained - 1.0).abs() > NOISE_FLOOR) {
        caveats.push("the CPU ran at another frequency before, which counts as no change".into());
    }
    if now.is_compared() && earlier.threads != now.threads {
        caveats
            .push(format!("the threads were {} before, and are {}", earlier.threads, now.threads));
    }
    caveats
}

/// The earlier row of the same engine and instructions. Another kind of CPU has none, so there an
/// engine's best row gets its earlier best.
fn partner<'a>(row: &Row, rows: &[Row], earlier: &'a [Row]) -> Option<&'a Row> {
    let is_same_engine = |other: &&Row| other.engine == row.engine;
    let is_best =
        rows.iter().filter(is_same_engine).all(|other| row.ns_per_board <= other.ns_per_board);
    let candidates = earlier.iter().filter(is_same_engine);
    let best = candidates.clone().min_by(|a, b| a.ns_per_board.total_cmp(&b.ns_per_board));
    candidates.clone().find(|old| old.instructions == row.instructions).or(best.filter(|_| is_best))
}

/// Names each row that is slower by more than `percent`, even with both spreads taken off.
pub fn gate(report: &Report, percent: f64) -> Result<Status> {
    ensure!(report.is_compared(), "--fail-if-slower has nothing to judge: the runs share no row");
    let mut status = Status::Fine;
    for (table, row) in report.rows() {
        let Some(Earlier { change: Change::Slower, ratio, explained, spread, .. }) = row.earlier
        else {
            continue;
        };
        let slowdown = explained / ratio - 1.0;
        if 100.0 * (slowdown - spread - row.spread) > percent {
            let name = printable(format!("{} on {}", row.label(), table.name).as_bytes());
            messages::error(format_args!(
                "{name} takes {:.0}% longer than before",
                100.0 * slowdown
            ));
            status = Status::Wanting;
        }
    }
    Ok(status)
}
