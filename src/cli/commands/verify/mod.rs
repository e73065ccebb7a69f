mod claim_file;
mod report;
mod test_data;

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use clap::Args;

use self::claim_file::ClaimFile;
use self::report::Report;
use self::test_data::{NO_PAIR, Pairs};
use crate::bulk::Pipeline;
use crate::cli::files::Files;
use crate::cli::options::{Common, Formatting, Interpreting, Mapping, Solving, WithFile};
use crate::cli::output::{ClosedPipe, is_standard_stream};
use crate::cli::problem::Problem;
use crate::cli::records::drafts::Drafts;
use crate::cli::records::kept::{Keeping, Kept};
use crate::cli::status::Status;
use crate::cli::terminal::messages;
use crate::engine::{Answers, Limit};
use crate::puzzle::Board;
use crate::read::FileError;
use crate::read::table::{Field, LONGEST_RECORD};
use crate::read::text::line;
use crate::tools::verify::{Grading, Reviewer};
use crate::write::{AnswerLines, Entry, Solved};

#[derive(Args)]
#[command(after_help = "A claim is a count (5, -1), moves (LDRDL, \"left, down\"), or both.\n\n\
                        Examples:\n  ./solver < boards.txt | marble-escape verify boards.txt -\n  \
                        marble-escape verify --claim reply --extract table.jsonl\n  marble-escape verify tests/")]
pub struct Options {
    /// The boards; without CLAIMS, a table with claims, or a folder of NAME.in and NAME.out or
    /// NAME.ans, or of input… and output…
    boards: PathBuf,
    /// A line for each board; - is standard input
    claims: Option<PathBuf>,
    /// The column of a table that holds the claims [default: tilts and moves]
    #[arg(long, value_name = "NAME", conflicts_with = "claims")]
    claim: Option<String>,
    /// Each claim is a model's reply: score its marked answer, by default with no limit on the tilts
    #[arg(long)]
    extract: bool,
    /// A count with no moves is wrong, unless it is a right -1
    #[arg(long)]
    require_moves: bool,
    #[command(flatten)]
    interpreting: Interpreting,
    #[command(flatten)]
    mapping: Mapping,
    /// The claims are this problem's output
    #[arg(long, value_name = "NUMBER", conflicts_with = "max_tilts")]
    problem: Option<Problem>,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    formatting: Formatting,
    #[command(flatten)]
    with_file: WithFile,
    #[command(flatten)]
    keeping: Keeping,
}

/// A chunk's boards and answers, and as drafts what a table has beside them.
#[derive(Default)]
struct Truths {
    boards: Vec<Board>,
    answers: Answers,
    /// With whether the board is valid, and where the kept fields start.
    in_table: Drafts<(bool, usize)>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let mut inputs: Vec<_> =
        [&options.boards].into_iter().chain(&options.claims).cloned().collect();
    ensure!(
        inputs.iter().filter(|path| is_standard_stream(path)).count() < 2,
        "only one of BOARDS and CLAIMS can be standard input"
    );
    let mut files = options.interpreting.files(&inputs[..1], common)?;
    let pairs = options.find_claims(&mut files)?;
    let is_test_data = !pairs.is_empty();
    inputs.extend(pairs.keys().flat_map(|input| test_data::answers_for(&options.boards, input)));
    (files.reading.may_map, files.reports_damage) = (options.mapping.allowed(), false);
    let kept =
        options.keeping.ask(&mut files, options.formatting.records(), &Report::names(options))?;
    let has_claims = !files.reading.columns.claims.is_empty();
    let problem = options.problem.unwrap_or_default();
    let solver = options.solving.solver(options.default_limit())?;
    ensure!(
        !(options.require_moves && problem.lines() == AnswerLines::Solvable),
        "--require-moves does not go with a problem whose answer is 1 or 0"
    );
    let grading = options.grading();
    let has_pairs = matches!(problem.lines(), AnswerLines::CountAndMoves(_)) && !options.extract;
    let longest = if options.extract { LONGEST_RECORD } else { line::LONGEST };
    let open_claims =
        |path: &Path| ClaimFile::open(path, files.reading.decoding(), has_pairs, longest);
    let mut reviewer = Reviewer::new(solver.limit(), problem.lines(), grading);
    let pipeline = Pipeline { moves: true, faults_kept: usize::MAX, ..common.pipeline(solver) };
    let mut claims = options.claims.as_deref().map(open_claims).transpose()?;
    let mut output = common.open_output(&inputs)?;
    let mut report = Report::new(options, &kept);

