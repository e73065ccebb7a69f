use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use clap::Args;

use crate::bulk::parallel;
use crate::cli::options::Common;
use crate::cli::options::data_set::{DataSet, Printing};
use crate::cli::options::values::{self, SizeOrAny};
use crate::cli::status::Status;
use crate::cli::terminal::messages::{self, counted};
use crate::cli::terminal::progress::Progress;
use crate::engine::{Limit, Solver};
use crate::puzzle::Board;
use crate::read::text::BATCH;
use crate::tools::generate::{BOARDS_IN_TASK, GenerateError, Generated, Generator, Plan, Tools};
use crate::write::Entry;

#[derive(Args)]
#[command(
    after_help = "Example:\n  marble-escape generate -n 20 --size 8x8 --tilts 15..25 --seed 1"
)]
pub struct Options {
    /// How many boards
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    /// Rows and columns, each from 3 to 10
    #[arg(long, value_name = "RxC|any", default_value = "10x10", value_parser = values::size_or_any)]
    size: SizeOrAny,
    /// The percent of inner cells that are walls: N, A..B, A.. or ..B [default: 10..35, or any with --tilts]
    #[arg(long, value_name = "RANGE", value_parser = values::percent)]
    walls: Option<RangeInclusive<usize>>,
    /// Distinct boards whose answer, with no limit, is in this range
    #[arg(long, value_name = "RANGE", value_parser = values::tilts)]
    tilts: Option<RangeInclusive<u16>>,
    /// Every answer of --tilts equally often, in turn
    #[arg(long, requires = "tilts")]
    even: bool,
    /// Boards that no number of tilts wins
    #[arg(long, conflicts_with = "tilts")]
    unsolvable: bool,
    /// The same seed and options give the same boards [default: a fresh one, which is reported]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    data_set: DataSet,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let (count, data_set) = (options.count, &options.data_set);
    let printing = data_set.printing(common)?;
    let generator = options.generator(common);
    let plan = match generator.plan() {
        Ok(plan) => plan,
        Err(error @ (GenerateError::TooSmall | GenerateError::TooManyWalls)) => {
            let culprit = if error == GenerateError::TooSmall { "--size" } else { "--walls" };
            messages::error(format_args!("{culprit} leaves no room for two marbles and a hole"));
            return Ok(Status::Wanting);
        }
        Err(GenerateError::BlueNeverNeeded) => {
            messages::error("no board of 1 tilt needs blue: start --tilts at 2");
            return Ok(Status::Wanting);
        }
        Err(GenerateError::EvenWithoutRange) => {
            bail!("--even needs an upper end in --tilts, as in 1..30")
        }
        Err(error) => return Err(error.into()),
    };
    let is_sifted = options.tilts.is_some() || options.unsolvable || data_set.sifts();
    let mut sifted = is_sifted.then(|| generator.boards()).transpose()?;
    let status = match &mut sifted {
        Some(boards) => data_set.read_excluded(&[], common, |board| boards.exclude(&board))?,
        None => Status::Fine,
    };
    let mut output = data_set.open_output(&[], common)?;
    output.write(
        printing.records().map_or(String::new(), |format| format.header(&data_set.names())),
    )?;
    let (mut progress, mut made) = (Progress::new(Some(count)).unless(output.is_terminal()), 0);
    let print = |Printed { boards, text }: &mut Printed| {
        made += std::mem::take(boards);
        progress.update(made, || counted(made, "board"));
        output.write(text.drain(..))
    };
    let writer = || Writer { data_set, printing, solver: Solver::new().with_limit(Limit::None) };
    match sifted {
        Some(boards) => print_as_found(boards, count, writer(), print)?,
        None => print_all_drawn(&plan, count, common, writer, print)?,
    }
    drop(progress);
    output.finish()?;
    if made == count {
        return Ok(status);
    }
    messages::error(format_args!(
        "found only {made} of {}: others are rare or do not exist (`hardest` looks longer for long solutions)",
        counted(count, "board")
    ));
    Ok(Status::Wanting)
}

/// Every board that is drawn is wanted, so each task knows its place, and its thread can write it.
fn print_all_drawn<'a>(
    plan: &Plan,
    count: u64,
    common: &Common,
    writer: impl Fn() -> Writer<'a> + Sync,
    print: impl FnMut(&mut Printed) -> Result<()>,
) -> Result<()> {
    let mut tasks = 0..count.div_ceil(BOARDS_IN_TASK as u64);
    let work = |(tools, writer): &mut (Tools, Writer<'_>), task: u64, printed: &mut Printed| {
        let (boards, before) = (plan.draw(task, tools).boards, task * BOARDS_IN_TASK as u64);
        writer.write(
            &boards[..(count - before).min(boards.len() as u64) as usize],
            before,
            printed,
        );
    };
    parallel::in_order(common.threads(), || (Tools::new(), writer()), |_| tasks.next(), work, print)
}

fn print_as_found(
    mut boards: Generated,
    count: u64,
    mut writer: Writer<'_>,
    mut print: impl FnMut(&mut Printed) -> Result<()>,
) -> Result<()> {
    let (mut made, mut batch, mut printed) = (0, Vec::new(), Printed::default());
    while made < count
        && let Some(first) = boards.next()
    {
        // What has been found is printed before the wait for more.
        let waiting = std::iter::from_fn(|| boards.next_at_hand());
        batch.clear();
        batch.extend(
            [first].into_iter().chain(waiting).take((count - made).min(BATCH as u64) as usize),
        );
        writer.write(&batch, made, &mut printed);
        made += batch.len() as u64;
        print(&mut printed)?;
    }
    Ok(())
}

/// Some boards as they are printed.
#[derive(Default)]
struct Printed {
    boards: u64,
    text: Vec<u8>,
}

struct Writer<'a> {
    data_set: &'a DataSet,
    printing: Printing,
    solver: Solver,
}

impl Writer<'_> {
    /// `before` is how many boards come before these.
    fn write(
        &mut self,
        boards: &[Board],
        before: u64,
        Printed { boards: count, text }: &mut Printed,
    ) {
        *count += boards.len() as u64;
        let Some(format) = self.printing.records() else {
            return boards.iter().for_each(|board| self.printing.write_bare(board, text));
        };
        let answers = self.solver.answer_few(boards, true);
        for (index, board) in boards.iter().enumerate() {
            format
                .start(before + 1 + index as u64, text)
                .answer(Entry::at(index, board, answers))
                .prompt(self.data_set.prompt.then_some(board))
                .end(&[]);
        }
    }
}

impl Options {
    fn generator(&self, common: &Common) -> Generator {
        let mut generator = Generator::new(common.seed_or_fresh(self.seed))
            .with_threads(common.threads().get())
            .with_demands(self.data_set.demands());
        generator = match self.size.0 {
            Some(size) => generator.with_size(size),
            None => generator.with_any_size(),
        };
        if let Some(percent) = self.walls.clone() {
            generator = generator.with_walls(percent);
        }
        if let Some(tilts) = self.tilts.clone() {
            generator = generator.with_tilts(tilts);
        }
        if let Some(distinct) = self.data_set.distinct {
            generator = generator.distinct(distinct);
        }
        match (self.even, self.unsolvable) {
            (true, _) => generator.even(),
            (_, true) => generator.unsolvable(),
            _ => generator,
        }
    }
}
