//! A solution's result in a few fields, for JSON and for the rows of a class.

use bstr::ByteSlice;
use serde::Serialize;

use super::advice;
use super::judgement::{Finding, Judgement};
use crate::cli::judge::Diagnosis;
use crate::cli::problem::Problem;

const PASSED: &str = "passed";

/// A verdict, and for a failure what shows it.
#[derive(Default, Serialize)]
pub struct Summary {
    pub verdict: &'static str,
    /// Each board of the case on one line.
    pub board: Option<String>,
    pub expected: Option<String>,
    pub printed: Option<String>,
    pub likely_mistake: Option<String>,
}

pub struct Row {
    pub summary: Summary,
    /// The boards that were tried, and those that failed.
    pub counts: Option<[u64; 2]>,
}

impl Summary {
    /// The likely mistake is the first diagnosis that `is_wanted`.
    pub fn new(finding: &Finding, problem: Problem, is_wanted: fn(&Diagnosis) -> bool) -> Summary {
        let attempt = &finding.shrunk.smallest;
        let boards: Vec<_> = attempt.case.boards().iter().map(ToString::to_string).collect();
        Summary {
            verdict: attempt.verdict_name(),
            board: Some(boards.join("\n")),
            expected: Some(as_text(&attempt.case.expected_output(problem))),
            printed: Some(as_text(&attempt.run.output)),
            likely_mistake: finding.diagnoses.iter().copied().find(is_wanted).map(advice::in_short),
        }
    }

    pub fn compile_error(words: &[u8]) -> Summary {
        Summary { verdict: "compile-error", printed: Some(as_text(words)), ..Summary::default() }
    }
}

impl Row {
    pub fn judged(Judgement { results, findings, .. }: &Judgement, problem: Problem) -> Row {
        let summary = match findings.first() {
            Some(finding) => Summary::new(finding, problem, |_| true),
            None => Summary { verdict: PASSED, ..Summary::default() },
        };
        Row { summary, counts: Some([results.runs, results.failed]) }
    }

    pub fn compile_error(words: &[u8]) -> Row {
        Row { summary: Summary::compile_error(words), counts: None }
    }

    pub fn not_run() -> Row {
        Row { summary: Summary { verdict: "not-run", ..Summary::default() }, counts: None }
    }

    pub fn has_passed(&self) -> bool {
        self.summary.verdict == PASSED
    }
}

fn as_text(output: &[u8]) -> String {
    output.trim_ascii_end().to_str_lossy().into_owned()
}
