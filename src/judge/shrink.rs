//! Makes a failing board as small and plain as it can be, while the kind of failure stays.
//!
//! Taking a board apart seldom keeps a long solution intact. So fresh boards with the same feature
//! or the same answer come first, from the smallest size up, and small edits follow.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::{Examiner, Failure, Feature, Problem, Verdict};
use crate::generate::Random;
use crate::puzzle::{Board, Inner, Size, Symmetry, Tilt, inner};

/// How many fresh boards are tried for each size and feature.
const FRESH_BOARDS: usize = 6;
const MOST_RUNS: usize = 3000;
/// How long the time-outs may take together. Each step needs two.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(20);
/// The other bounds are counts, so that a seed gives one result. This one is for slow programs.
const MOST_TIME: Duration = Duration::from_secs(60);

struct Shrinker<'a, Report> {
    examiner: &'a Examiner<'a>,
    smallest: Failure,
    tried: HashSet<Board>,
    steps_left: u128,
    deadline: Instant,
    report: Report,
}

/// `feature` is what the board was chosen for. `report` gets the smallest board so far, after each
/// run. An interruption only ends the shrinking.
pub fn shrink(
    examiner: &Examiner<'_>,
    failure: Failure,
    feature: Option<Feature>,
    seed: u64,
    report: impl FnMut(&Board),
) -> Failure {
    let steps_left = match failure.verdict {
        Verdict::TimeOut => {
            (TIME_FOR_TIME_OUTS.as_nanos() / 2 / examiner.command.timeout.as_nanos().max(1)).max(1)
        }
        _ => u128::MAX,
    };
    let (board, deadline) = (failure.board, Instant::now() + MOST_TIME);
    let mut shrinker = Shrinker {
        examiner,
        smallest: failure,
        tried: HashSet::new(),
        steps_left,
        deadline,
        report,
    };

    let mut sizes: Vec<Size> =
        Size::playable().filter(|size| size.cells() < board.size().cells()).collect();
    sizes.sort_by_key(|size| size.cells());
    let mut random = Random::new(seed, u64::MAX);
    for size in sizes {
        if !shrinker.may_go_on()
            || shrinker.step(fresh_boards(size, &board, feature, examiner.problem, &mut random))
        {
            break;
        }
    }
    while shrinker.may_go_on() && shrinker.step(simpler_boards(&shrinker.smallest.board)) {}
    shrinker.smallest
}

impl<Report: FnMut(&Board)> Shrinker<'_, Report> {
    fn may_go_on(&self) -> bool {
        self.steps_left > 0 && self.tried.len() < MOST_RUNS && !self.must_stop()
    }

    fn must_stop(&self) -> bool {
        Instant::now() > self.deadline || (self.examiner.is_interrupted)()
    }

    /// Takes the first of the boards that fails in the same way, and returns whether there was one.
    fn step(&mut self, mut boards: Vec<Board>) -> bool {
        boards.retain(|board| !self.tried.contains(board));
        let (deadline, is_interrupted) = (self.deadline, self.examiner.is_interrupted);
        let must_stop = || Instant::now() > deadline || is_interrupted();
        let outcome = Examiner { is_interrupted: &must_stop, ..*self.examiner }.first_failure(
            boards.len(),
            |index| boards[index],
            |verdict| verdict.is_same_kind(&self.smallest.verdict),
            || (self.report)(&self.smallest.board),
        );
        let failure = outcome.ok().flatten();
        self.tried
            .extend(&boards[..failure.as_ref().map_or(boards.len(), |failure| failure.index)]);
        let Some(failure) = failure else { return false };
        (self.smallest, self.steps_left) = (failure, self.steps_left - 1);
        true
    }
}

fn fresh_boards(
    size: Size,
    failed: &Board,
    feature: Option<Feature>,
    problem: Problem,
    random: &mut Random,
) -> Vec<Board> {
    let same_answer = answer(failed).map(|tilts| Feature::Answer(tilts as u16, Tilt::Down));
    let mut boards = Vec::new();
    for feature in [feature, same_answer, Some(Feature::Random)].into_iter().flatten() {
        let drawn = (0..FRESH_BOARDS).map_while(|_| feature.draw(size, problem, random));
        // The mistake may show in one direction only.
        let turned = drawn
            .zip(Symmetry::ALL)
            .flat_map(|(board, symmetry)| [board, board.transformed(symmetry)]);
        boards.extend(turned);
    }
    let mut seen = HashSet::new();
    boards.retain(|&board| seen.insert(board));
    boards
}

/// The boards one edit away that are simpler, the simplest first.
fn simpler_boards(board: &Board) -> Vec<Board> {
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

    let now = complexity(board);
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
