//! Where the boards of a table come from.

use anyhow::{Result, ensure};

use crate::cli::files::{Enough, Files};
use crate::cli::status::Status;
use crate::puzzle::{Board, Size};
use crate::tools::generate::{Generator, Workload};

/// The boards that an engine gets, which are too many for a branch predictor to learn.
pub const BOARDS_FOR_ENGINES: usize = 20_000;
/// A whole program gets so many that starting up hardly counts.
const BOARDS_FOR_PROGRAMS: usize = 1_000_000;

pub enum Source {
    Named(String, Box<Files>),
    /// The workload, over and over.
    BuiltIn(Workload),
    /// What `generate --seed 1` prints.
    Random,
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Source::Named(name, _) => name.clone(),
            Source::BuiltIn(workload) => workload.name().to_owned(),
            Source::Random => "random".to_owned(),
        }
    }

    /// The boards for an engine.
    pub fn first_boards(self) -> Result<(Vec<Board>, Status)> {
        let mut boards = Vec::new();
        let status = self.each(|board| {
            boards.push(board);
            if boards.len() < BOARDS_FOR_ENGINES { Ok(()) } else { Err(Enough.into()) }
        })?;
        Ok((boards, status))
    }

    /// Hands `take` the boards for a whole program, until it returns [`Enough`].
    pub fn each(self, mut take: impl FnMut(Board) -> Result<()>) -> Result<Status> {
        let endless: Box<dyn Iterator<Item = Board>> = match self {
            Source::Named(name, files) => {
                let mut has_board = false;
                let status = files.each_valid(|board| {
                    has_board = true;
                    take(board)
                })?;
                ensure!(has_board, "{name}: there is no board to time");
                return Ok(status);
            }
            Source::BuiltIn(workload) => {
                Box::new(workload.boards(BOARDS_FOR_ENGINES).into_iter().cycle())
            }
            Source::Random => Box::new(Generator::new(1).with_size(Size::LARGEST).boards()?),
        };
        match endless.take(BOARDS_FOR_PROGRAMS).try_for_each(take) {
            Err(error) if !error.is::<Enough>() => Err(error),
            _ => Ok(Status::Fine),
        }
    }
}
