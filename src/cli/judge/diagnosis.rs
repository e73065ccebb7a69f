//! Why a program fails: how it is set up, or which known mistake it makes. A wrong guess is worse
//! than none, so the program is tried on further boards first.

use std::time::Duration;

use clap::ValueEnum;

use super::edits::one_edit_away;
use super::examiner::{Attempt, Examiner};
use super::mistake::{Crash, Mistake, Outcome};
use super::suspects::Suspects;
use super::syllabus::Syllabus;
use super::verdict::{Verdict, words};
use crate::cli::problem::Problem;
use crate::puzzle::{Board, Symmetry};

/// Easy boards with the answers 1, -1, 2 and 3, and one that takes 17 tilts.
const PROBES: &str = "\
#####/#ROB#/#####
#####/#ORB#/#####
#######/#R...B#/####O##/#######
######/#R.#B#/##.###/##..O#/######
######/#RB#.#/#....#/##.O##/##...#/######";
/// So many of the judge's boards are looked through for ones that tell mistakes apart.
const BOARDS_TO_CHOOSE_FROM: usize = 300;
/// The program is run on the first this many boards, and then only on those that tell mistakes
/// apart.
const RUNS_ON_ANY_BOARD: usize = 40;
const MOST_RUNS: usize = 250;
/// A mistake must predict so many wrong outputs.
const FEWEST_PREDICTED: usize = 6;
const MOST_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// It was right on a second try of the same case.
    NotSteady,
    InputNotRead,
    OutputNeverChanges,
    /// The right answer is there each time, among other words.
    ExtraOutput,
    /// Its outputs are right for this one.
    OtherProblem(Problem),
    OnlyFirstBoardAnswered,
    /// The last board of the case passes on its own.
    SpoiltByEarlierBoard,
    Mistake(Mistake),
}

/// `passed` are boards on which the program was right.
pub fn diagnose(
    examiner: &Examiner<'_>,
    failure: &Attempt,
    passed: &[Board],
    seed: u64,
) -> Vec<Diagnosis> {
    if failure.is_unsteady {
        return vec![Diagnosis::NotSteady];
    }
    if failure.run.has_ignored_input {
        return vec![Diagnosis::InputNotRead];
    }
    if failure.case.boards().len() > 1 {
        return Vec::from_iter(between_boards(examiner, failure));
    }
    if matches!(failure.verdict, Some(Verdict::TimeOut | Verdict::Flood)) {
        return Vec::new();
    }
    examiner.for_at_most(MOST_TIME, |examiner| {
        let set_up = set_up(examiner, failure);
        // To solve a problem that differs only in its limit is a known mistake as well.
        let may_be_mistake = match set_up {
            Some(Diagnosis::OtherProblem(other)) => other.lines() == examiner.problem.lines(),
            _ => set_up.is_none(),
        };
        let mistake = may_be_mistake.then(|| likely_mistake(examiner, failure, passed, seed));
        mistake.flatten().map(Diagnosis::Mistake).into_iter().chain(set_up).collect()
    })
}

fn between_boards(
    examiner: &Examiner<'_>,
    Attempt { case, run, .. }: &Attempt,
) -> Option<Diagnosis> {
    if Verdict::of(examiner.problem, &case.boards()[..1], run).is_none() {
        return Some(Diagnosis::OnlyFirstBoardAnswered);
    }
    let alone = examiner.attempt_one((*case.last()).into()).ok()?;
    alone.verdict.is_none().then_some(Diagnosis::SpoiltByEarlierBoard)
}

fn set_up(examiner: &Examiner<'_>, failure: &Attempt) -> Option<Diagnosis> {
    let probes = examiner.attempt_all(crate::boards(PROBES).flatten()).ok()?;
    let attempts = || probes.iter().chain([failure]);
    let is_constant = failure.verdict == Some(Verdict::WrongAnswer)
        && !failure.run.output.trim_ascii().is_empty()
        && attempts().all(|attempt| attempt.run.output == failure.run.output);
    let is_solved = |&problem: &Problem| {
        attempts()
            .all(|Attempt { case, run, .. }| Verdict::of(problem, case.boards(), run).is_none())
    };
    let has_answer_among_others = |attempt: &Attempt| {
        let expected = attempt.case.expected_output(examiner.problem);
        let (expected, printed) = (words(&expected), words(&attempt.run.output));
        attempt.verdict == Some(Verdict::WrongAnswer)
            && printed.len() > expected.len()
            && printed.contains(&expected[0])
    };
    let has_extra =
        attempts().all(|attempt| attempt.verdict.is_none() || has_answer_among_others(attempt));

    let other_problem = Problem::value_variants().iter().copied().find(is_solved);
    (is_constant.then_some(Diagnosis::OutputNeverChanges))
        .or(other_problem.map(Diagnosis::OtherProblem))
        .or(has_extra.then_some(Diagnosis::ExtraOutput))
}

/// The one mistake that gives the program's output on every board tried.
fn likely_mistake(
    examiner: &Examiner<'_>,
    failure: &Attempt,
    passed: &[Board],
    seed: u64,
) -> Option<Mistake> {
    let (problem, failed) = (examiner.problem, failure.case.last());
    let mut suspects = Suspects::new(problem, *failed, observed(failure)?);
    // The number is right, and something after it is wrong.
    if !suspects.would_show_on(failed) {
        return None;
    }
    for board in passed.iter().take_while(|_| !(examiner.is_interrupted)()) {
        suspects.hear(*board, suspects.right_outcome(board));
    }

    // A rare mistake shows again near the board that it was found on.
    let nearby = Symmetry::ALL
        .map(|symmetry| failed.transformed(symmetry))
        .into_iter()
        .chain(one_edit_away(failed));
    let mut boards =
        Syllabus::new(problem, !seed).take(BOARDS_TO_CHOOSE_FROM).chain(nearby).enumerate();
    let (mut runs, mut wrong_outputs) = (0, 0);
    while !suspects.are_gone() && runs < MOST_RUNS {
        let tells = |(number, board): &(usize, Board)| {
            *number < RUNS_ON_ANY_BOARD || suspects.would_show_on(board)
        };
        let round: Vec<_> =
            boards.by_ref().filter(tells).map(|(_, board)| board).take(10).collect();
        if round.is_empty() {
            break;
        }
        let Ok(attempts) = examiner.attempt_all(round.into_iter()) else {
            // A slow program gets a name only if its runs on any board were all made.
            if runs < RUNS_ON_ANY_BOARD { return None } else { break }
        };
        for attempt in attempts {
            (runs, wrong_outputs) =
                (runs + 1, wrong_outputs + usize::from(attempt.verdict.is_some()));
            suspects.hear(*attempt.case.last(), observed(&attempt)?);
        }
    }
    let mut left = suspects.each();
    left.next().filter(|_| wrong_outputs >= FEWEST_PREDICTED && left.next().is_none())
}

/// The program's outcome, or `None` if it did something that no known mistake does.
fn observed(attempt: &Attempt) -> Option<Outcome> {
    match attempt.verdict {
        Some(Verdict::Crash(_)) => Some(Err(Crash)),
        Some(Verdict::TimeOut | Verdict::Flood) => None,
        _ => str::from_utf8(words(&attempt.run.output).first()?).ok()?.parse().ok().map(Ok),
    }
}
