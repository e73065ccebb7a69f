use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::Args;

use crate::bulk::Pipeline;
use crate::cli::files::Current;
use crate::cli::options::data_set::{DataSet, Printing};
use crate::cli::options::picks::{Picking, Picks};
use crate::cli::options::{Common, Inputs, WithFile, values};
use crate::cli::output::Output;
use crate::cli::records::RecordFormat;
use crate::cli::records::drafts::Drafts;
use crate::cli::records::kept::{Keeping, Kept};
use crate::cli::status::Status;
use crate::engine::{Limit, Solver};
use crate::puzzle::Board;
use crate::tools::generate::{Excluded, Key, Seen};
use crate::write::{Entry, Form, Solved};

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

/// What the solving threads do: they draft the boards that meet the conditions.
struct Drafter<'a> {
    options: &'a Options,
    printing: Printing,
    /// The answers that are wanted, of which 0 stands for no solution.
    answers: RangeInclusive<u16>,
    excluded: Excluded,
    kept: Kept,
    /// Whether a board's text depends on the boards before it. If not, a chunk is written as it is.
    goes_one_by_one: bool,
}

/// What the calling thread does: it numbers the drafts, drops repeats, and picks or prints the rest.
struct Printer {
    output: Output,
    format: Option<RecordFormat>,
    index: u64,
    seen: Seen,
    picks: Option<Picks>,
    text: Vec<u8>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let Options { picking, data_set, with_file, keeping, inputs, .. } = options;
    let printing = data_set.printing(common)?;
    ensure!(
        printing != Printing::Packed || !with_file.with_file,
        "--with-file does not go with packed boards"
    );
    let format = printing.records();
    let (limit, answers) = options.search(format.is_some());
    let pipeline =
        Pipeline { moves: format.is_some(), ..common.pipeline(Solver::new().with_limit(limit)) };
    let (mut files, mut excluded) = (inputs.list(common)?, Excluded::new(data_set.distinct));
    let status = data_set.read_excluded(&inputs.files, common, |board| excluded.add(&board))?;
    let mut output = data_set.open_output(&inputs.files, common)?;
    let names = [&data_set.names(), with_file.names()].concat();
    let kept = keeping.ask(&mut files, format, &names)?;
    if format.is_some() {
        output.write(kept.header(&names))?;
    }

    let (index, picks) = (files.boards_before(), picking.picks(common));
    let streams_to_terminal = output.is_terminal() && picks.is_none();
    let goes_one_by_one = format.is_some() || data_set.distinct.is_some() || picks.is_some();
    let drafter = Drafter { options, printing, answers, excluded, kept, goes_one_by_one };
    let mut printer = Printer { output, format, index, seen: Seen::new(), picks, text: Vec::new() };
    let totals = files.solve(
        &pipeline,
        streams_to_terminal,
        |file, solved, drafts| drafter.draft(file, solved, drafts),
        |file, chunk| {
            if !goes_one_by_one {
                return printer.output.write(chunk.digest.text.drain(..));
            }
            let last_field = format.map_or(Vec::new(), |format| with_file.field(format, file.path));
            printer.print(chunk.digest, &last_field)
        },
    )?;
    printer.finish()?;
    Ok(totals.status.max(status))
}

impl Options {
    /// The lowest limit that will do, and the answers that are wanted under it.
    fn search(&self, prints_answers: bool) -> (Limit, RangeInclusive<u16>) {
        let needs_answers =
            prints_answers || self.data_set.demands().are_made() || self.picking.hardest.is_some();
        match &self.tilts {
            Some(tilts) => (Limit::Tilts(*tilts.end()), tilts.clone()),
            None if self.unsolvable => (Limit::None, 0..=0),
            None if needs_answers => (Limit::None, 0..=u16::MAX),
            None => (Limit::Tilts(0), 0..=u16::MAX),
        }
    }
}

impl Drafter<'_> {
    /// A board that is damaged or not wanted gets an empty draft.
    fn draft(&self, file: &Current<'_>, solved: Solved<'_>, drafts: &mut Drafts<Pending>) {
        let (data_set, mut in_table) = (&self.options.data_set, solved.fields());
        for entry in solved.entries() {
            let kept_bytes = self.kept.write(&mut in_table, &mut drafts.text);
            let entry = entry.filter(|entry| self.wants(entry));
            if let Some(entry) = entry {
                self.write(file, entry, &mut drafts.text);
            }
            if self.goes_one_by_one {
                let board = entry.map(|entry| entry.board);
                drafts.end_item(Pending {
                    kept_bytes,
                    key: data_set.distinct.and_then(|how| Some(Key::of(board?, Some(how)))),
                    tilts: entry.and_then(|entry| entry.fewest_tilts).unwrap_or(0),
                    asked: board.filter(|_| data_set.prompt).map(|board| Box::new(*board)),
                });
            }
        }
    }

    #[inline]
    fn wants(&self, &Entry { board, fewest_tilts, .. }: &Entry<'_>) -> bool {
        self.answers.contains(&fewest_tilts.unwrap_or(0))
            && !self.excluded.holds(board)
            && self.options.data_set.demands().are_met_by(board, fewest_tilts)
    }

    #[inline]
    fn write(&self, file: &Current<'_>, entry: Entry<'_>, text: &mut Vec<u8>) {
        if let Some(format) = self.printing.records() {
            format.fields(text).answer(entry);
            return;
        }
        if self.options.with_file.with_file {
            let line_end = (self.printing == Printing::Text(Form::Baekjoon)).then_some(b'\n');
            text.extend(file.name().bytes().chain([b':']).chain(line_end));
        }
        self.printing.write_bare(entry.board, text);
    }
}

impl Printer {
    /// Takes a chunk's drafts. `last_field` ends each record.
    fn print(&mut self, drafts: &mut Drafts<Pending>, last_field: &[u8]) -> Result<()> {
        let Printer { output, format, index, seen, picks, text } = self;
        let mut written = Ok(());
        drafts.drain(|draft, Pending { kept_bytes, key, tilts, asked }| {
            *index += 1;
            let (kept, draft) = draft.split_at(kept_bytes);
            let print = |text: &mut Vec<u8>| match *format {
                Some(format) => format
                    .start_with(kept, *index, text)
                    .ready_made(draft)
                    .prompt(asked.as_deref())
                    .end(last_field),
                None => text.extend_from_slice(draft),
            };
            match picks {
                _ if draft.is_empty() || key.is_some_and(|key| !seen.insert(key)) => {}
                Some(picks) => picks.offer(*index, tilts, print),
                None => print(text),
            }
            if text.len() > MOST_TEXT && written.is_ok() {
                written = output.write(text.drain(..));
            }
        });
        written?;
        output.write(text.drain(..))
    }

    /// Prints the boards that were picked, if any.
    fn finish(mut self) -> Result<()> {
        for picked in self.picks.into_iter().flat_map(Picks::finish) {
            self.text.extend(picked);
            if self.text.len() > MOST_TEXT {
                self.output.write(self.text.drain(..))?;
            }
        }
        self.output.write(self.text)?;
        self.output.finish()
    }
}
