//! The chunks in order: their true line numbers, the totals of each source, and its warnings.

use std::path::Path;
use std::sync::atomic::Ordering;

use super::report::Report;
use super::summary::Summary;
use crate::read::{FileError, OnWarning, Warning};

/// What became of a chunk.
pub struct FinishedChunk<'a, Digest> {
    /// It is used again for a later chunk, so leave it empty.
    pub digest: &'a mut Digest,
    /// Its faults.
    pub report: &'a Report,
    /// The source up to the end of this chunk.
    pub so_far: &'a Summary,
    /// How many of the source's stored bytes have been read.
    pub stored_bytes: u64,
    /// How many there are, if that is known.
    pub stored_length: Option<u64>,
}

/// What happens to each of an input's sources, in this order.
pub enum Event<'a, Digest> {
    /// One of its chunks is solved.
    Chunk(FinishedChunk<'a, Digest>),
    /// It was read as far as it is wanted.
    End(&'a Summary),
}

pub struct Ledger<'a> {
    on_warning: Option<OnWarning<'a>>,
    /// The summary so far of the source whose turn it is.
    total: Summary,
    /// Whether the input is a folder that has had no board yet.
    lacks_boards: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(on_warning: Option<OnWarning<'a>>, is_folder: bool) -> Ledger<'a> {
        Ledger { on_warning, total: Summary::default(), lacks_boards: is_folder }
    }

    /// Takes the next chunk. `listen` also gets the path of its source, if the input has several.
    pub fn enter<Digest: Default, Error: From<FileError>>(
        &mut self,
        report: &mut Report,
        digest: &mut Digest,
        mut listen: impl FnMut(Option<&Path>, Event<'_, Digest>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let source = std::mem::take(&mut report.source);
        let (path, total) = (source.path.as_deref(), &mut self.total);
        if source.is_given_up.load(Ordering::Relaxed) {
            *digest = Digest::default();
            return Ok(());
        }
        let in_file = |error: FileError| Error::from(error.in_file(path));
        let stored_bytes =
            source.stored.pass(total.bytes..total.bytes + report.summary.bytes).map_err(in_file)?;
        let uncounted = total.lines - report.lines_counted_before;
        // In a folder, a file with no board is passed over, and so are objections to it.
        let is_idle = source.is_in_folder && total.is_empty() && report.summary.is_empty();
        total.is_in_folder = source.is_in_folder;
        total.is_binary = report
            .failure
            .take_if(|error| is_idle && matches!(error, FileError::NotText(_)))
            .is_some();
        report.is_last |= total.is_binary;
        if is_idle && report.is_last {
            (report.faults, report.summary.faults) = (Vec::new(), 0);
        }
        report.faults.iter_mut().for_each(|fault| fault.error.move_down(uncounted));
        total.append(&report.summary, uncounted);
        for fault in report.faults.iter().filter(|fault| !fault.is_board) {
            self.warn(Warning::Objection(fault.error.clone()), path);
        }
        let stored_length = source.stored.bytes();
        listen(
            path,
            Event::Chunk(FinishedChunk {
                digest,
                report,
                so_far: &self.total,
                stored_bytes,
                stored_length,
            }),
        )?;
        if let Some(mut failure) = report.failure.take() {
            // An error from choosing the format already has its true line number.
            if let (FileError::NotText(error) | FileError::Ambiguous(error), 1..) =
                (&mut failure, report.summary.bytes)
            {
                error.move_down(uncounted);
            }
            return Err(in_file(failure));
        }
        if report.is_last {
            source.is_given_up.store(true, Ordering::Relaxed);
            let total = std::mem::take(&mut self.total);
            listen(path, Event::End(&total))?;
            total.warnings().for_each(|warning| self.warn(warning, path));
            self.lacks_boards &= total.is_empty();
            if total.is_refused() {
                return Err(in_file(FileError::NoBoard));
            }
        }
        Ok(())
    }

    /// The error, if the input must not end here.
    pub fn close(&self) -> Result<(), FileError> {
        if self.lacks_boards { Err(FileError::NoBoard) } else { Ok(()) }
    }

    fn warn(&mut self, warning: Warning, path: Option<&Path>) {
        if let Some(on_warning) = &mut self.on_warning {
            on_warning(match path {
                Some(path) => {
                    Warning::InFolder { path: path.to_owned(), warning: Box::new(warning) }
                }
                None => warning,
            });
        }
    }
}
