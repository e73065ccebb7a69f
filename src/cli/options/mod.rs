//! The options that several commands share.

pub mod data_set;
pub mod picks;
pub mod values;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::files::Files;
use super::output::Output;
use super::records::RecordFormat;
use super::signals;
use super::terminal::log::Log;
use super::terminal::messages;
use crate::bulk::{Pipeline, parallel};
use crate::engine::{Engine, Limit, Solver};
use crate::read::source::MayMap;
use crate::read::table::Columns;
use crate::read::{InputFormat, Reading};
use crate::write::Form;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Write the results to FILE, which is replaced only by a finished run; .gz and .zst compress them
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The most threads, or for judge the most runs at once [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = values::threads)]
    threads: Option<NonZeroUsize>,
    /// No progress and no warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// What this program was started as. It may be a script of the Python package.
    #[arg(skip)]
    pub own_name: OsString,
}

impl Common {
    /// For work that keeps a core busy, where further threads would only take memory.
    pub fn threads(&self) -> NonZeroUsize {
        self.jobs().min(parallel::all_cores())
    }

    /// How many of the user's programs may run at once.
    pub fn jobs(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(parallel::all_cores)
    }

    pub fn pipeline(&self, solver: Solver) -> Pipeline {
        Pipeline {
            faults_kept: Log::MOST_MESSAGES,
            ..Pipeline::new(solver.with_threads(self.threads().get()))
        }
    }

    /// Where the results go. Writing over one of `inputs` is refused.
    pub fn open_output(&self, inputs: &[PathBuf]) -> Result<Output> {
        Ok(Output::open(self.output.as_deref(), inputs)?.on_threads(self.threads()))
    }

    /// The seed given, or else a fresh one, which is reported.
    pub fn seed_or_fresh(&self, seed: Option<u64>) -> u64 {
        seed.unwrap_or_else(|| {
            let seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 24;
            messages::say(format_args!("seed: {seed}"));
            seed
        })
    }
}

#[derive(Args)]
pub struct Solving {
    /// How many tilts a solution may take [default: 10]
    #[arg(long, value_name = "N|none")]
    pub max_tilts: Option<Limit>,
    /// How to search; the results are the same
    #[arg(long, value_name = "ENGINE", default_value = "auto", value_parser = values::engine())]
    engine: Engine,
}

impl Solving {
    /// `default` is the limit if none was given.
    pub fn solver(&self, default: Limit) -> Result<Solver> {
        let limit = self.max_tilts.unwrap_or(default);
        if self.engine == Engine::Backtrack && limit > Limit::default() {
            bail!(
                "the backtrack engine takes a limit of at most 10 tilts: its time doubles with each"
            );
        }
        Ok(Solver::new().with_limit(limit).with_engine(self.engine)?)
    }
}

#[derive(Args)]
pub struct Spelling {
    /// Write each board on one line, its rows joined by /
    #[arg(long)]
    pub one_line: bool,
}

impl Spelling {
    pub fn form(&self) -> Form {
        if self.one_line { Form::OneLine } else { Form::Baekjoon }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    /// For people
    Text,
    /// One JSON object
    Json,
}

// How the bytes of an input are to be understood.
#[derive(Args)]
pub struct Interpreting {
    /// The column of a table that holds the boards [default: board, or the only one that does]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Read the input in this format [default: chosen from its first lines]
    #[arg(long, value_name = "FORMAT", value_parser = values::input_format())]
    input_format: Option<InputFormat>,
    /// Decode the input as this, such as euc-kr [default: UTF-8, or UTF-16 with a byte-order mark]
    #[arg(long, value_name = "LABEL", value_parser = crate::read::source::encoding)]
    encoding: Option<&'static Encoding>,
}

impl Interpreting {
    pub fn files(&self, paths: &[PathBuf], common: &Common) -> Result<Files> {
        let columns = Columns { board: self.column.clone(), ..Columns::default() };
        let reading = Reading {
            format: self.input_format,
            encoding: self.encoding,
            columns,
            ..Reading::default()
        };
        Files::list(paths, reading, common.output.as_deref())
    }
}

#[derive(Args)]
pub struct Mapping {
    /// Read regular files as a stream, not mapped into memory
    #[arg(long)]
    no_mmap: bool,
}

impl Mapping {
    pub fn allowed(&self) -> Option<MayMap> {
        (!self.no_mmap).then(signals::allow_mapping).flatten()
    }
}

#[derive(Args)]
pub struct Inputs {
    /// Files or folders of boards, as text, tables or packed, also within gzip or zstd; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    interpreting: Interpreting,
    /// Only boards A to B of the input, counted from 1: A..B, A.. or ..B
    #[arg(long, value_name = "A..B", value_parser = values::boards)]
    range: Option<Range<u64>>,
    #[command(flatten)]
    mapping: Mapping,
    /// Report all that is not the Baekjoon format or the one-line form, exactly spelt
    #[arg(long, conflicts_with_all = ["column", "input_format", "encoding"])]
    strict: bool,
}

impl Inputs {
    pub fn open(&self, common: &Common) -> Result<(Files, Output)> {
        Ok((self.list(common)?, common.open_output(&self.files)?))
    }

    pub fn list(&self, common: &Common) -> Result<Files> {
        let mut files = self.interpreting.files(&self.files, common)?;
        (files.reading.strict, files.reading.range) = (self.strict, self.range.clone());
        files.reading.may_map = self.mapping.allowed();
        Ok(files)
    }
}

#[derive(Args)]
pub struct Formatting {
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Plain lines
    Text,
    /// A record for each board, under a header row
    Csv,
    /// The same fields, as a JSON object a line
    Jsonl,
}

impl Formatting {
    /// `None` for text.
    pub fn records(&self) -> Option<RecordFormat> {
        match self.format {
            Format::Text => None,
            Format::Csv => Some(RecordFormat::Csv),
            Format::Jsonl => Some(RecordFormat::JsonLines),
        }
    }
}

#[derive(Args)]
pub struct WithFile {
    /// Say which file each board came from
    #[arg(long)]
    pub with_file: bool,
}

impl WithFile {
    /// What it adds to a header.
    pub fn names(&self) -> &'static [&'static str] {
        if self.with_file { &["file"] } else { &[] }
    }

    /// What it adds to a record.
    pub fn field(&self, format: RecordFormat, path: &Path) -> Vec<u8> {
        if self.with_file { format.file_field(path) } else { Vec::new() }
    }
}
