//! Many source files, with a row for each.
//!
//! All are built first, on every core. Then each has the machine to itself, so that no solution
//! times out because of another.

use anyhow::{Result, bail, ensure};

use super::judgement::Judge;
use super::layout::Layout;
use super::meter::Meter;
use super::rows::Row;
use super::submissions::{self, Submission, Trouble};
use super::{Interrupted, Options, report};
use crate::bulk::parallel;
use crate::cli::judge::{Built, Patience};
use crate::cli::options::Common;
use crate::cli::output::ClosedPipe;
use crate::cli::records::RecordFormat;
use crate::cli::signals;
use crate::cli::status::Status;
use crate::cli::terminal::messages::{self, counted, name_of};
use crate::cli::terminal::progress::Progress;

/// With no `records`, the rows are a table for people.
pub fn judge(records: Option<RecordFormat>, options: &Options, common: &Common) -> Result<Status> {
    let class = submissions::list(&options.sources)?;
    let mut judge = Judge::new(options, common, Patience::FOR_MANY)?.holding_own_boards()?;
    let paths: Vec<_> = class.iter().map(|submission| submission.path.clone()).collect();
    let inputs = [&paths[..], &options.sources, options.boards.as_slice()].concat();
    let mut output = common.open_output(&inputs)?;
    let layout = Layout::new(records, &paths, options.keep_going);

    signals::defer();
    let builds = build_all(&class, options, common)?;
    let (mut meter, mut text) = (Meter::new(Some(paths.len() as u64)), layout.header());
    let (mut passed, mut not_run, mut runs_to_repeat) = (0, 0, None);
    for (done, (path, built)) in (0..).zip(paths.iter().zip(builds)) {
        match meter.progress.suspend(|| output.write(&text)) {
            // Only a class that has been judged whole can pass.
            Err(error) if error.is::<ClosedPipe>() => return Ok(Status::Wanting),
            written => written?,
        }
        meter.file = Some((done, name_of(path)));
        let judged = built.and_then(|built| {
            judge.judge(&built.command, Some(built.language), &mut meter).map_err(Trouble::NotRun)
        });
        let row = match judged {
            Ok(judgement) => {
                runs_to_repeat = runs_to_repeat.max(judgement.runs_to_repeat);
                Row::judged(&judgement, options.problem)
            }
            Err(Trouble::CompileError(words)) => Row::compile_error(&words),
            Err(Trouble::NotRun(error)) if error.is::<Interrupted>() => return Err(error),
            Err(Trouble::NotRun(error)) => {
                meter.progress.suspend(|| messages::error(format_args!("{error:#}")));
                not_run += 1;
                Row::not_run()
            }
        };
        passed += usize::from(row.has_passed());
        text = layout.line(path, &row);
    }
    drop(meter);

    let status = output
        .conclude(&text, if passed == paths.len() { judge.status } else { Status::Wanting })?;
    if !messages::is_quiet() {
        messages::say(format_args!("{passed} of {} passed.", counted(paths.len() as u64, "file")));
        if let Some(runs) = runs_to_repeat {
            messages::say(report::how_to_repeat(runs));
        }
    }
    ensure!(not_run == 0, "{} could not be run", counted(not_run, "file"));
    Ok(status)
}

fn build_all(
    class: &[Submission],
    options: &Options,
    common: &Common,
) -> Result<Vec<Result<Built, Trouble>>> {
    let (mut builds, mut progress) = (Vec::new(), Progress::new(Some(class.len() as u64)));
    let keep = |built| {
        if signals::has_come() {
            bail!(Interrupted);
        }
        builds.push(built);
        progress.update(builds.len() as u64, || {
            format!("{} built", counted(builds.len() as u64, "file"))
        });
        Ok(())
    };
    parallel::map_in_order(
        common.threads(),
        class.iter(),
        |submission| submission.build(options),
        keep,
    )?;
    Ok(builds)
}
