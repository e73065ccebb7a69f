//! What is said about the files of a run: the first faults, a count of the rest, and warnings.

use indicatif::HumanCount;

use super::{Status, messages};
use crate::bulk::Summary;
use crate::picture::counted;
use crate::text::ParseError;

pub struct Log {
    strict: bool,
    faults: u64,
    has_wrong_count: bool,
}

impl Log {
    /// How many faults get a message of their own.
    pub const MOST_MESSAGES: usize = 20;

    pub fn new(strict: bool) -> Log {
        Log { strict, faults: 0, has_wrong_count: false }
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

    /// Warns of the notes and of a wrong count in a file that was read to its end.
    pub fn remarks(&mut self, file: &str, Summary { remarks, boards, .. }: &Summary) {
        if let Some(line) = remarks.first_note.filter(|_| !self.strict) {
            let lines = counted(remarks.notes, "line");
            messages::warning(format_args!(
                "{file}: skipped {lines} of notes, the first at line {line}"
            ));
        }
        if let Some(count) = remarks.count.filter(|&count| count as u64 != *boards) {
            let (promised, found) = (counted(count as u64, "board"), HumanCount(*boards));
            let text =
                format!("{file}:1:1: the first line counts {promised}, but the file has {found}");
            if self.strict {
                self.has_wrong_count = true;
                messages::error(text);
            } else {
                messages::warning(text);
            }
        }
    }

    pub fn status(&self) -> Status {
        if self.faults == 0 && !self.has_wrong_count { Status::Fine } else { Status::Wanting }
    }
}

/// The count comes however the run ends.
impl Drop for Log {
    fn drop(&mut self) {
        if let Some(unshown @ 1..) = self.faults.checked_sub(Log::MOST_MESSAGES as u64) {
            messages::error(format_args!("and {}", counted(unshown, "more error")));
        }
    }
}
