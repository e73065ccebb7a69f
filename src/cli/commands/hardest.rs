use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;

use crate::cli::hardest::{Effort, Findings, Proof, Record, Shard, climb_for_longest};
use crate::cli::options::{Common, Spelling, values};
use crate::cli::signals;
use crate::cli::status::Status;
use crate::cli::terminal::messages;
use crate::cli::terminal::messages::counted;
use crate::cli::terminal::progress::Progress;
use crate::puzzle::Size;
use crate::write::write_board;

#[derive(Args)]
#[command(after_help = "Ctrl-C prints the best board so far.\n\n\
                        Examples:\n  marble-escape hardest --time 60\n  marble-escape hardest --size 6x7 --exhaustive")]
pub struct Options {
    /// Rows and columns, each from 3 to 10
    #[arg(long, value_name = "RxC", default_value = "10x10")]
    size: Size,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    time: Duration,
    /// Try this many layouts instead, which with --seed gives the same board every time
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = values::positive)]
    steps: Option<u64>,
    /// The seed of the search [default: a fresh one, which is reported]
    #[arg(long)]
    seed: Option<u64>,
    /// Try every layout, which proves the maximum
    #[arg(long, conflicts_with_all = ["time", "steps", "seed"])]
    exhaustive: bool,
    /// With --exhaustive, try only shard I of N of the layouts, from 1
    // clap forgets `requires` beside an option that conflicts with what is required.
    #[arg(long, value_name = "I/N", requires = "exhaustive", conflicts_with_all = ["time", "steps", "seed"], value_parser = values::shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    spelling: Spelling,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let (size, shard) = (options.size, options.shard.unwrap_or(Shard::WHOLE));
    if !size.is_playable() {
        messages::error(format_args!("--size {size} leaves no room for two marbles and a hole"));
        return Ok(Status::Wanting);
    }
    let proof = options.exhaustive.then(|| Proof::new(size, shard)).transpose()?;
    let output = common.open_output(&[])?;
    signals::defer();

    // A search ends after a number of layouts, or else after a time.
    let (started, layouts) =
        (Instant::now(), proof.as_ref().map(Proof::patterns).or(options.steps));
    let mut progress = Progress::new(Some(layouts.unwrap_or(options.time.as_millis() as u64)));
    let report = &mut |findings: &Findings| {
        let done =
            if layouts.is_some() { findings.layouts } else { started.elapsed().as_millis() as u64 };
        progress.update(done, || format!("best so far: {}", length(findings.best)));
    };
    let must_stop =
        &|| signals::has_come() || (layouts.is_none() && started.elapsed() >= options.time);
    let effort = Effort { threads: common.threads(), must_stop, report };
    let findings = match &proof {
        Some(proof) => proof.run(effort),
        None => climb_for_longest(
            size,
            common.seed_or_fresh(options.seed),
            layouts.unwrap_or(u64::MAX),
            effort,
        ),
    };
    drop(progress);

    let mut text = Vec::new();
    findings
        .best
        .iter()
        .for_each(|best| write_board(&mut text, &best.board, options.spelling.form()));
    let is_proven = proof.is_some() && Some(findings.layouts) == layouts;
    let meaning = match (options.exhaustive, is_proven) {
        (false, _) => format!("the longest found on {size}"),
        (true, false) => "interrupted, so this proves nothing".to_owned(),
        (true, true) if shard == Shard::WHOLE => format!("the proven maximum of {size}"),
        (true, true) => format!("the maximum of shard {}/{} of {size}", shard.number, shard.of),
    };
    let seconds = started.elapsed().as_secs_f64();
    let (tried, rate) = (
        counted(findings.layouts, "layout"),
        HumanCount((findings.layouts as f64 / seconds) as u64),
    );
    messages::say(format_args!(
        "{}: {meaning} ({tried} in {seconds:.1} s, {rate} a second)",
        length(findings.best)
    ));

    // A shard with no solvable board is still a finished piece of the proof.
    let has_succeeded = if options.exhaustive { is_proven } else { findings.best.is_some() };
    let status = if has_succeeded { Status::Fine } else { Status::Wanting };
    output.conclude(&String::from_utf8(text)?, status)
}

fn length(best: Option<Record>) -> String {
    counted(best.map_or(0, |best| best.tilts.into()), "tilt")
}
