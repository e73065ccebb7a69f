//! What reading a chunk gave besides its boards, and how that joins the chunks before.

use super::chunker::Chunk;
use super::summary::Summary;
use crate::input::{FileError, Stored, Window};
use crate::text::{Ending, Fault, Found, ParseError};

#[derive(Default)]
pub struct Report {
    pub summary: Summary,
    pub faults: Vec<Fault>,
    /// The chunk's line numbers go on from this.
    lines_counted_before: u64,
    pub is_last: bool,
    failure: Option<FileError>,
}

impl Report {
    /// Reads a chunk, and hands `take` each batch of its boards. Further faults are only counted.
    #[inline]
    pub fn read(
        &mut self,
        chunk: Result<Chunk, FileError>,
        window: &Window,
        found: &mut Found,
        faults_kept: usize,
        mut take: impl FnMut(&Found),
    ) {
        (self.summary, found.remarks, self.lines_counted_before) = Default::default();
        self.faults.clear();
        let mut chunk = match chunk {
            Ok(chunk) => chunk,
            Err(error) => return self.failure = Some(error),
        };
        (self.lines_counted_before, self.is_last) = (chunk.lines(), chunk.ending == Ending::End);
        while let Some(outcome) = chunk.next_batch(window, found) {
            self.failure = outcome.err().map(FileError::refusal);
            take(found);
            self.summary.count(found);
            let room = faults_kept - self.faults.len();
            self.faults.extend(found.faults.drain(..).take(room));
        }
        self.summary.bytes = window.bytes().len() as u64;
        self.summary.lines = chunk.lines() - self.lines_counted_before;
        self.summary.looks_like_table = chunk.looks_like_table;
    }

    /// Adds this chunk to the ones before it, whose lines give it its true line numbers. Returns
    /// how many stored bytes have been read.
    pub fn append_to(&mut self, total: &mut Summary, stored: &Stored) -> Result<u64, FileError> {
        let stored_bytes = stored.pass(total.bytes..total.bytes + self.summary.bytes)?;
        let uncounted = total.lines - self.lines_counted_before;
        // In a folder, a file with no board is passed over, and so are objections to it.
        if total.is_in_folder && self.is_last && total.boards + self.summary.boards == 0 {
            (self.faults, self.summary.faults) = (Vec::new(), 0);
        }
        for fault in &mut self.faults {
            fault.error.move_down(uncounted);
        }
        if let Some(FileError::NotText(error) | FileError::Ambiguous(error)) = &mut self.failure {
            error.move_down(uncounted);
        }
        total.append(&self.summary, uncounted);
        Ok(stored_bytes)
    }

    /// The error that ends the reading behind this chunk's boards, unless that only shows a folder's
    /// file to be none of boards.
    pub fn close(&mut self, total: &mut Summary) -> Result<(), FileError> {
        match self.failure.take() {
            Some(FileError::NotText(_)) if total.is_in_folder && total.boards == 0 => {
                total.is_binary = true
            }
            Some(error) => return Err(error),
            None => {}
        }
        Ok(())
    }

    /// Why each damaged board is damaged, as far as the faults were kept.
    pub fn damage(&self) -> impl Iterator<Item = &ParseError> {
        self.faults.iter().filter(|fault| fault.place.is_some()).map(|fault| &fault.error)
    }

    /// Gives each `None`, which stands for a damaged board, its error.
    pub fn with_errors<T>(
        &self,
        items: impl Iterator<Item = Option<T>>,
    ) -> impl Iterator<Item = Result<T, ParseError>> {
        let mut errors = self.damage().cloned();
        items.map(move |item| item.ok_or_else(|| errors.next().expect("all faults were kept")))
    }
}
