//! What is said about the files of a run: the first faults, a count of the rest, and warnings.

use std::fmt::Display;

use anyhow::{Result, bail};
use indicatif::HumanCount;

use super::messages::{self, counted};
use super::status::Status;
use crate::bulk::Summary;
use crate::input::FileError;
use crate::text::ParseError;

const COLUMN_HINT: &str = "it looks like a table, so name the column of its boards with --column";

#[derive(Default)]
pub struct Log {
    strict: bool,
    has_several_files: bool,
    faults: u64,
    warnings: u64,
    has_wrong_count: bool,
}

impl Log {
    /// How many faults get a message of their own, and how many warnings.
    pub const MOST_MESSAGES: usize = 20;

    pub fn new(strict: bool, has_several_files: bool) -> Log {
        Log { strict, has_several_files, faults: 0, warnings: 0, has_wrong_count: false }
    }

    /// Counts `count` faults, of which `errors` are the first.
    pub fn faults<'a>(
        &mut self,
        file: &str,
        errors: impl Iterator<Item = &'a ParseError>,
        count: u64,
    ) {
        let room = (Log::MOST_MESSAGES as u64).saturating_sub(self.faults);
        errors.take(room as usize).for_each(|error| messages::fault(file, error));
        self.faults += count;
    }

    /// Says what else there is to say of a file that was read to its end.
    pub fn finish_file(&mut self, file: &str, summary: &Summary) -> Result<()> {
        let &Summary { remarks, boards, looks_like_table, .. } = summary;
        let hint = if looks_like_table { format!("; {COLUMN_HINT}") } else { String::new() };
        if summary.is_refused() {
            bail!("{file}: {}{hint}", FileError::NoBoard);
        }
        if boards == 0 {
            if summary.is_in_folder || self.has_several_files {
                let why = if summary.is_binary { "is not text" } else { "holds no board" };
                self.warn(format_args!("{file} {why}, and so gives no answer{hint}"));
            }
            return Ok(());
        }
        if let Some(line) = remarks.first_note.filter(|_| !self.strict) {
            let lines = counted(remarks.notes, "line");
            self.warn(format_args!(
                "{file}: skipped {lines} of notes, the first at line {line}{hint}"
            ));
        } else if looks_like_table && !self.strict {
            self.warn(format_args!("{file}: {COLUMN_HINT}"));
        }
        if let Some(count) = remarks.count.filter(|&count| count as u64 != boards) {
            let (promised, found) = (counted(count as u64, "board"), HumanCount(boards));
            let text =
                format!("{file}:1:1: the first line counts {promised}, but the file has {found}");
            self.has_wrong_count |= self.strict;
            if self.strict { messages::error(text) } else { self.warn(text) }
        }
        Ok(())
    }

    pub fn status(&self) -> Status {
        if self.faults == 0 && !self.has_wrong_count { Status::Fine } else { Status::Wanting }
    }

    fn warn(&mut self, text: impl Display) {
        self.warnings += 1;
        if self.warnings <= Log::MOST_MESSAGES as u64 {
            messages::warning(text);
        }
    }
}

/// The counts come however the run ends.
impl Drop for Log {
    fn drop(&mut self) {
        if let Some(unshown @ 1..) = self.warnings.checked_sub(Log::MOST_MESSAGES as u64) {
            messages::warning(format_args!("and {}", counted(unshown, "more warning")));
        }
        if let Some(unshown @ 1..) = self.faults.checked_sub(Log::MOST_MESSAGES as u64) {
            messages::error(format_args!("and {}", counted(unshown, "more error")));
        }
    }
}