    let mut counts_agree = true;
    let outcome = files.solve(
        &pipeline,
        output.is_terminal(),
        |_, solved, truths: &mut Truths| truths.gather(solved, has_claims, &kept),
        |file, chunk| {
            let Truths { boards, answers, in_table } = chunk.digest;
            if is_test_data && claims.is_none() && (chunk.so_far.boards > 0 || chunk.report.is_last)
            {
                claims = pairs.get(file.path).map(|answers| open_claims(answers)).transpose()?;
            }
            let (mut valid, mut errors, mut failure) =
                (boards.iter().enumerate(), chunk.report.damage(), Ok(()));
            in_table.drain(|in_table, (is_valid, kept_start)| {
                let (in_table, kept) = in_table.split_at(kept_start);
                let claim = match claims.as_mut().map_or(Ok(in_table), ClaimFile::next) {
                    _ if failure.is_err() => return,
                    // The answer may have been in the part that was cut off.
                    Ok(cut) if cut.len() > longest => cut.into(),
                    Ok(text) => grading.claim_in(text),
                    Err(error) => return failure = Err(error),
                };
                let outcome = match is_valid.then(|| valid.next()).flatten() {
                    Some((index, board)) => {
                        Ok((board, reviewer.review(Entry::at(index, board, answers), &claim)))
                    }
                    None => Err(errors.next().expect("all faults were kept")),
                };
                report.add(file, kept, &claim, outcome);
            });
            if failure.is_err() {
                return output.write(report.text.drain(..)).and(failure);
            }
            *chunk.digest = Truths::default();
            if let Some(finished) = claims.take_if(|_| is_test_data && chunk.report.is_last) {
                counts_agree &= finished.close(chunk.so_far.boards)?;
            }
            output.write(report.text.drain(..))
        },
    );
    let totals = match outcome {
        Err(error) if error.is::<ClosedPipe>() => return Ok(report.status(counts_agree)),
        Err(error) if options.names_no_claims() && !is_test_data => {
            return Err(options.with_advice_on_claims(error, &files));
        }
        outcome => outcome?,
    };
    counts_agree &= claims.map_or(Ok(true), |claims| claims.close(totals.boards))?;
    messages::say(report.counts());
    output.conclude(str::from_utf8(&report.text)?, report.status(counts_agree))
}

impl Options {
    fn names_no_claims(&self) -> bool {
        self.claims.is_none() && self.claim.is_none()
    }

    /// With no file of claims, they are in files beside the boards' files, or else in the columns of
    /// a table. Returns those pairs of files, or asks for the columns.
    fn find_claims(&self, files: &mut Files) -> Result<Pairs> {
        if let Some(name) = &self.claim {
            files.reading.columns.claims = vec![name.clone()];
        }
        if !self.names_no_claims() {
            return Ok(Pairs::new());
        }
        let pairs = test_data::pair_up(&self.boards, files);
        if pairs.is_empty() {
            ensure!(
                !self.extract,
                "--extract would score the table's own answers: name the column of the replies with --claim, or give a file of CLAIMS"
            );
            files.reading.columns.claims = vec!["tilts".to_owned(), "moves".to_owned()];
        }
        Ok(pairs)
    }

    /// For an error in what was taken for a table with claims, though the user did not say so.
    fn with_advice_on_claims(&self, error: Error, files: &Files) -> Error {
        let lacks_column = matches!(error.downcast_ref(), Some(FileError::NoColumn { .. }));
        if self.boards.is_dir() {
            anyhow!("{NO_PAIR}\nRead as a folder of tables: {error:#}")
        } else if lacks_column && files.reading.columns.kept.is_empty() {
            anyhow!(
                "{error:#}; give a file of CLAIMS, or name the columns with --column and --claim"
            )
        } else {
            error
        }
    }

    /// The limit unless `--max-tilts` is given. A model's prompt names none.
    fn default_limit(&self) -> Limit {
        match self.problem {
            None if self.extract => Limit::None,
            problem => problem.unwrap_or_default().limit(),
        }
    }

    fn grading(&self) -> Grading {
        let grading = if self.extract { Grading::new().extract() } else { Grading::new() };
        if self.require_moves { grading.require_moves() } else { grading }
    }
}

impl Truths {
    fn gather(&mut self, solved: Solved<'_>, has_claims: bool, kept: &Kept) {
        let mut fields = solved.fields();
        for entry in solved.entries() {
            let claim = match has_claims.then(|| fields.next()).flatten() {
                Some(Field::Text(claim) | Field::Json(claim)) => claim,
                None => &[],
            };
            self.in_table.text.extend_from_slice(claim);
            kept.write(&mut fields, &mut self.in_table.text);
            self.in_table.end_item((entry.is_some(), claim.len()));
        }
        solved.append_to(&mut self.boards, &mut self.answers);
    }
}
