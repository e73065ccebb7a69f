use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;

use crate::cli::arguments::{Common, Spelling};
use crate::cli::input::Inputs;
use crate::cli::output::Output;
use crate::cli::{Status, values};
use crate::engine::{Limit, Solver};
use crate::text::write_board;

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
    spelling: Spelling,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(
    Options { tilts, unsolvable, spelling, inputs }: &Options,
    common: &Common,
) -> Result<Status> {
    // The search goes no deeper than it must. An answer of 0 stands for no solution.
    let (limit, wanted) = match tilts {
        Some(tilts) => (Limit::Tilts(*tilts.end()), tilts.clone()),
        None if *unsolvable => (Limit::None, 0..=0),
        None => (Limit::Tilts(0), 0..=0),
    };
    let pipeline = inputs.pipeline(Solver::new().with_limit(limit), common);
    let mut output = Output::open(common.output.as_deref(), &inputs.files)?;
    let totals = inputs.print(&pipeline, &mut output, |solved, text| {
        for entry in solved.entries().flatten() {
            if wanted.contains(&entry.fewest_tilts.unwrap_or(0)) {
                write_board(text, entry.board, spelling.form());
            }
        }
    })?;
    output.finish()?;
    Ok(totals.status)
}
