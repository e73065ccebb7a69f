//! The options with which `generate` and `filter` make a data set.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use super::{Common, Spelling, values};
use crate::cli::files::Files;
use crate::cli::output::{Output, is_named_as_packed, is_standard_stream};
use crate::cli::records::{ANSWER_FIELDS, RecordFormat};
use crate::cli::status::Status;
use crate::puzzle::Board;
use crate::read::table::Columns;
use crate::read::{Reading, packed};
use crate::tools::generate::{Demands, Distinct};
use crate::write::{Form, write_board};

#[derive(Args)]
pub struct DataSet {
    /// No two boards are the same, or have the same walls, even turned or mirrored
    #[arg(long, value_name = "WHAT", value_parser = values::distinct())]
    pub distinct: Option<Distinct>,
    /// No board is alike to one in FILE, in the sense of --distinct [default: boards]; may be repeated
    #[arg(long, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    /// The column that holds the boards in the tables of --exclude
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
    /// How to print the boards [default: text, or packed with -o NAME.marbles]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    spelling: Spelling,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Plain lines
    Text,
    /// A record for each board, under a header row
    Csv,
    /// The same fields, as a JSON object a line
    Jsonl,
    /// Twelve bytes a board, which is the smallest and the fastest to read
    Packed,
}

/// How boards are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printing {
    Text(Form),
    Packed,
    Records(RecordFormat),
}

impl Printing {
    pub fn records(self) -> Option<RecordFormat> {
        if let Printing::Records(format) = self { Some(format) } else { None }
    }

    /// Appends a board that is printed without a record.
    #[inline]
    pub fn write_bare(self, board: &Board, out: &mut Vec<u8>) {
        match self {
            Printing::Text(form) => write_board(out, board, form),
            _ => out.extend_from_slice(&packed::pack(board)),
        }
    }
}

impl DataSet {
    pub fn demands(&self) -> Demands {
        Demands { unique: self.unique, needs_blue: self.needs_blue }
    }

    /// Whether some boards are left out.
    pub fn sifts(&self) -> bool {
        self.distinct.is_some() || !self.exclude.is_empty() || self.demands().are_made()
    }

    pub fn printing(&self, common: &Common) -> Result<Printing> {
        let is_named = common.output.as_deref().is_some_and(is_named_as_packed);
        let printing =
            match self.format.unwrap_or(if is_named { Format::Packed } else { Format::Text }) {
                Format::Packed if self.spelling.one_line => {
                    bail!("--one-line does not go with packed boards")
                }
                Format::Packed => Printing::Packed,
                _ if is_named => bail!(
                    "a file named NAME.marbles holds packed boards, and takes no other --format"
                ),
                Format::Text => Printing::Text(self.spelling.form()),
                Format::Csv => Printing::Records(RecordFormat::Csv),
                Format::Jsonl => Printing::Records(RecordFormat::JsonLines),
            };
        ensure!(
            printing.records().is_some() || !self.prompt,
            "--prompt needs --format csv or jsonl"
        );
        Ok(printing)
    }

    /// `inputs` are the command's other files.
    pub fn open_output(&self, inputs: &[PathBuf], common: &Common) -> Result<Output> {
        let mut output = common.open_output(&[inputs, &self.exclude].concat())?;
        if self.printing(common)? == Printing::Packed {
            output.pack()?;
        }
        Ok(output)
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
