//! Makes a failing board as small and plain as it can be, while the kind of failure stays.
//!
//! Taking a board apart seldom keeps a long solution intact. So fresh boards come first, from the
//! smallest size up, and small edits follow.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

use super::case::Case;
use super::edits::{answer, simpler_boards};
use super::examiner::{Attempt, Examiner};
use super::syllabus::Syllabus;
use super::verdict::Verdict;
use crate::puzzle::{Board, Size, Symmetry};
use crate::tools::analysis::Distances;
use crate::tools::generate::{Random, board_of_difficulty};

/// Fresh boards are tried for each size of up to this many cells: some of the judge's own, and some
/// with the answer of the board that failed. A second round is for the few sizes that are then
/// left.
const MOST_FRESH_CELLS: usize = 60;
const TELLING_BOARDS_BY_ROUND: [usize; 2] = [24, 48];
const BOARDS_WITH_SAME_ANSWER: usize = 3;
const MOST_RUNS: usize = 4000;
/// Of a case with more boards than this, only the last is shrunk.
const MOST_BOARDS: usize = 3;

/// How long shrinking may take.
#[derive(Clone, Copy)]
pub struct Patience {
    /// How long all time-outs may take together. Each step needs two of them.
    time_outs: Duration,
    /// The other bounds are counts, so that a seed gives one result. This one is for slow programs.
    in_all: Duration,
}

impl Patience {
    pub const FOR_ONE: Patience =
        Patience { time_outs: Duration::from_secs(20), in_all: Duration::from_secs(60) };
    /// The patience for one solution of a class, for which the others are waiting.
    pub const FOR_MANY: Patience =
        Patience { time_outs: Duration::from_secs(4), in_all: Duration::from_secs(15) };
}

pub struct Shrunk {
    pub smallest: Attempt,
    /// Whether a bound or an interruption ended it.
    pub was_cut_short: bool,
}

struct Shrinker<'a, Report> {
    examiner: &'a Examiner<'a>,
    smallest: Attempt,
    tried: HashSet<Case>,
    steps_left: u128,
    report: Report,
}

/// `report` gets the smallest case so far, after each run. An interruption only ends the shrinking.
pub fn shrink(
    examiner: &Examiner<'_>,
    failure: Attempt,
    seed: u64,
    patience: Patience,
    report: impl FnMut(&Case),
) -> Shrunk {
    // Smaller boards would pass or fail by chance.
    if failure.is_unsteady {
        return Shrunk { smallest: failure, was_cut_short: false };
    }
    let steps_left = match failure.verdict {
        // No board is to blame, so each would only cost its time.
        Some(Verdict::TimeOut) if failure.run.has_ignored_input => 0,
        Some(Verdict::TimeOut) => {
            (patience.time_outs.as_nanos() / 2 / examiner.timeout.as_nanos().max(1)).max(1)
        }
        _ => u128::MAX,
    };
    examiner.for_at_most(patience.in_all, |examiner| {
        let mut shrinker =
            Shrinker { examiner, smallest: failure, tried: HashSet::new(), steps_left, report };
        let (boards, last) =
            (shrinker.smallest.case.boards().len(), *shrinker.smallest.case.last());
        // What a board leaves behind most often spoils that same board, and twins shrink together.
        if boards > 1 && shrinker.step(vec![Case::new(vec![last; 2])]) {
            shrinker.shrink_at(0..2, seed);
        } else {
            for index in (0..boards).rev().take(if boards > MOST_BOARDS { 1 } else { boards }) {
                shrinker.shrink_at(index..index + 1, seed);
            }
        }
        Shrunk { was_cut_short: !shrinker.may_go_on(), smallest: shrinker.smallest }
    })
}

impl<Report: FnMut(&Case)> Shrinker<'_, Report> {
    /// Shrinks the board that stands at these indices of the case.
    fn shrink_at(&mut self, indices: Range<usize>, seed: u64) {
        let (mut syllabus, mut random) =
            (Syllabus::new(self.examiner.problem, seed), Random::new(seed, u64::MAX));
        let board = |this: &Self| this.smallest.case.boards()[indices.start];
        let step = |this: &mut Self, boards: Vec<Board>| {
            let case = &this.smallest.case;
            this.step(boards.into_iter().map(|board| case.with(board, indices.clone())).collect())
        };
        for telling_boards in TELLING_BOARDS_BY_ROUND {
            let failed = board(self);
            for size in smaller_sizes(&failed) {
                syllabus.keep_to(size);
                let mut fresh: Vec<_> = syllabus.by_ref().take(telling_boards).collect();
                fresh.extend(with_same_answer(size, &failed, &mut random));
                if !self.may_go_on() || step(self, fresh) {
                    break;
                }
            }
            while self.may_go_on() && step(self, simpler_boards(&board(self))) {}
        }
    }

    fn may_go_on(&self) -> bool {
        self.steps_left > 0 && self.tried.len() < MOST_RUNS && !(self.examiner.is_interrupted)()
    }

    /// Takes the first of the cases that fails in the same way, and returns whether there was one.
    fn step(&mut self, mut cases: Vec<Case>) -> bool {
        let (mut in_step, kind) = (HashSet::new(), self.smallest.verdict_name());
        cases.retain(|case| !self.tried.contains(case) && in_step.insert(case.clone()));
        let outcome = self.examiner.examine(
            cases.into_iter(),
            |verdict| verdict.name() == kind,
            |attempt| {
                if attempt.verdict_name() == kind {
                    return ControlFlow::Break(attempt);
                }
                self.tried.insert(attempt.case);
                (self.report)(&self.smallest.case);
                ControlFlow::Continue(())
            },
        );
        let Ok(Some(failure)) = outcome else { return false };
        (self.smallest, self.steps_left) = (failure, self.steps_left - 1);
        true
    }
}

/// The sizes that are smaller than the board's, the smallest first.
fn smaller_sizes(board: &Board) -> Vec<Size> {
    let most_cells = MOST_FRESH_CELLS.min(board.size().cells() - 1);
    let mut sizes: Vec<Size> = Size::playable().filter(|size| size.cells() <= most_cells).collect();
    sizes.sort_by_key(|size| size.cells());
    sizes
}

/// The mistake may show in one direction only, so each board comes turned every way.
fn with_same_answer(size: Size, failed: &Board, random: &mut Random) -> Vec<Board> {
    let Some(tilts) = answer(failed).map(|tilts| tilts as u16) else { return Vec::new() };
    let (walls, mut distances) = (0..=size.inner_cells() - 3, Distances::new());
    let boards = (0..BOARDS_WITH_SAME_ANSWER).map_while(|_| {
        board_of_difficulty(size, &walls, &(tilts..=tilts), &mut 3000, &mut distances, random)
    });
    boards.flat_map(|board| Symmetry::ALL.map(|symmetry| board.transformed(symmetry))).collect()
}
