use crate::read::Warning;
use crate::read::text::{Found, Remarks};

/// What a source held, or a chunk of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Its bytes, after decoding.
    pub bytes: u64,
    /// Its lines.
    pub lines: u64,
    /// Its wanted boards, the damaged ones included.
    pub boards: u64,
    /// The boards before those.
    pub passed: u64,
    /// Whether the wanted boards end before it does.
    pub is_partial: bool,
    /// Its damaged boards.
    pub damaged: u64,
    /// Its damaged boards and all else that deserves a message.
    pub faults: u64,
    /// What it held besides boards.
    pub remarks: Remarks,
    /// Whether it looks like a table in which no column holds boards.
    pub looks_like_table: bool,
    /// Whether it was found in a folder, and so need not hold a board.
    pub is_in_folder: bool,
    /// Whether it was passed over there as binary.
    pub is_binary: bool,
}

impl Summary {
    /// Whether it has no board, wanted or not.
    pub fn is_empty(&self) -> bool {
        self.boards + self.passed == 0
    }

    /// Whether it has text but no board, and nothing excuses that.
    pub fn is_refused(&self) -> bool {
        self.is_empty() && self.remarks != Remarks::default() && !self.is_in_folder
    }

    /// What there is to tell of a source that was read to its end.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> + use<> {
        let Remarks { notes: lines, first_note, count } = self.remarks;
        let (found, is_fine) = (self.passed + self.boards, !self.is_empty());
        let counted = count
            .map(|count| count as u64)
            .filter(|&counted| is_fine && !self.is_partial && counted != found);
        let nothing = if self.is_binary { Warning::NotText } else { Warning::NoBoard };
        let warnings = [
            (!is_fine && !self.is_refused()).then_some(nothing),
            first_note.filter(|_| is_fine).map(|first_line| Warning::Notes { lines, first_line }),
            self.looks_like_table.then_some(Warning::LooksLikeTable),
            counted.map(|counted| Warning::WrongCount { counted, found }),
        ];
        warnings.into_iter().flatten()
    }

    pub(super) fn count(&mut self, found: &Found) {
        self.boards += found.places() as u64;
        self.damaged += (found.places() - found.boards.len()) as u64;
        self.faults += found.faults.len() as u64;
        self.remarks = found.remarks;
    }

    /// Adds the next chunk, whose line numbers are too low by `uncounted`.
    pub(super) fn append(&mut self, chunk: &Summary, uncounted: u64) {
        self.bytes += chunk.bytes;
        self.lines += chunk.lines;
        self.boards += chunk.boards;
        self.passed += chunk.passed;
        self.is_partial |= chunk.is_partial;
        self.damaged += chunk.damaged;
        self.faults += chunk.faults;
        self.looks_like_table |= chunk.looks_like_table;
        self.remarks.count = self.remarks.count.or(chunk.remarks.count);
        if let Some(line) = chunk.remarks.first_note {
            self.remarks.add_notes(line + uncounted, chunk.remarks.notes);
        }
    }
}
