//! What reading a chunk gave besides its boards.

use std::sync::Arc;

use super::sources::{About, Desk, Task};
use super::summary::Summary;
use crate::read::FileError;
use crate::read::text::{Ending, Fault, Found, ParseError};

#[derive(Default)]
pub struct Report {
    pub(super) source: Arc<About>,
    pub summary: Summary,
    pub faults: Vec<Fault>,
    /// The chunk's line numbers go on from this.
    pub(super) lines_counted_before: u64,
    pub is_last: bool,
    pub(super) failure: Option<FileError>,
}

impl Report {
    /// Reads a chunk, and hands `take` each batch of its boards. Further faults are only counted.
    #[inline]
    pub(super) fn read(
        &mut self,
        task: Task,
        desk: &mut Desk,
        faults_kept: usize,
        mut take: impl FnMut(&Found),
    ) {
        let (Task { source, chunk, passed, ends_range }, Desk { window, found, templates }) =
            (task, desk);
        (self.source, self.summary) =
            (source, Summary { passed, is_partial: ends_range, ..Summary::default() });
        (found.remarks, self.lines_counted_before, self.is_last, self.failure) = Default::default();
        self.faults.clear();
        let mut chunk = match chunk {
            Ok(chunk) => chunk,
            Err(error) => return self.failure = Some(error),
        };
        (self.lines_counted_before, self.is_last) =
            (chunk.lines(), ends_range || chunk.ending == Ending::End);
        while let Some(outcome) = chunk.next_batch(window.bytes(), found, templates) {
            self.failure = outcome.err();
            take(found);
            self.summary.count(found);
            let room = faults_kept - self.faults.len();
            self.faults.extend(found.faults.drain(..).take(room));
        }
        self.summary.bytes = window.bytes().len() as u64;
        self.summary.lines = chunk.lines() - self.lines_counted_before;
        self.summary.looks_like_table = chunk.looks_like_table;
    }

    /// Why each damaged board is damaged, as far as the faults were kept.
    pub fn damage(&self) -> impl Iterator<Item = &ParseError> {
        self.faults.iter().filter(|fault| fault.is_board).map(|fault| &fault.error)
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
