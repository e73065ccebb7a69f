use anyhow::Result;
use clap::{Args, ValueEnum};

use super::records::{RecordFormat, Records};
use crate::bulk::{AnswerLines, Pipeline};
use crate::cli::Status;
use crate::cli::arguments::{Common, Solving};
use crate::cli::input::Inputs;
use crate::cli::output::Output;
use crate::judge::Problem;

#[derive(Args)]
#[command(after_help = "Example:\n  marble-escape solve --moves --max-tilts none boards.txt")]
pub struct Options {
    #[command(flatten)]
    solving: Solving,
    /// Add the tilts, as in "5 LDRDL"
    #[arg(long)]
    moves: bool,
    /// Print exactly what this problem of the judge asks for [default: 13460]
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["max_tilts", "moves", "format"])]
    problem: Option<Problem>,
    /// How to print the answers
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One answer a line
    Text,
    /// index, board, tilts, moves and error, under a header row
    Csv,
    /// The same fields, as a JSON object a line
    Jsonl,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let Options { solving, inputs, .. } = options;
    let problem = options.problem.unwrap_or_default();
    let lines = if options.moves { AnswerLines::CountAndMoves(b' ') } else { problem.lines() };
    let moves = matches!(lines, AnswerLines::CountAndMoves(_));
    let pipeline = Pipeline { moves, ..inputs.pipeline(solving.solver(problem.limit())?, common) };
    let mut output = Output::open(common.output.as_deref(), &inputs.files)?;

    let format = match options.format {
        Format::Text => None,
        Format::Csv => Some(RecordFormat::Csv),
        Format::Jsonl => Some(RecordFormat::JsonLines),
    };
    let totals = if let Some(format) = format {
        let mut records = Records::new(format);
        output.write(format.header())?;
        inputs.solve(
            &Pipeline { faults_kept: usize::MAX, ..pipeline },
            output.is_terminal(),
            |solved, drafts| format.draft(solved, drafts),
            |file, piece| output.write(records.complete(file, piece)),
        )?
    } else {
        inputs.print(&pipeline, &mut output, |solved, text| lines.write(solved, text))?
    };
    output.finish()?;
    Ok(totals.status)
}
