//! Why a program fails: how it is set up, or which known mistake it makes. A wrong guess is worse
//! than none, so the program is tried on further boards first.

use std::ops::ControlFlow;
use std::time::Duration;

use super::examiner::{Attempt, Examiner};
use super::mistake::{Crash, Mistake};
use super::problem::Problem;
use super::shrink::one_edit_away;
use super::syllabus::Syllabus;
use super::verdict::{Verdict, words};
use crate::engine::Solver;
use crate::puzzle::{Board, Symmetry};

/// Easy boards with the answers 1, -1, 2 and 3.
const PROBES: &str = "#####/#ROB#/#####\n#####/#ORB#/#####\n#######/#R...B#/####O##/#######\n######/#R.#B#/##.###/##..O#/######";
/// So many of the judge's boards are looked through for ones that tell mistakes apart.
const BOARDS_TO_CHOOSE_FROM: usize = 300;
/// The program is run on every one of so many, and then only on those that tell.
const RUNS_ON_ANY_BOARD: usize = 40;
const MOST_RUNS: usize = 250;
/// A mistake must foretell so many wrong outputs.
const FEWEST_FORETOLD: usize = 6;
const MOST_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    InputNotRead,
    OutputNeverChanges,
    /// The right answer is there each time, among other words.
    ExtraOutput,
    Mistake(Mistake),
}

/// `passed` are boards on which the program was right.
pub fn diagnose(
    examiner: &Examiner<'_>,
    failure: &Attempt,
    passed: &[Board],
    seed: u64,
) -> Option<Diagnosis> {
    if !failure.run.has_read_input {
        return Some(Diagnosis::InputNotRead);
    }
    if matches!(failure.verdict, Some(Verdict::TimeOut | Verdict::Flood)) {
        return None;
    }
    examiner.for_at_most(MOST_TIME, |examiner| {
        set_up(examiner, failure)
            .or_else(|| likely_mistake(examiner, failure, passed, seed).map(Diagnosis::Mistake))
    })
}

fn set_up(examiner: &Examiner<'_>, failure: &Attempt) -> Option<Diagnosis> {
    let has_answer_among_others = |attempt: &Attempt| {
        let (expected, printed) =
            (examiner.problem.expected_output(&attempt.board), words(&attempt.run.output));
        let count = words(&expected)[0];
        attempt.verdict == Some(Verdict::WrongAnswer)
            && printed.len() > words(&expected).len()
            && printed.contains(&count)
    };
    let mut is_constant = failure.verdict == Some(Verdict::WrongAnswer)
        && !failure.run.output.trim_ascii().is_empty();
    let mut has_extra = has_answer_among_others(failure);
    let probing = examiner.examine(
        crate::boards(PROBES).flatten(),
        |_| false,
        |attempt| {
            is_constant &= attempt.run.output == failure.run.output;
            has_extra &= attempt.verdict.is_none() || has_answer_among_others(&attempt);
            ControlFlow::<()>::Continue(())
        },
    );
    probing.ok()?;
    is_constant
        .then_some(Diagnosis::OutputNeverChanges)
        .or(has_extra.then_some(Diagnosis::ExtraOutput))
}

/// The one mistake that gives the program's output on every board tried.
fn likely_mistake(
    examiner: &Examiner<'_>,
    failure: &Attempt,
    passed: &[Board],
    seed: u64,
) -> Option<Mistake> {
    let problem = examiner.problem;
    let mut solver = Solver::new().with_limit(problem.limit());
    let mut is_wrong_on = |mistake: Mistake, board: &Board| {
        foretold(problem, mistake, board) != Ok(problem.first_word(solver.fewest_tilts(board)))
    };
    let fits = |mistake: Mistake, attempt: &Attempt| {
        Some(foretold(problem, mistake, &attempt.board)) == observed(attempt)
    };
    let mut suspects: Vec<_> = Mistake::all()
        .filter(|&mistake| fits(mistake, failure) && is_wrong_on(mistake, &failure.board))
        .collect();
    suspects.retain(|&mistake| !passed.iter().any(|board| is_wrong_on(mistake, board)));

    // A rare mistake shows again near the board that it was found on.
    let nearby = Symmetry::ALL
        .map(|symmetry| failure.board.transformed(symmetry))
        .into_iter()
        .chain(one_edit_away(&failure.board));
    let mut boards =
        Syllabus::new(problem, !seed).take(BOARDS_TO_CHOOSE_FROM).chain(nearby).enumerate();
    let (mut runs, mut wrong_outputs) = (0, 0);
    while !suspects.is_empty() && runs < MOST_RUNS {
        let tells = |(number, board): &(usize, Board)| {
            *number < RUNS_ON_ANY_BOARD
                || suspects.iter().any(|&mistake| is_wrong_on(mistake, board))
        };
        let round: Vec<_> =
            boards.by_ref().filter(tells).map(|(_, board)| board).take(10).collect();
        if round.is_empty() {
            break;
        }
        runs += round.len();
        let outcome = examiner.examine(
            round.into_iter(),
            |_| false,
            |attempt| {
                wrong_outputs += usize::from(attempt.verdict.is_some());
                suspects.retain(|&mistake| fits(mistake, &attempt));
                ControlFlow::<()>::Continue(())
            },
        );
        // A slow program gets a name only if its runs on any board were all made.
        if outcome.is_err() {
            runs = if runs > RUNS_ON_ANY_BOARD { MOST_RUNS } else { return None };
        }
    }
    let first = *suspects.first()?;
    (wrong_outputs >= FEWEST_FORETOLD && suspects.iter().all(|suspect| suspect.is_like(first)))
        .then_some(first)
}

fn foretold(problem: Problem, mistake: Mistake, board: &Board) -> Result<i32, Crash> {
    mistake.answer(board, problem.limit()).map(|answer| problem.first_word(answer))
}

/// `None` for what no known mistake does.
fn observed(attempt: &Attempt) -> Option<Result<i32, Crash>> {
    match attempt.verdict {
        Some(Verdict::Crash(_)) => Some(Err(Crash)),
        Some(Verdict::TimeOut | Verdict::Flood) => None,
        _ => str::from_utf8(words(&attempt.run.output).first()?).ok()?.parse().ok().map(Ok),
    }
}
