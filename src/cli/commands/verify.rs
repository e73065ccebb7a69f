use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::HumanCount;

use crate::bulk::{AnswerLines, Entry, Pipeline, Solved};
use crate::cli::drafts::Drafts;
use crate::cli::files::{self, Current};
use crate::cli::messages::{self, counted, name_of};
use crate::cli::options::{Column, Common, Formatting, Solving, WithFile};
use crate::cli::output::{ClosedPipe, Output, is_standard_stream};
use crate::cli::records::{RecordFormat, located};
use crate::cli::status::Status;
use crate::engine::Answers;
use crate::input::{FileError, Source};
use crate::judge::Problem;
use crate::puzzle::Board;
use crate::text::{ClaimColumns, ParseError, line};
use crate::verify::{ClaimLines, Review, Reviewer, Tally, Verdict};

const FIELDS: [&str; 5] = ["board", "tilts", "claim", "verdict", "detail"];
const VERDICTS: [Verdict; 5] =
    [Verdict::Right, Verdict::Longer, Verdict::Wrong, Verdict::Unreadable, Verdict::Invalid];
/// Claims behind the last board are counted up to this many, since a pipe may never end.
const MOST_SURPLUS: usize = 100_000_000;
/// So much is shown of a claim that is too long to read.
const SHOWN_BYTES: usize = 200;

#[derive(Args)]
#[command(after_help = "A claim is a count (5, -1), moves (LDRDL, \"left, down\"), or both.\n\n\
                        Examples:\n  ./solver < boards.txt | marble-escape verify boards.txt -\n  \
                        marble-escape verify --claim reply table.jsonl\n  marble-escape verify tests/")]
pub struct Options {
    /// The boards; without CLAIMS, a table with claims or a folder of NAME.in and NAME.out or NAME.ans
    boards: PathBuf,
    /// A line for each board; - is standard input
    claims: Option<PathBuf>,
    /// The column of a table that holds the claims [default: tilts and moves]
    #[arg(long, value_name = "NAME", conflicts_with = "claims")]
    claim: Option<String>,
    #[command(flatten)]
    column: Column,
    /// The claims are this problem's output
    #[arg(long, value_name = "NUMBER", conflicts_with = "max_tilts")]
    problem: Option<Problem>,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    formatting: Formatting,
    #[command(flatten)]
    with_file: WithFile,
}

/// A chunk's boards and answers, and as drafts the claims that a table has for them.
#[derive(Default)]
struct Truths {
    boards: Vec<Board>,
    answers: Answers,
    /// With whether the board is valid.
    claims: Drafts<bool>,
}

pub fn run(options: &Options, common: &Common) -> Result<Status> {
    let mut inputs: Vec<_> =
        [&options.boards].into_iter().chain(&options.claims).cloned().collect();
    ensure!(
        inputs.iter().filter(|path| is_standard_stream(path)).count() < 2,
        "only one of BOARDS and CLAIMS can be standard input"
    );
    let mut files = options.column.files(&inputs[..1], common)?;
    let is_test_data =
        options.claims.is_none() && options.claim.is_none() && files.paths().any(is_test_input);
    if is_test_data {
        files.retain(is_test_input);
        inputs.extend(files.paths().filter_map(answers_beside));
    } else if options.claims.is_none() {
        files.columns.claim =
            options.claim.clone().map_or(ClaimColumns::TiltsAndMoves, ClaimColumns::Named);
    }
    (files.may_map, files.reports_damage) = (true, false);
    let problem = options.problem.unwrap_or_default();
    let solver = options.solving.solver(problem.limit())?;
    let has_pairs = matches!(problem.lines(), AnswerLines::CountAndMoves(_));
    let mut reviewer = Reviewer::new(solver.limit(), problem.lines());
    let pipeline = Pipeline { moves: true, faults_kept: usize::MAX, ..common.pipeline(solver) };
    let mut claims =
        options.claims.as_deref().map(|path| ClaimFile::open(path, has_pairs)).transpose()?;
    let mut output = Output::open(common.output.as_deref(), &inputs)?;
    let mut report = Report {
        options,
        format: options.formatting.records(),
        names_files: options.boards.is_dir(),
        counts: [0; _],
        text: Vec::new(),
    };
    report.text.extend(
        report
            .format
            .map_or(String::new(), |format| {
                format.header(&[&FIELDS, options.with_file.names()].concat())
            })
            .bytes(),
    );

    let mut counts_agree = true;
    let outcome = files.solve(
        &pipeline,
        output.is_terminal(),
        |_, solved, truths: &mut Truths| truths.gather(solved),
        |file, chunk| {
            let Truths { boards, answers, claims: in_table } = chunk.digest;
            if is_test_data && claims.is_none() && chunk.so_far.boards > 0 {
                claims = answers_beside(file.path)
                    .map(|path| ClaimFile::open(&path, has_pairs))
                    .transpose()?;
            }
            let (mut valid, mut errors, mut failure) =
                (boards.iter().enumerate(), chunk.report.damage(), Ok(()));
            in_table.drain(|in_table, is_valid| {
                let claim =
                    claims.as_mut().map_or(Ok(in_table), ClaimFile::next).unwrap_or_else(|error| {
                        failure = Err(error);
                        &[]
                    });
                match is_valid.then(|| valid.next()).flatten() {
                    Some((place, board)) => report.add(
                        file,
                        claim,
                        Ok((board, reviewer.review(Entry::at(place, board, answers), claim))),
                    ),
                    None => {
                        report.add(file, claim, Err(errors.next().expect("all faults were kept")))
                    }
                }
            });
            failure?;
            *chunk.digest = Truths::default();
            if let Some(finished) = claims.take_if(|_| is_test_data && chunk.report.is_last) {
                counts_agree &= finished.close(chunk.so_far.boards)?;
            }
            output.write(report.text.drain(..))
        },
    );
    let totals = match outcome {
        Err(error) if error.is::<ClosedPipe>() => return Ok(report.status(counts_agree)),
        Err(error)
            if options.claims.is_none()
                && options.claim.is_none()
                && matches!(error.downcast_ref(), Some(FileError::NoColumn { .. })) =>
        {
            anyhow::bail!(
                "{error:#}; give a file of CLAIMS, or name the columns with --column and --claim"
            )
        }
        outcome => outcome?,
    };
    counts_agree &= claims.map_or(Ok(true), |claims| claims.close(totals.boards))?;
    let counts = VERDICTS
        .map(|verdict| format!("{} {verdict}", HumanCount(report.counts[verdict as usize])));
    messages::say(counts.join(", "));
    output.conclude(str::from_utf8(&report.text)?, report.status(counts_agree))
}

