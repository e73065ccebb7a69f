//! The judge's boards as test data for any other judge.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::judge::Syllabus;
use crate::cli::problem::Problem;
use crate::cli::terminal::messages::{self, counted, name_of};
use crate::cli::terminal::progress::Progress;

pub fn export(folder: &Path, problem: Problem, seed: u64, runs: u64) -> Result<()> {
    let name = name_of(folder);
    let mut entries = fs::create_dir_all(folder)
        .and_then(|()| fs::read_dir(folder))
        .with_context(|| format!("cannot write {name}"))?;
    ensure!(
        entries.next().is_none(),
        "{name} holds files already: export to a new or empty folder"
    );
    let (mut progress, digits) = (Progress::new(Some(runs)), runs.to_string().len().max(4));
    for (number, board) in (1..=runs).zip(Syllabus::new(problem, seed)) {
        for (ending, text) in
            [("in", format!("{board:#}\n").into_bytes()), ("ans", problem.expected_output(&board))]
        {
            let path = folder.join(format!("{number:0digits$}.{ending}"));
            fs::write(&path, text).with_context(|| format!("cannot write {}", name_of(&path)))?;
        }
        progress.update(number, || counted(number, "board"));
    }
    drop(progress);
    if !messages::is_quiet() {
        messages::say(format_args!(
            "Wrote {} and their answers to {name}.",
            counted(runs, "board")
        ));
    }
    Ok(())
}
