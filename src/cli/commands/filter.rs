use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;

use crate::bulk::{Entry, Pipeline};
use crate::cli::data_set::DataSet;
use crate::cli::drafts::Drafts;
use crate::cli::kept::Keeping;
use crate::cli::options::{Common, Inputs, WithFile};
use crate::cli::output::Output;
use crate::cli::status::Status;
use crate::cli::values;
use crate::engine::{Limit, Solver};
use crate::generate::{Excluded, Key, Seen};
use crate::puzzle::Board;
use crate::text::{Form, write_board};

/// So much text is gathered before it is written.
const MOST_TEXT: usize = 1 << 20;

#[derive(Args)]
#[command(
    after_help = "With no option that chooses boards it prints all boards, which cleans or converts a file.\n\n\
                        Example:\n  marble-escape filter --tilts 9.. --one-line boards.txt"
)]
pub struct Options {
    /// Keep the boards whose answer, with no limit, is N, A..B, A.. or ..B
    #[arg(long, value_name = "RANGE", value_parser = values::tilts)]
    tilts: Option<RangeInclusive<u16>>,
    /// Keep the boards that no number of tilts wins
    #[arg(long, conflicts_with = "tilts")]
    unsolvable: bool,
    #[command(flatten)]
    data_set: DataSet,
    #[command(flatten)]
    with_file: WithFile,
    #[command(flatten)]
    keeping: Keeping,
    #[command(flatten)]
    inputs: Inputs,
}

/// What goes with a board's draft until its turn comes.
struct Pending {
    /// Where in the draft our own fields start.
    kept_bytes: usize,
    key: Option<Key>,
    /// Prompts are written last, since a chunk's would take many times the memory of its text.
    asked: Option<Box<Board>>,
}

pub fn run(
    Options { tilts, unsolvable, data_set, with_file, keeping, inputs }: &Options,
    common: &Common,
) -> Result<Status> {
    let (format, form) = (data_set.records()?, data_set.spelling.form());
    let demands = data_set.demands();
    // The search goes no deeper than it must. An answer of 0 stands for no solution.
    let (limit, wanted) = match tilts {
        Some(tilts) => (Limit::Tilts(*tilts.end()), tilts.clone()),
        None if *unsolvable => (Limit::None, 0..=0),
        None if format.is_some() || demands.are_made() => (Limit::None, 0..=u16::MAX),
        None => (Limit::Tilts(0), 0..=u16::MAX),
    };
    let pipeline =
        Pipeline { moves: format.is_some(), ..common.pipeline(Solver::new().with_limit(limit)) };
    let (mut files, mut excluded) = (inputs.list(common)?, Excluded::new(data_set.distinct));
    let status = data_set.read_excluded(&inputs.files, common, |board| excluded.add(&board))?;
    let mut output =
        Output::open(common.output.as_deref(), &[&inputs.files[..], &data_set.exclude].concat())?;
    let is_wanted = |&Entry { board, fewest_tilts, .. }: &Entry<'_>| {
        wanted.contains(&fewest_tilts.unwrap_or(0))
            && !excluded.holds(board)
            && demands.are_met_by(board, fewest_tilts)
    };
    let names = [&data_set.names(), with_file.names()].concat();
    let kept = keeping.ask(&mut files, format, &names)?;
    if format.is_some() {
        output.write(kept.header(&names))?;
    }
    let (mut index, mut seen, mut text) = (0, Seen::new(), Vec::new());
    let totals = files.solve(
        &pipeline,
        output.is_terminal(),
        |file, solved, drafts: &mut Drafts<Pending>| {
            let mut in_table = solved.fields();
            for entry in solved.entries() {
                let kept_bytes = kept.write(&mut in_table, &mut drafts.text);
                let entry = entry.filter(is_wanted);
                match (entry, format) {
                    (Some(entry), Some(format)) => {
                        _ = format.fields(&mut drafts.text).answer(entry)
                    }
                    (Some(entry), None) => {
                        if with_file.with_file {
                            drafts.text.extend(
                                file.name()
                                    .bytes()
                                    .chain([b':'])
                                    .chain((form == Form::Judge).then_some(b'\n')),
                            );
                        }
                        write_board(&mut drafts.text, entry.board, form);
                    }
                    (None, _) => {}
                }
                if format.is_some() || data_set.distinct.is_some() {
                    let key = entry
                        .zip(data_set.distinct)
                        .map(|(entry, distinct)| Key::of(entry.board, Some(distinct)));
                    let asked =
                        entry.filter(|_| data_set.prompt).map(|entry| Box::new(*entry.board));
                    drafts.end_item(Pending { kept_bytes, key, asked });
                }
            }
        },
        |file, chunk| {
            if format.is_none() && data_set.distinct.is_none() {
                return output.write(chunk.digest.text.drain(..));
            }
            let last = format.map_or(Vec::new(), |format| with_file.field(format, file.path));
            let mut written = Ok(());
            chunk.digest.drain(|draft, Pending { kept_bytes, key, asked }| {
                index += 1;
                let (kept, draft) = draft.split_at(kept_bytes);
                match format {
                    _ if draft.is_empty() || key.is_some_and(|key| !seen.insert(key)) => {}
                    Some(format) => format
                        .start_with(kept, index, &mut text)
                        .ready_made(draft)
                        .prompt(asked.as_deref())
                        .end(&last),
                    None => text.extend_from_slice(draft),
                }
                if text.len() > MOST_TEXT && written.is_ok() {
                    written = output.write(text.drain(..));
                }
            });
            written?;
            output.write(text.drain(..))
        },
    )?;
    output.finish()?;
    Ok(totals.status.max(status))
}
