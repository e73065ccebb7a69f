//! Makes a failing board as small and plain as it can be, while the kind of failure stays.
//!
//! Taking a board apart seldom keeps a long solution intact. So fresh boards come first, from the
//! smallest size up, and small edits follow.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::examiner::{Attempt, Examiner};
use super::problem::Problem;
use super::syllabus::Syllabus;
use super::verdict::Verdict;
use crate::analysis::Distances;
use crate::generate::{Random, board_of_difficulty};
use crate::puzzle::{Board, Inner, Size, Symmetry, inner};

/// For each size of up to so many cells, so many of the judge's boards are tried, and so many with
/// the answer of the one that failed. The second round is for the few sizes that are then left.
const MOST_FRESH_CELLS: usize = 60;
const TELLING_BOARDS_BY_ROUND: [usize; 2] = [24, 48];
const BOARDS_WITH_SAME_ANSWER: usize = 3;
const MOST_RUNS: usize = 4000;
/// How long the time-outs may take together. Each step needs two.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(20);
/// The other bounds are counts, so that a seed gives one result. This one is for slow programs.
const MOST_TIME: Duration = Duration::from_secs(60);

pub struct Shrunk {
    pub smallest: Attempt,
    /// Whether a bound or an interruption ended it.
    pub was_cut_short: bool,
}

struct Shrinker<'a, Report> {
    examiner: &'a Examiner<'a>,
    smallest: Attempt,
    tried: HashSet<Board>,
    steps_left: u128,
    report: Report,
}

/// `report` gets the smallest board so far, after each run. An interruption only ends the shrinking.
pub fn shrink(
    examiner: &Examiner<'_>,
    failure: Attempt,
    seed: u64,
    report: impl FnMut(&Board),
) -> Shrunk {
    let steps_left = match failure.verdict {
        // No board is to blame, so each would only cost its time.
        Some(Verdict::TimeOut) if !failure.run.has_read_input => 0,
        Some(Verdict::TimeOut) => {
            (TIME_FOR_TIME_OUTS.as_nanos() / 2 / examiner.command.timeout.as_nanos().max(1)).max(1)
        }
        _ => u128::MAX,
    };
    let (mut syllabus, mut random) =
        (Syllabus::new(examiner.problem, seed), Random::new(seed, u64::MAX));
    examiner.for_at_most(MOST_TIME, |examiner| {
        let mut shrinker =
            Shrinker { examiner, smallest: failure, tried: HashSet::new(), steps_left, report };
        for telling_boards in TELLING_BOARDS_BY_ROUND {
            let board = shrinker.smallest.board;
            for size in smaller_sizes(&board) {
                syllabus.keep_to(size);
                let mut fresh: Vec<_> = syllabus.by_ref().take(telling_boards).collect();
                fresh.extend(with_same_answer(size, &board, &mut random));
                if !shrinker.may_go_on() || shrinker.step(fresh) {
                    break;
                }
            }
            while shrinker.may_go_on() && shrinker.step(simpler_boards(&shrinker.smallest.board)) {}
        }
        Shrunk { was_cut_short: !shrinker.may_go_on(), smallest: shrinker.smallest }
    })
}

impl<Report: FnMut(&Board)> Shrinker<'_, Report> {
    fn may_go_on(&self) -> bool {
        self.steps_left > 0 && self.tried.len() < MOST_RUNS && !(self.examiner.is_interrupted)()
    }

    /// Takes the first of the boards that fails in the same way, and returns whether there was one.
    fn step(&mut self, mut boards: Vec<Board>) -> bool {
        let (mut in_step, kind) = (HashSet::new(), self.smallest.verdict_name());
        boards.retain(|&board| !self.tried.contains(&board) && in_step.insert(board));
        let outcome = self.examiner.examine(
            boards.into_iter(),
            |verdict| verdict.name() == kind,
            |attempt| {
                if attempt.verdict_name() == kind {
                    return ControlFlow::Break(attempt);
                }
                self.tried.insert(attempt.board);
                (self.report)(&self.smallest.board);
                ControlFlow::Continue(())
            },
        );
        let Ok(Some(failure)) = outcome else { return false };
        (self.smallest, self.steps_left) = (failure, self.steps_left - 1);
        true
    }
}

/// The smallest first.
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

/// With fewer walls, a piece moved, or a row or a column gone.
pub fn one_edit_away(board: &Board) -> Vec<Board> {
    let (size, inside) = (board.size(), board.inner());
    let Inner { open, red, blue, hole } = inside;
    let walls = size.inner_mask() & !open;
    let fewer_walls = inner::bits(walls).map(|wall| 1 << wall).chain([walls]);
    let fewer_walls = fewer_walls.map(|walls| Inner { open: open | walls, ..inside });
    let moved = inner::bits(open)
        .flat_map(|cell| [(cell, blue, hole), (red, cell, hole), (red, blue, cell)])
        .map(|(red, blue, hole)| Inner { open, red, blue, hole });

    let mut boards: Vec<Board> =
        fewer_walls.chain(moved).filter_map(|inner| Board::from_inner(size, inner)).collect();
    boards.extend(without_a_row(board));
    let transpose = |board: &Board| board.transformed(Symmetry::Transpose);
    boards.extend(without_a_row(&transpose(board)).map(|board| transpose(&board)));
    boards
}

/// Those of them that are simpler, the simplest first.
fn simpler_boards(board: &Board) -> Vec<Board> {
    let (mut boards, now) = (one_edit_away(board), complexity(board));
    boards.retain(|board| complexity(board) < now);
    boards.sort_by_cached_key(complexity);
    boards.dedup();
    boards
}

/// A piece in the row that goes moves to the row above or below.
fn without_a_row(board: &Board) -> impl Iterator<Item = Board> + use<> {
    let (Inner { open, red, blue, hole }, size) =
        (board.inner(), Size::new(board.rows() - 1, board.columns()).ok());
    let rows = (0..board.rows() as u8 - 2).flat_map(|row| [(row, row), (row, row + 1)]);
    rows.filter_map(move |(row, first_to_move_up)| {
        let above = (1 << (8 * row)) - 1;
        let [red, blue, hole] = [red, blue, hole]
            .map(|bit| if bit / 8 >= first_to_move_up { bit.checked_sub(8) } else { Some(bit) });
        let (red, blue, hole) = (red?, blue?, hole?);
        let open = open & above | open >> 8 & !above | 1 << red | 1 << blue | 1 << hole;
        Board::from_inner(size?, Inner { open, red, blue, hole })
    })
}

/// Every step lowers this, so shrinking ends.
fn complexity(board: &Board) -> impl Ord + use<> {
    let walls = board.size().inner_mask() & !board.inner().open;
    (board.size().cells(), walls.count_ones(), answer(board))
}

fn answer(board: &Board) -> Option<usize> {
    Problem::Unlimited.solve(board).map(|solution| solution.tilts().len())
}
