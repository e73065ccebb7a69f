//! The rows of a class as a table for people, as CSV, or as JSON Lines.

use std::path::{Path, PathBuf};

use unicode_width::UnicodeWidthStr;

use super::rows::{Row, Summary};
use crate::cli::records::RecordFormat;
use crate::cli::terminal::messages::name_of;
use crate::printable::printable;

const FIELDS: [&str; 5] = ["verdict", "board", "expected", "printed", "likely_mistake"];
/// What `--keep-going` adds.
const COUNTS: [&str; 2] = ["runs", "failed"];

/// Rows are printed as they come, so a table's columns have fixed widths. A board of 5x5 fits.
const VERDICT_WIDTH: usize = "too-much-output".len();
const COUNT_WIDTH: usize = "failed".len();
const OUTPUT_WIDTH: usize = "10 LRLRLRLRLR".len();
const BOARD_WIDTH: usize = 29;
/// How many characters of a compiler's error a table shows.
const ERROR_WIDTH: usize = 120;

pub struct Layout {
    /// `None` for a table.
    records: Option<RecordFormat>,
    file_width: usize,
    has_counts: bool,
}

impl Layout {
    pub fn new(records: Option<RecordFormat>, files: &[PathBuf], has_counts: bool) -> Layout {
        let file_width =
            files.iter().map(|file| name_of(file).width()).fold("file".len(), usize::max);
        Layout { records, file_width, has_counts }
    }

    pub fn header(&self) -> String {
        match self.records {
            Some(RecordFormat::JsonLines) => String::new(),
            Some(RecordFormat::Csv) => {
                let counts = if self.has_counts { &COUNTS[..] } else { &[] };
                [&["file"], &FIELDS[..], counts].concat().join(",") + "\n"
            }
            None => {
                let rest = failure_cells("expected", "printed", "board", "likely mistake");
                self.table_line("file", "verdict", COUNTS.map(String::from), &rest)
            }
        }
    }

    pub fn line(&self, file: &Path, row: &Row) -> String {
        match self.records {
            Some(format) => self.record(format, file, row),
            None => {
                let counts = row.counts.map(|counts| counts.map(|count| count.to_string()));
                self.table_line(
                    &name_of(file),
                    row.summary.verdict,
                    counts.unwrap_or_default(),
                    &details(&row.summary),
                )
            }
        }
    }

    fn record(&self, format: RecordFormat, file: &Path, Row { summary, counts }: &Row) -> String {
        let mut record = format.file_field(file);
        let mut fields = format.fields(&mut record);
        fields.word(FIELDS[0], summary.verdict.bytes());
        let texts = [&summary.board, &summary.expected, &summary.printed, &summary.likely_mistake];
        for (name, text) in FIELDS[1..].iter().zip(texts) {
            fields.text(name, text.as_deref().unwrap_or_default());
        }
        for (index, name) in COUNTS.iter().enumerate().filter(|_| self.has_counts) {
            match counts {
                Some(counts) => fields.number(name, counts[index]),
                None => fields.empty(name),
            };
        }
        fields.end(&[]);
        // Every field starts with a comma, and these records have no index to come before the first.
        let start = if format == RecordFormat::JsonLines { "{" } else { "" };
        format!("{start}{}", String::from_utf8_lossy(&record[1..]))
    }

    fn table_line(&self, file: &str, verdict: &str, counts: [String; 2], rest: &str) -> String {
        let counts = counts.map(|count| format!("{count:>COUNT_WIDTH$}  ")).concat();
        let counts = if self.has_counts { &counts } else { "" };
        let line =
            format!("{}  {verdict:VERDICT_WIDTH$}  {counts}{rest}", padded(file, self.file_width));
        format!("{}\n", line.trim_end())
    }
}

/// What a table shows after the verdict.
fn details(summary: &Summary) -> String {
    let [board, expected, printed, mistake] =
        [&summary.board, &summary.expected, &summary.printed, &summary.likely_mistake]
            .map(|text| text.as_deref().unwrap_or_default());
    if board.is_empty() {
        // Only a compiler has printed anything.
        let error = printed.lines().find(|line| line.contains("error") || line.contains("Error"));
        return cell(error.unwrap_or(printed), ERROR_WIDTH);
    }
    let [expected, printed] = [expected, printed].map(|output| cell(output, OUTPUT_WIDTH));
    failure_cells(&expected, &printed, &board.replace('\n', " "), mistake)
}

fn failure_cells(expected: &str, printed: &str, board: &str, mistake: &str) -> String {
    let [expected, printed] = [expected, printed].map(|output| padded(output, OUTPUT_WIDTH));
    format!("{expected}  {printed}  {board:BOARD_WIDTH$}  {mistake}")
}

/// Anybody's text on one line, cut to so many characters.
fn cell(text: &str, most: usize) -> String {
    let text = printable(text.split_whitespace().collect::<Vec<_>>().join(" ").as_bytes());
    if text.chars().count() <= most {
        text
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// A Korean letter takes two columns, which `format!` does not know.
fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
