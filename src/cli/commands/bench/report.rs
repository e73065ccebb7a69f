//! What `bench` has measured. These types are its JSON, which every later release must still read.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::compare::Earlier;
use crate::bulk::parallel;
use crate::engine::Engine;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub version: String,
    pub compiler: String,
    pub cpu: String,
    pub cores: usize,
    pub threads: usize,
    pub workloads: Vec<Table>,
}

#[derive(Serialize, Deserialize)]
pub struct Table<R = Row> {
    pub name: String,
    pub boards: usize,
    /// The CRC-32 of the boards in the Baekjoon format.
    pub hash: String,
    pub results: Vec<R>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub engine: String,
    pub instructions: String,
    pub ns_per_board: f64,
    /// How far the figure is in doubt, as a fraction of it.
    pub spread: f64,
    /// Releases up to 0.3.0 have none, and their figures are medians.
    pub cpu_ns_per_board: Option<f64>,
    /// The CPU's frequency at which it took that time. Releases up to 0.3.0 have none.
    pub frequency_ghz: Option<f64>,
    pub boards_per_second: f64,
    pub ratio_to_bfs: Option<f64>,
    /// The same row of the run that this one is compared with.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Earlier>,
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

    pub fn rows(&self) -> impl Iterator<Item = (&Table, &Row)> {
        self.workloads.iter().flat_map(|table| table.results.iter().map(move |row| (table, row)))
    }

    pub fn is_compared(&self) -> bool {
        self.rows().any(|(_, row)| row.earlier.is_some())
    }
}

impl Table {
    pub fn new(name: String, boards: usize, hash: String, results: Vec<Row>) -> Table {
        let mut table = Table { name, boards, hash, results };
        let bfs = table.results.iter().find(|row| row.engine == Engine::Bfs.name());
        let bfs = bfs.filter(|_| table.has_engines()).map(|row| row.ns_per_board);
        for row in &mut table.results {
            row.ratio_to_bfs = bfs.map(|bfs| bfs / row.ns_per_board);
        }
        table
    }

    /// Whether its rows are engines, and not whole programs.
    pub fn has_engines(&self) -> bool {
        self.results.iter().all(Row::is_engine)
    }
}

impl Row {
    pub fn is_engine(&self) -> bool {
        self.engine.parse::<Engine>().is_ok()
    }

    /// Such as `lanes (avx2)`.
    pub fn label(&self) -> String {
        match &*self.instructions {
            "" | "none" => self.engine.clone(),
            instructions => format!("{} ({instructions})", self.engine),
        }
    }
}
