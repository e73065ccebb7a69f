use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;

use crate::cli::arguments::{Common, Spelling};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::values::{self, Sizes};
use crate::cli::{Status, messages};
use crate::generate::{Request, Wish, wall_counts};
use crate::picture::counted;
use crate::puzzle::Size;

#[derive(Args)]
#[command(
    after_help = "Example:\n  marble-escape generate -n 20 --size 8x8 --tilts 15..25 --seed 1"
)]
pub struct Options {
    /// How many boards
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    /// Rows and columns, each from 3 to 10
    #[arg(long, value_name = "RxC|any", default_value = "10x10", value_parser = values::sizes)]
    size: Sizes,
    /// The percent of inner cells that are walls: N, A..B, A.. or ..B [default: 10..35, or any with --tilts]
    #[arg(long, value_name = "RANGE", value_parser = values::percent)]
    walls: Option<RangeInclusive<usize>>,
    /// Distinct boards whose answer, with no limit, is in this range
    #[arg(long, value_name = "RANGE", value_parser = values::tilts)]
    tilts: Option<RangeInclusive<u16>>,
    /// Boards that no number of tilts wins
    #[arg(long, conflicts_with = "tilts")]
    unsolvable: bool,
    /// The same seed and options give the same boards [default: a fresh one, which is reported]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    spelling: Spelling,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let wish = match &options.tilts {
        Some(tilts) => Wish::Tilts(tilts.clone()),
        None if options.unsolvable => Wish::Unsolvable,
        None => Wish::Any,
    };
    let sizes: Vec<_> =
        options.size.0.iter().filter_map(|&size| Some((size, options.walls_for(size)?))).collect();
    if sizes.is_empty() {
        let culprit = if options.size.0[0].is_playable() { "--walls" } else { "--size" };
        messages::error(format_args!("{culprit} leaves no room for two marbles and a hole"));
        return Ok(Status::Wanting);
    }

    let mut output = Output::open(common.output.as_deref(), &[])?;
    let (count, seed) = (options.count, common.seed_or_fresh(options.seed));
    let request = Request { count, sizes, wish, form: options.spelling.form(), seed };
    let (mut progress, mut made) = (Progress::new(Some(count)).unless(output.is_terminal()), 0);
    request.make(common.threads(), |text, boards| {
        made += boards;
        progress.update(made, || counted(made, "board"));
        output.write(text)
    })?;
    drop(progress);
    output.finish()?;
    if made == count {
        return Ok(Status::Fine);
    }
    messages::error(format_args!(
        "found only {made} of {}: others are rare or do not exist (`hardest` looks longer for long solutions)",
        counted(count, "board")
    ));
    Ok(Status::Wanting)
}

impl Options {
    fn walls_for(&self, size: Size) -> Option<RangeInclusive<usize>> {
        match (&self.walls, &self.tilts) {
            (Some(percent), _) => wall_counts(size, percent),
            (None, Some(_)) => wall_counts(size, &(0..=100)),
            // The smallest sizes have no room for a wall.
            (None, None) => wall_counts(size, &(10..=35)).or_else(|| wall_counts(size, &(0..=0))),
        }
    }
}
