//! What is said about the files of a run: the first faults, a count of the rest, and warnings.

use std::fmt::Display;

use super::messages::{self, counted};
use crate::bulk::Summary;
use crate::cli::status::Status;
use crate::read::Warning;
use crate::read::text::ParseError;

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
    pub fn finish_file(&mut self, file: &str, summary: &Summary) {
        for warning in summary.warnings() {
            match warning {
                Warning::NoBoard if !summary.is_in_folder && !self.has_several_files => {}
                Warning::Notes { .. } if self.strict => {}
                Warning::LooksLikeTable => {
                    self.warn(format_args!("{file}: {warning} with --column"))
                }
                Warning::WrongCount { .. } if self.strict => {
                    self.has_wrong_count = true;
                    messages::error(format_args!("{file}:1:1: {warning}"));
                }
                Warning::WrongCount { .. } => self.warn(format_args!("{file}:1:1: {warning}")),
                _ => self.warn(format_args!("{file}: {warning}")),
            }
        }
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
