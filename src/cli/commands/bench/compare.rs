//! This run beside an earlier one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::report::{Earlier, Report};
use crate::cli::messages::name_of;
use crate::text::printable;

/// A report has a few thousand.
const MOST_BYTES: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<Report> {
    let name = name_of(path);
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    // PowerShell's `>` saves UTF-16.
    let text = DecodeReaderBytesBuilder::new().build(file.take(MOST_BYTES));
    serde_json::from_reader(text).map_err(|error| {
        let cause = printable(error.to_string().as_bytes());
        anyhow!("{name} is not what `bench --format json` writes: {cause}")
    })
}

/// Gives each row its earlier figure, and returns what else there is to say.
pub fn set_beside(now: &mut Report, earlier: &Report) -> Vec<String> {
    let mut remarks = vec![format!("before: marble-escape {}, {}", earlier.version, earlier.cpu)];
    for table in &mut now.workloads {
        let Some(old) = earlier.workloads.iter().find(|old| old.hash == table.hash) else {
            let why = match earlier.workloads.iter().find(|old| old.name == table.name) {
                Some(old) => format!("its hash was {} before, so its boards differ", old.hash),
                None => "no earlier workload has its hash".to_owned(),
            };
            remarks.push(format!("{} is not compared: {why}", table.name));
            continue;
        };
        for row in &mut table.results {
            let old = old
                .results
                .iter()
                .find(|old| (&old.engine, &old.instructions) == (&row.engine, &row.instructions));
            row.earlier = old.map(|old| Earlier {
                ns_per_board: old.ns_per_board,
                spread: old.spread,
                ratio: old.ns_per_board / row.ns_per_board,
                exceeds_spread: (old.ns_per_board - row.ns_per_board).abs()
                    > old.spread * old.ns_per_board + row.spread * row.ns_per_board,
            });
        }
    }
    let is_left_out = |old: &&super::Table| {
        now.workloads.iter().all(|table| table.hash != old.hash && table.name != old.name)
    };
    let left_out = earlier.workloads.iter().filter(is_left_out);
    remarks.extend(
        left_out.map(|old| format!("{} is not compared: this run has no such boards", old.name)),
    );
    remarks
}
