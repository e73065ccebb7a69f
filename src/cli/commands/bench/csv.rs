//! A report as CSV, with a record for each row. Every run has the same columns.

use super::report::Report;
use crate::cli::records::RecordFormat;

const COLUMNS: &str = "workload,boards,hash,engine,instructions,\
                       ns_per_board,spread,cpu_ns_per_board,boards_per_second,ratio_to_bfs,\
                       earlier_ns_per_board,earlier_spread,earlier_ratio,\
                       earlier_instructions,earlier_change";

pub fn csv(report: &Report) -> String {
    let mut text = RecordFormat::Csv.header(&[COLUMNS]).into_bytes();
    for (index, (table, row)) in (1..).zip(report.rows()) {
        let (mut record, earlier) =
            (RecordFormat::Csv.start(index, &mut text), row.earlier.as_ref());
        // Only JSON writes the name of a field beside it.
        record.text("", &table.name).number("", table.boards).text("", &table.hash);
        record.text("", &row.engine).text("", &row.instructions);
        for figure in [
            Some(row.ns_per_board),
            Some(row.spread),
            row.cpu_ns_per_board,
            Some(row.boards_per_second),
            row.ratio_to_bfs,
            earlier.map(|earlier| earlier.ns_per_board),
            earlier.map(|earlier| earlier.spread),
            earlier.map(|earlier| earlier.ratio),
        ] {
            match figure {
                Some(figure) => record.fraction("", figure),
                None => record.empty(""),
            };
        }
        record.text("", earlier.map_or("", |earlier| &earlier.instructions));
        record.word("", earlier.map_or("", |earlier| earlier.change.word()).bytes()).end(&[]);
    }
    String::from_utf8_lossy(&text).into_owned()
}
