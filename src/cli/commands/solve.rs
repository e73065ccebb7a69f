use anyhow::{Result, ensure};
use clap::Args;

use crate::bulk::Pipeline;
use crate::cli::files::{Files, Totals};
use crate::cli::options::{Common, Formatting, Inputs, Solving, WithFile};
use crate::cli::output::Output;
use crate::cli::problem::Problem;
use crate::cli::records::drafts::Drafts;
use crate::cli::records::kept::{Keeping, Kept};
use crate::cli::records::{ANALYSIS_FIELDS, ANSWER_FIELDS, RecordFormat};
use crate::cli::status::Status;
use crate::write::AnswerLines;

#[derive(Args)]
#[command(after_help = "Example:\n  marble-escape solve --moves --max-tilts none boards.txt")]
pub struct Options {
    #[command(flatten)]
    solving: Solving,
    /// Add the tilts, as in "5 LDRDL"
    #[arg(long)]
    moves: bool,
    /// Print exactly what this Baekjoon problem asks for [default: 13460]
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["max_tilts", "moves", "format", "analyse"])]
    problem: Option<Problem>,
    #[command(flatten)]
    formatting: Formatting,
    /// Add to each record how many shortest solutions there are, their first tilts, and the positions
    #[arg(long, alias = "analyze")]
    analyse: bool,
    #[command(flatten)]
    with_file: WithFile,
    #[command(flatten)]
    keeping: Keeping,
    /// Answer each board as soon as its last row is in, for a program that asks board by board
    #[arg(long)]
    line_buffered: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let (problem, format) = (options.problem.unwrap_or_default(), options.formatting.records());
    ensure!(format.is_some() || !options.analyse, "--analyse needs --format csv or --format jsonl");
    let lines = if options.moves { AnswerLines::CountAndMoves(b' ') } else { problem.lines() };
    let moves = matches!(lines, AnswerLines::CountAndMoves(_));
    let has_small_digests = format.is_none() && !moves && !options.with_file.with_file;
    let pipeline = Pipeline {
        moves,
        has_small_digests,
        ..common.pipeline(options.solving.solver(problem.limit())?)
    };
    let (mut files, mut output) = options.inputs.open(common)?;
    files.reading.answers_at_once = options.line_buffered;
    let kept = options.keeping.ask(&mut files, format, &options.names())?;
    let totals = match format {
        Some(format) => print_records(options, format, &kept, &files, pipeline, &mut output)?,
        None => files.solve(
            &pipeline,
            output.is_terminal(),
            |file, solved, text: &mut Vec<u8>| {
                if !options.with_file.with_file {
                    return lines.write(solved, text);
                }
                for entry in solved.entries() {
                    text.extend(file.name().bytes().chain([b':']));
                    lines.write_one(entry, text);
                }
            },
            |_, chunk| output.write(chunk.digest.drain(..)),
        )?,
    };
    output.finish()?;
    Ok(totals.status)
}

impl Options {
    fn analysis_names(&self) -> &'static [&'static str] {
        if self.analyse { &ANALYSIS_FIELDS } else { &[] }
    }

    /// Those of a record's fields behind its index.
    fn names(&self) -> Vec<&'static str> {
        [&ANSWER_FIELDS, self.analysis_names(), self.with_file.names()].concat()
    }
}

fn print_records(
    options: &Options,
    format: RecordFormat,
    kept: &Kept,
    files: &Files,
    pipeline: Pipeline,
    output: &mut Output,
) -> Result<Totals> {
    output.write(kept.header(&options.names()))?;
    let (mut index, mut text) = (files.boards_before(), Vec::new());
    files.solve(
        &Pipeline { faults_kept: usize::MAX, ..pipeline },
        output.is_terminal(),
        |_, solved, drafts: &mut Drafts<usize>| {
            let mut in_table = solved.fields();
            for entry in solved.entries() {
                let kept_bytes = kept.write(&mut in_table, &mut drafts.text);
                if let Some(entry) = entry {
                    let mut fields = format.fields(&mut drafts.text);
                    fields.answer(entry);
                    if options.analyse {
                        fields.analysis(&entry.board.analyse(), entry.fewest_tilts.is_some());
                    }
                }
                drafts.end_item(kept_bytes);
            }
        },
        |file, chunk| {
            let (mut errors, last) =
                (chunk.report.damage(), options.with_file.field(format, file.path));
            chunk.digest.drain(|draft, kept_bytes| {
                index += 1;
                let (kept, draft) = draft.split_at(kept_bytes);
                let mut fields = format.start_with(kept, index, &mut text);
                if let Some(error) = draft.is_empty().then(|| errors.next()).flatten() {
                    fields.damage(file.name(), error);
                    options.analysis_names().iter().for_each(|name| _ = fields.empty(name));
                }
                fields.ready_made(draft).end(&last);
            });
            output.write(text.drain(..))
        },
    )
}
