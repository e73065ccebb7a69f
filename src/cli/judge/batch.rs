//! Gives a program many boards in one run, and finds the few that a failure needs.

use std::ops::ControlFlow;
use std::time::Duration;

use super::case::Case;
use super::examiner::{Attempt, Examiner, Stop};
use crate::puzzle::Board;

/// Most mistakes show early, where a short input makes them quick to find. So the first run has
/// this many boards, and each later run has this many times more.
const GROWTH: usize = 10;
const MOST_BOARDS: usize = 100_000;
const MOST_TIME_TO_NARROW: Duration = Duration::from_secs(60);

/// Hands `take` each board in order, with its failure if it has one, until `take` breaks off.
pub fn examine_in_batches(
    examiner: &Examiner<'_>,
    boards: impl Iterator<Item = Board>,
    mut take: impl FnMut(Board, Option<Attempt>) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut boards = boards.take_while(|_| !(examiner.is_interrupted)()).fuse();
    let (mut waiting, mut size) = (Vec::new(), GROWTH);
    loop {
        waiting.extend(boards.by_ref().take(size.saturating_sub(waiting.len())));
        if waiting.is_empty() {
            return if (examiner.is_interrupted)() { Err(Stop::Interrupted) } else { Ok(()) };
        }
        let given = size.min(waiting.len());
        let attempt = examiner.attempt_one(Case::new(waiting[..given].to_vec()))?;
        let (last, mut failure) = match attempt.verdict {
            None => (given - 1, None),
            Some(_) => {
                let (last, failure) = narrowed(examiner, attempt);
                (last, Some(failure))
            }
        };
        size = if failure.is_some() { GROWTH } else { MOST_BOARDS.min(size * GROWTH) };
        for (index, board) in waiting.drain(..=last).enumerate() {
            if take(board, failure.take_if(|_| index == last)).is_break() {
                return Ok(());
            }
        }
    }
}

/// Leaves out ever shorter stretches of boards, the later ones first, as long as the run still
/// fails. Returns the index that the last board of those that are left had at first.
fn narrowed(examiner: &Examiner<'_>, mut failure: Attempt) -> (usize, Attempt) {
    let mut kept: Vec<_> = failure.case.boards().iter().copied().enumerate().collect();
    examiner.for_at_most(MOST_TIME_TO_NARROW, |examiner| {
        let mut stretch = kept.len();
        while stretch > 1 {
            stretch = stretch.min(kept.len()).div_ceil(2);
            for start in (0..kept.len()).step_by(stretch).rev() {
                let rest = [&kept[..start], kept.get(start + stretch..).unwrap_or(&[])].concat();
                if rest.is_empty() {
                    continue;
                }
                let case = Case::new(rest.iter().map(|&(_, board)| board).collect());
                let Ok(attempt) = examiner.attempt_one(case) else { return };
                if attempt.verdict.is_some() {
                    (kept, failure) = (rest, attempt);
                }
            }
        }
    });
    (kept[kept.len() - 1].0, failure)
}
