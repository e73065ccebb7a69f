//! A progress bar that shows only on a terminal, and only once a run has turned out to be long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::messages;

const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    /// `None` if it is never to show.
    due: Option<Instant>,
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// With no total it is a spinner.
    pub fn new(total: Option<u64>) -> Progress {
        let is_wanted = !messages::is_quiet() && io::stderr().is_terminal();
        Progress { due: is_wanted.then(|| Instant::now() + DELAY), total, bar: None }
    }

    /// Never shows if `is_hidden`: a bar would garble results that go to the same terminal.
    pub fn unless(self, is_hidden: bool) -> Progress {
        Progress { due: self.due.filter(|_| !is_hidden), ..self }
    }

    pub fn set_total(&mut self, total: Option<u64>) {
        self.total = total;
    }

    pub fn update(&mut self, done: u64, message: impl FnOnce() -> String) {
        if self.due.is_some_and(|due| Instant::now() > due) {
            let bar = self.bar.get_or_insert_with(|| new_bar(self.total));
            bar.set_position(done);
            bar.set_message(message());
        }
    }

    /// Takes the bar off the screen while `write` prints.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "[{bar:30}] {percent:>3}% {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}
