//! The options with which `generate` and `filter` make a data set.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::files::Files;
use super::options::{Common, Formatting, Spelling};
use super::output::is_standard_stream;
use super::records::{ANSWER_FIELDS, RecordFormat};
use super::status::Status;
use super::values;
use crate::bulk::Reading;
use crate::generate::{Demands, Distinct};
use crate::puzzle::Board;
use crate::text::table::Columns;

#[derive(Args)]
pub struct DataSet {
    /// No two boards are the same, or have the same walls, even turned or mirrored
    #[arg(long, value_name = "WHAT", value_parser = values::distinct())]
    pub distinct: Option<Distinct>,
    /// No board is alike to one in FILE, in the sense of --distinct [default: boards]; may be repeated
    #[arg(long, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    /// The column that holds the boards in the tables of --exclude [default: board]
    #[arg(long, value_name = "NAME", requires = "exclude")]
    exclude_column: Option<String>,
    /// Only boards with exactly one shortest solution
    #[arg(long, conflicts_with = "unsolvable")]
    unique: bool,
    /// Only boards that can be won, and whose answer would be another with blue taken off
    #[arg(long, conflicts_with = "unsolvable")]
    needs_blue: bool,
    /// Add to each record a question for a language model, whose replies verify --extract reads
    #[arg(long)]
    pub prompt: bool,
    #[command(flatten)]
    formatting: Formatting,
    #[command(flatten)]
    pub spelling: Spelling,
}

impl DataSet {
    pub fn demands(&self) -> Demands {
        Demands { unique: self.unique, needs_blue: self.needs_blue }
    }

    /// Whether some boards are left out.
    pub fn sifts(&self) -> bool {
        self.distinct.is_some() || !self.exclude.is_empty() || self.demands().are_made()
    }

    /// `None` for text.
    pub fn records(&self) -> Result<Option<RecordFormat>> {
        let format = self.formatting.records();
        ensure!(format.is_some() || !self.prompt, "--prompt needs --format csv or jsonl");
        Ok(format)
    }

    /// Those of a record's fields behind its index.
    pub fn names(&self) -> Vec<&'static str> {
        ANSWER_FIELDS.into_iter().chain(self.prompt.then_some("prompt")).collect()
    }

    /// Hands `take` the boards of `--exclude`. Damage is reported, since that board may now leak.
    /// `inputs` are the command's other files.
    pub fn read_excluded(
        &self,
        inputs: &[PathBuf],
        common: &Common,
        mut take: impl FnMut(Board),
    ) -> Result<Status> {
        if self.exclude.is_empty() {
            return Ok(Status::Fine);
        }
        let has_stream = |paths: &[PathBuf]| paths.iter().any(|path| is_standard_stream(path));
        ensure!(
            !(has_stream(inputs) && has_stream(&self.exclude)),
            "only one of FILE and --exclude can be standard input"
        );
        let columns = Columns { board: self.exclude_column.clone(), ..Columns::default() };
        let reading = Reading { columns, ..Reading::default() };
        Files::list(&self.exclude, reading, common.output.as_deref())?.each_valid(|board| {
            take(board);
            Ok(())
        })
    }
}
