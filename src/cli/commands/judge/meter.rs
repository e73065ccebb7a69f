//! The progress bar, which counts the boards of one solution, or the files of a class.

use crate::cli::terminal::progress::Progress;

pub struct Meter {
    pub progress: Progress,
    /// In a class, how many files are done, and the name of the one in hand.
    pub file: Option<(u64, String)>,
}

impl Meter {
    pub fn new(total: Option<u64>) -> Meter {
        Meter { progress: Progress::new(total), file: None }
    }

    pub fn update(&mut self, boards: u64, message: impl FnOnce() -> String) {
        match &self.file {
            Some((done, name)) => self.progress.update(*done, || format!("{name}: {}", message())),
            None => self.progress.update(boards, message),
        }
    }
}