impl Truths {
    fn gather(&mut self, solved: Solved<'_>) {
        for (place, entry) in solved.entries().enumerate() {
            self.claims.text.extend_from_slice(solved.claim(place));
            self.claims.end_item(entry.is_some());
        }
        solved.append_to(&mut self.boards, &mut self.answers);
    }
}

fn is_test_input(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
}

fn answers_beside(input: &Path) -> Option<PathBuf> {
    ["out", "ans", "OUT", "ANS"]
        .map(|ending| input.with_extension(ending))
        .into_iter()
        .find(|path| path.is_file())
}

struct ClaimFile {
    name: String,
    lines: ClaimLines<'static>,
}

impl ClaimFile {
    fn open(path: &Path, has_pairs: bool) -> Result<ClaimFile> {
        let (name, source) = match is_standard_stream(path) {
            true => ("<stdin>".to_owned(), files::standard_input(false)),
            false => {
                (name_of(path), File::open(path).and_then(|file| Source::file(file, None, false)))
            }
        };
        let source = source.with_context(|| format!("cannot read {name}"))?;
        Ok(ClaimFile { name, lines: ClaimLines::new(source, has_pairs) })
    }

    /// Empty once they have run out.
    fn next(&mut self) -> Result<&[u8]> {
        let claim =
            self.lines.next_claim().with_context(|| format!("cannot read {}", self.name))?;
        Ok(claim.unwrap_or_default())
    }

    /// Returns whether it had a claim for each board, and no more.
    fn close(mut self, boards: u64) -> Result<bool> {
        for _ in 0..MOST_SURPLUS {
            if self
                .lines
                .next_claim()
                .with_context(|| format!("cannot read {}", self.name))?
                .is_none()
            {
                break;
            }
        }
        let Tally { claims, blanks, starts_with_title, has_moves_below_count } = self.lines.tally();
        let cause = match claims.cmp(&boards) {
            std::cmp::Ordering::Equal => return Ok(true),
            std::cmp::Ordering::Less if claims == 1 => "the solver may read only one board",
            std::cmp::Ordering::Less => "the solver may have stopped early, or skipped a board",
            _ if has_moves_below_count => "moves on a line of their own need --problem 15644",
            _ if starts_with_title => "its first line looks like a title, which shifts every claim",
            _ if blanks > 0 => {
                "each of its blank lines is a missing claim, and shifts those behind it"
            }
            _ => "it may have debug lines, or a count on its first line, or be for other boards",
        };
        let (claims, boards) = (counted(claims, "claim"), counted(boards, "board"));
        messages::error(format_args!("{} has {claims} for {boards}: {cause}", self.name));
        Ok(false)
    }
}

struct Report<'a> {
    options: &'a Options,
    format: Option<RecordFormat>,
    names_files: bool,
    counts: [u64; VERDICTS.len()],
    text: Vec<u8>,
}

impl Report<'_> {
    #[inline]
    fn add(
        &mut self,
        file: &Current<'_>,
        claim: &[u8],
        outcome: Result<(&Board, Review), &ParseError>,
    ) {
        let verdict = outcome.map_or(Verdict::Invalid, |(_, review)| review.verdict());
        self.counts[verdict as usize] += 1;
        if verdict == Verdict::Right && self.format.is_none() {
            return;
        }
        let index = self.counts.iter().sum();
        let detail = match outcome {
            Ok((_, review)) if review.is_over_limit() => format!("{review}; try --max-tilts none"),
            Ok((_, review)) => review.to_string(),
            Err(error) => located(&file.name, error),
        };
        let Some(format) = self.format else {
            let prefix = if self.names_files || self.options.with_file.with_file {
                format!("{}:", file.name)
            } else {
                String::new()
            };
            return drop(writeln!(self.text, "{prefix}board {index}: {verdict}: {detail}"));
        };
        let mut fields = format.start(index, &mut self.text);
        match outcome {
            Ok((board, review)) => {
                fields.board(board).number("tilts", review.fewest_tilts().map_or(-1, i32::from))
            }
            Err(_) => fields.empty("board").empty("tilts"),
        };
        let shown = if claim.len() > line::LONGEST {
            [&claim[..SHOWN_BYTES], "…".as_bytes()].concat()
        } else {
            claim.to_vec()
        };
        fields
            .text("claim", &String::from_utf8_lossy(&shown))
            .word("verdict", verdict.name().bytes())
            .text("detail", &detail);
        fields.end(&self.options.with_file.field(format, file.path));
    }

    fn status(&self, counts_agree: bool) -> Status {
        if counts_agree && self.counts[1..].iter().all(|&count| count == 0) {
            Status::Fine
        } else {
            Status::Wanting
        }
    }
}
