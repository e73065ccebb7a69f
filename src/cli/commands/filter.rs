use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;

use crate::bulk::Pipeline;
use crate::cli::drafts::Drafts;
use crate::cli::kept::Keeping;
use crate::cli::options::{Common, DataSet, Inputs, WithFile};
use crate::cli::records::ANSWER_FIELDS;
use crate::cli::status::Status;
use crate::cli::values;
use crate::engine::{Limit, Solver};
use crate::generate::{Key, Seen};
use crate::text::{Form, write_board};

#[derive(Args)]
#[command(
    after_help = "With neither --tilts nor --unsolvable it prints all boards, which cleans or converts a file.\n\n\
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

pub fn run(
    Options { tilts, unsolvable, data_set, with_file, keeping, inputs }: &Options,
    common: &Common,
) -> Result<Status> {
    let (format, form) = (data_set.formatting.records(), data_set.spelling.form());
    // The search goes no deeper than it must. An answer of 0 stands for no solution.
    let (limit, wanted) = match tilts {
        Some(tilts) => (Limit::Tilts(*tilts.end()), tilts.clone()),
        None if *unsolvable => (Limit::None, 0..=0),
        None => (if format.is_some() { Limit::None } else { Limit::Tilts(0) }, 0..=u16::MAX),
    };
    let pipeline =
        Pipeline { moves: format.is_some(), ..common.pipeline(Solver::new().with_limit(limit)) };
    let (mut files, mut output) = inputs.open(common)?;
    let names = [&ANSWER_FIELDS, with_file.names()].concat();
    let kept = keeping.ask(&mut files, format, &names)?;
    if format.is_some() {
        output.write(kept.header(&names))?;
    }
    let (mut index, mut seen, mut text) = (0, Seen::new(), Vec::new());
    let totals = files.solve(
        &pipeline,
        output.is_terminal(),
        |file, solved, drafts: &mut Drafts<(usize, Option<Key>)>| {
            let mut in_table = solved.fields();
            for entry in solved.entries() {
                let kept_bytes = kept.write(&mut in_table, &mut drafts.text);
                let entry = entry.filter(|entry| wanted.contains(&entry.fewest_tilts.unwrap_or(0)));
                match (entry, format) {
                    (Some(entry), Some(format)) => {
                        _ = format.fields(&mut drafts.text).answer(entry)
                    }
                    (Some(entry), None) => {
                        if with_file.with_file {
                            drafts.text.extend(
                                file.name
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
                    drafts.end_item((kept_bytes, key));
                }
            }
        },
        |file, chunk| {
            if format.is_none() && data_set.distinct.is_none() {
                return output.write(chunk.digest.text.drain(..));
            }
            let last = format.map_or(Vec::new(), |format| with_file.field(format, file.path));
            chunk.digest.drain(|draft, (kept_bytes, key)| {
                index += 1;
                let (kept, draft) = draft.split_at(kept_bytes);
                match format {
                    _ if draft.is_empty() || key.is_some_and(|key| !seen.insert(key)) => {}
                    Some(format) => {
                        format.start_with(kept, index, &mut text).ready_made(draft).end(&last)
                    }
                    None => text.extend_from_slice(draft),
                }
            });
            output.write(text.drain(..))
        },
    )?;
    output.finish()?;
    Ok(totals.status)
}
