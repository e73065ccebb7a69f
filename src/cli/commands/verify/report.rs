//! Verdicts as lines or records, and their counts.

use std::io::Write;

use indicatif::HumanCount;

use super::Options;
use crate::cli::files::Current;
use crate::cli::records::kept::Kept;
use crate::cli::records::{RecordFormat, located};
use crate::cli::status::Status;
use crate::puzzle::Board;
use crate::read::text::{ParseError, line};
use crate::tools::verify::{Review, Verdict};

const FIELDS: [&str; 5] = ["board", "tilts", "claim", "verdict", "detail"];
const VERDICTS: [Verdict; 5] =
    [Verdict::Right, Verdict::Longer, Verdict::Wrong, Verdict::Unreadable, Verdict::Invalid];
/// So much is shown of a claim that is too long to read.
const SHOWN_BYTES: usize = 200;

pub struct Report<'a> {
    options: &'a Options,
    format: Option<RecordFormat>,
    names_files: bool,
    counts: [u64; VERDICTS.len()],
    total_score: f64,
    /// What has not been written yet.
    pub text: Vec<u8>,
}

impl Report<'_> {
    /// Those of a record's fields behind its index.
    pub fn names(options: &Options) -> Vec<&'static str> {
        let score: &[_] = if options.extract { &["score"] } else { &[] };
        [&FIELDS, score, options.with_file.names()].concat()
    }

    pub fn new<'a>(options: &'a Options, kept: &Kept) -> Report<'a> {
        let format = options.formatting.records();
        let text = format.map_or(Vec::new(), |_| kept.header(&Report::names(options)));
        Report {
            options,
            format,
            names_files: options.boards.is_dir(),
            counts: [0; _],
            total_score: 0.0,
            text,
        }
    }

    #[inline]
    pub fn add(
        &mut self,
        file: &Current<'_>,
        kept: &[u8],
        claim: &[u8],
        outcome: Result<(&Board, Review), &ParseError>,
    ) {
        let verdict = outcome.map_or(Verdict::Invalid, |(_, review)| review.verdict());
        self.counts[verdict as usize] += 1;
        let score = outcome.map_or(0.0, |(_, review)| review.score());
        self.total_score += score;
        if verdict == Verdict::Right && self.format.is_none() {
            return;
        }
        let index = self.counts.iter().sum();
        let detail = match outcome {
            Ok((_, review)) if self.may_want_no_limit(review, claim) => {
                format!("{review}; try --max-tilts none")
            }
            Ok((_, review)) => review.to_string(),
            Err(error) => located(file.name(), error),
        };
        let Some(format) = self.format else {
            let prefix = if self.names_files || self.options.with_file.with_file {
                format!("{}:", file.name())
            } else {
                String::new()
            };
            return drop(writeln!(self.text, "{prefix}board {index}: {verdict}: {detail}"));
        };
        let mut fields = format.start_with(kept, index, &mut self.text);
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
        if self.options.extract {
            fields.fraction("score", score);
        }
        fields.end(&self.options.with_file.field(format, file.path));
    }

    /// A bare count that is just one over the limit more likely comes from a solver with a fault.
    fn may_want_no_limit(&self, review: Review, claim: &[u8]) -> bool {
        let has_moves = claim.iter().any(u8::is_ascii_alphabetic);
        let limit = usize::from(self.options.solving.max_tilts.unwrap_or_default().tilts());
        self.options.problem.is_none()
            && review.tilts_over_limit().is_some_and(|tilts| has_moves || tilts > limit + 1)
    }

    pub fn counts(&self) -> String {
        let count = |verdict| HumanCount(self.counts[verdict as usize]);
        let counts = VERDICTS.map(|verdict| format!("{} {verdict}", count(verdict))).join(", ");
        match self.counts.iter().sum::<u64>() {
            boards @ 1.. if self.options.extract => {
                format!("{counts}; mean score {:.3}", self.total_score / boards as f64)
            }
            _ => counts,
        }
    }

    pub fn status(&self, counts_agree: bool) -> Status {
        if counts_agree && self.counts[1..].iter().all(|&count| count == 0) {
            Status::Fine
        } else {
            Status::Wanting
        }
    }
}
