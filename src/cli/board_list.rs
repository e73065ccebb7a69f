//! The first boards of a file, for the commands that work on a few.

use std::path::Path;

use anyhow::Result;

use super::log::Log;
use super::{Status, files};
use crate::bulk::Summary;
use crate::engine::{Limit, Solver};
use crate::puzzle::Board;
use crate::text::ParseError;

#[derive(Debug, thiserror::Error)]
#[error("no more boards are wanted")]
pub struct Enough;

/// Hands `take` the first `most` boards, with the file's name. Returns that name, and the summary
/// if it came to the end of the file.
pub fn first(
    path: &Path,
    most: u64,
    mut take: impl FnMut(&str, Result<Board, ParseError>) -> Result<()>,
) -> Result<(String, Option<Summary>)> {
    let (name, source) = files::open(path, false)?;
    let mut left = most;
    let outcome: Result<Summary> =
        Solver::new().with_limit(Limit::Tilts(0)).solve_source(source, |answer| {
            take(&name, answer.map(|answer| answer.board))?;
            left -= 1;
            if left == 0 { Err(Enough.into()) } else { Ok(()) }
        });
    match outcome {
        Err(error) if !error.is::<Enough>() => Err(files::explain(&name, error)),
        outcome => Ok((name, outcome.ok())),
    }
}

/// The valid ones among the first `most` boards. Damage is reported as `solve` does.
pub fn valid(path: &Path, most: u64, mut take: impl FnMut(Board) -> Result<()>) -> Result<Status> {
    let mut log = Log::new(false);
    let (name, summary) = first(path, most, |name, board| match board {
        Ok(board) => take(board),
        Err(error) => {
            log.faults(name, [&error].into_iter(), 1);
            Ok(())
        }
    })?;
    if let Some(summary) = summary {
        log.remarks(&name, &summary);
    }
    Ok(log.status())
}
