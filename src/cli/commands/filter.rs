use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::Args;

use crate::bulk::{Entry, Pipeline};
use crate::cli::options::data_set::{DataSet, Printing};
use crate::cli::options::picks::{Picking, Picks};
use crate::cli::options::{Common, Inputs, WithFile, values};
use crate::cli::records::drafts::Drafts;
use crate::cli::records::kept::Keeping;
use crate::cli::status::Status;
use crate::engine::{Limit, Solver};
use crate::puzzle::Board;
use crate::tools::generate::{Excluded, Key, Seen};
use crate::write::Form;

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
    picking: Picking,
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
    /// 0 if it has no solution.
    tilts: u16,
    /// Prompts are written last, since a chunk's would take many times the memory of its text.
    asked: Option<Box<Board>>,
}

pub fn run(
    Options { tilts, unsolvable, picking, data_set, with_file, keeping, inputs }: &Options,
    common: &Common,
) -> Result<Status> {
    let printing = data_set.printing(common)?;
    ensure!(
        printing != Printing::Packed || !with_file.with_file,
        "--with-file does not go with packed boards"
    );
    let (format, demands) = (printing.records(), data_set.demands());
    // The search goes no deeper than it must. An answer of 0 stands for no solution.
    let (limit, wanted) = match tilts {
        Some(tilts) => (Limit::Tilts(*tilts.end()), tilts.clone()),
        None if *unsolvable => (Limit::None, 0..=0),
        None if format.is_some() || demands.are_made() || picking.hardest.is_some() => {
            (Limit::None, 0..=u16::MAX)
        }
        None => (Limit::Tilts(0), 0..=u16::MAX),
    };
    let pipeline =
        Pipeline { moves: format.is_some(), ..common.pipeline(Solver::new().with_limit(limit)) };
    let (mut files, mut excluded) = (inputs.list(common)?, Excluded::new(data_set.distinct));
    let status = data_set.read_excluded(&inputs.files, common, |board| excluded.add(&board))?;
    let mut output = data_set.open_output(&inputs.files, common)?;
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
    let (mut index, mut seen, mut text) = (files.boards_before(), Seen::new(), Vec::new());
    let mut picks = picking.picks(common);
    // Otherwise a chunk's text can be written as it is.
    let goes_one_by_one = format.is_some() || data_set.distinct.is_some() || picks.is_some();
    let totals = files.solve(
        &pipeline,
        output.is_terminal() && picks.is_none(),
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
                            let line_end =
                                (printing == Printing::Text(Form::Judge)).then_some(b'\n');
                            drafts.text.extend(file.name().bytes().chain([b':']).chain(line_end));
                        }
                        printing.write_bare(entry.board, &mut drafts.text);
                    }
                    (None, _) => {}
                }
                if goes_one_by_one {
                    let key = entry
                        .zip(data_set.distinct)
                        .map(|(entry, distinct)| Key::of(entry.board, Some(distinct)));
                    let tilts = entry.and_then(|entry| entry.fewest_tilts).unwrap_or(0);
                    let asked =
                        entry.filter(|_| data_set.prompt).map(|entry| Box::new(*entry.board));
                    drafts.end_item(Pending { kept_bytes, key, tilts, asked });
                }
            }
        },
        |file, chunk| {
            if !goes_one_by_one {
                return output.write(chunk.digest.text.drain(..));
            }
            let last = format.map_or(Vec::new(), |format| with_file.field(format, file.path));
            let mut written = Ok(());
            chunk.digest.drain(|draft, Pending { kept_bytes, key, tilts, asked }| {
                index += 1;
                let (kept, draft) = draft.split_at(kept_bytes);
                let print = |text: &mut Vec<u8>| match format {
                    Some(format) => format
                        .start_with(kept, index, text)
                        .ready_made(draft)
                        .prompt(asked.as_deref())
                        .end(&last),
                    None => text.extend_from_slice(draft),
                };
                match &mut picks {
                    _ if draft.is_empty() || key.is_some_and(|key| !seen.insert(key)) => {}
                    Some(picks) => picks.offer(index, tilts, print),
                    None => print(&mut text),
                }
                if text.len() > MOST_TEXT && written.is_ok() {
                    written = output.write(text.drain(..));
                }
            });
            written?;
            output.write(text.drain(..))
        },
    )?;
    for picked in picks.into_iter().flat_map(Picks::finish) {
        text.extend(picked);
        if text.len() > MOST_TEXT {
            output.write(text.drain(..))?;
        }
    }
    output.write(text)?;
    output.finish()?;
    Ok(totals.status.max(status))
}
