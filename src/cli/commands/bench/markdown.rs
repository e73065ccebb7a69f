//! A report as text, which reads well both in a terminal and as Markdown.

use indicatif::HumanCount;

use super::report::{Report, Row, Table};
use crate::cli::terminal::messages::counted;
use crate::printable::printable;

/// `remarks` go under the header.
pub fn markdown(report: &Report, remarks: &[String]) -> String {
    let Report { version, compiler, cpu, cores, threads, workloads } = report;
    let mut notes = vec![
        format!("CPU: {cpu}"),
        format!("threads: {threads} of {cores}"),
        format!("marble-escape {version}, {compiler}"),
    ];
    notes.extend(workloads.iter().map(|Table { name, boards, hash, .. }| {
        format!("workload {name}: {}, hash {hash}", counted(*boards as u64, "board"))
    }));
    let notes: String =
        notes.iter().chain(remarks).map(|note| format!("- {}\n", plain(note))).collect();

    let has_engines = workloads.iter().all(Table::has_engines);
    let mut header = vec![
        "workload",
        "engine",
        "instructions",
        "ns a board",
        "spread",
        "CPU ns",
        "boards a second",
        if has_engines { "times bfs" } else { "times as long" },
    ];
    if report.is_compared() {
        header.extend(["ns before", "times as fast", "change"]);
    }
    let mut lines = vec![header.into_iter().map(str::to_owned).collect()];
    lines.extend(report.rows().map(|(table, row)| {
        let to_first = row.ns_per_board / table.results[0].ns_per_board;
        cells(&table.name, row, if has_engines { row.ratio_to_bfs } else { Some(to_first) })
    }));
    notes + "\n" + &aligned(&lines)
}

fn cells(workload: &str, row: &Row, ratio: Option<f64>) -> Vec<String> {
    let figure =
        |figure: Option<f64>| figure.map_or(String::new(), |figure| format!("{figure:.1}"));
    let mut cells = vec![
        plain(workload),
        plain(&row.engine),
        plain(&row.instructions),
        figure(Some(row.ns_per_board)),
        format!("±{:.0}%", 100.0 * row.spread),
        figure(row.cpu_ns_per_board),
        HumanCount(row.boards_per_second as u64).to_string(),
        figure(ratio),
    ];
    if let Some(earlier) = &row.earlier {
        let mut before = figure(Some(earlier.ns_per_board));
        if earlier.instructions != row.instructions {
            before = format!("({}) {before}", plain(&earlier.instructions));
        }
        cells.extend([before, format!("{:.2}", earlier.ratio), earlier.change.word().to_owned()]);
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
