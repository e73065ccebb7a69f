//! The situations that a board puts a program in. A mistake lives in some situation, so boards are
//! worth what they add to the situations that have come up.
//!
//! A mistake in a tilt that every shortest solution needs changes the answer. A crash or a false
//! win takes less: the search only has to try the tilt.

use super::roll::{Roll, offset};
use super::survey::{Survey, Try};
use crate::cli::problem::Problem;
use crate::puzzle::{Board, Cell};

/// What a situation is worth when it is new.
const OF_WHOLE_BOARD: u32 = 400;
const NEEDED: u32 = 60;
const TRIED: u32 = 20;
const OF_TWO_POSITIONS: u32 = 2;

/// From wall to wall on the largest board.
const LONGEST_ROLL: usize = 7;

/// Hands `note` each situation's worth, and numbers that describe it. The first says what they mean.
#[inline]
pub fn general(
    board: &Board,
    survey: &Survey,
    problem: Problem,
    mut note: impl FnMut(u32, &[isize]),
) {
    let limit = problem.limit().tilts();
    let answer = survey.answer.filter(|&tilts| tilts <= limit);
    let length = survey.answer.map_or(0, |tilts| tilts as isize);
    let shows_detour = shows_detour(survey, problem);
    let shows_false_win = problem != Problem::Solvable || answer.is_none();
    note(
        OF_WHOLE_BOARD,
        &[1, board.rows() as isize, board.columns() as isize, length.min(1) + length / 9],
    );
    note(OF_WHOLE_BOARD, &[2, length, survey.visits.len().ilog2() as isize]);
    for (piece, cell) in [board.red(), board.blue(), board.hole()].into_iter().enumerate() {
        note(NEEDED, &[3, piece as isize, cell.index() as isize, answer.is_some().into()]);
    }

    for tried @ Try { roll, .. } in &survey.tries {
        let (tilt, stage) = (roll.tilt as isize, stage(roll.number));
        if roll.number < answer.unwrap_or(limit.saturating_add(1))
            && (shows_false_win || roll.drops() == (false, false))
        {
            let is_tempting = roll.drops().1;
            note(
                if is_tempting { NEEDED } else { TRIED },
                &[4, tilt, stage, arrangement(roll, board.hole())],
            );
            if is_tempting {
                note(
                    NEEDED,
                    &[
                        5,
                        tilt,
                        roll.number as isize,
                        roll.drops().0.into(),
                        roll.red_is_ahead().into(),
                    ],
                );
            }
        }
        if roll.drops() == (true, false) {
            // A mistake at the limit may show only if the win is first or last in its level.
            let level = survey.visits.iter().filter(|visit| visit.tilts == roll.number - 1).count();
            let is_at_limit = roll.number.abs_diff(limit) <= 1;
            note(
                if is_at_limit { 2 * OF_WHOLE_BOARD } else { NEEDED },
                &[6, tilt, length, level.min(3) as isize],
            );
        }
        if tried.is_needed && shows_detour {
            needed(board, survey, tried, &mut note);
        }
    }
}

/// Whether the output changes if the shortest solutions are missed. Where only "yes" or "no" is
/// printed, the detour must cross the limit.
pub fn shows_detour(survey: &Survey, problem: Problem) -> bool {
    let limit = problem.limit().tilts();
    let shortest = if problem == Problem::Solvable { limit - 1 } else { 1 };
    survey.answer.is_some_and(|tilts| (shortest..=limit).contains(&tilts))
}

#[inline]
fn needed(board: &Board, survey: &Survey, tried: &Try, note: &mut impl FnMut(u32, &[isize])) {
    let roll = &tried.roll;
    let (tilt, stage, (red, blue)) = (roll.tilt as isize, stage(roll.number), roll.to);
    let (red_rolls, blue_rolls) = roll.lengths();
    let who_stops = isize::from(roll.marbles_meet()) << usize::from(roll.red_is_ahead());
    let what_happens = [red_rolls > 0, blue_rolls > 0, roll.drops().0]
        .into_iter()
        .fold(who_stops, |all, holds| 2 * all + isize::from(holds));
    note(NEEDED, &[7, tilt, stage, arrangement(roll, board.hole())]);
    note(NEEDED, &[8, tilt, what_happens, roll.number as isize]);
    note(NEEDED, &[9, tilt, what_happens, red_rolls as isize]);
    note(NEEDED, &[10, tilt, what_happens, blue_rolls as isize]);
    note(NEEDED, &[11, tilt, who_stops, red.index() as isize]);
    note(NEEDED, &[12, tilt, who_stops, blue.index() as isize]);
    note(NEEDED, &[13, tilt, nearby(red, blue), nearby(board.hole(), blue)]);
    if red_rolls.max(blue_rolls) == LONGEST_ROLL {
        note(OF_WHOLE_BOARD, &[17, tilt, stage, (red_rolls == LONGEST_ROLL).into()]);
    }
    let starts = [board.red(), board.blue()];
    let are_on_starts = [red, blue].map(|cell| {
        starts.iter().position(|&start| start == cell).map_or(-1, |which| which as isize)
    });
    note(NEEDED, &[14, tilt, what_happens, are_on_starts[0], are_on_starts[1]]);
    // A search may give up a position from which another tilt loses.
    for other in survey.tries[4 * tried.from..][..4].iter().filter(|other| other.roll.drops().1) {
        note(NEEDED, &[15, tilt, stage, other.roll.tilt as isize, other.roll.drops().0.into()]);
    }
    // It may take this position for an earlier one, if its key is too small.
    let earlier = survey.visits.iter().take_while(|visit| visit.tilts < roll.number);
    for &(other_red, other_blue) in
        earlier.take(tried.to.map_or(0, |_| 200)).map(|visit| &visit.marbles)
    {
        let apart = |one: Cell, other: Cell| one.index() as isize - other.index() as isize;
        let is_telling =
            other_red == red || other_blue == blue || (other_red, other_blue) == (blue, red);
        note(
            if is_telling { TRIED } else { OF_TWO_POSITIONS },
            &[16, apart(red, other_red), apart(blue, other_blue)],
        );
    }
}

/// Sorts a tilt's number into the first, the early and the late ones, and then into ever longer
/// stretches.
fn stage(number: u16) -> isize {
    match number {
        1 => 0,
        2..=4 => 1,
        5..=7 => 2,
        _ => 3 + (number / 11).checked_ilog2().map_or(0, |doublings| doublings as isize + 1),
    }
}

/// Red, blue, the hole and the walls along the tilt. Distances past a few cells are all alike.
#[inline]
pub fn arrangement(roll: &Roll, hole: Cell) -> isize {
    let (red, blue) = roll.from;
    let near = |origin, cell, most: isize| {
        roll.ahead(origin, cell).map_or(0, |ahead| ahead.clamp(-most, most))
    };
    let room = |from: Cell, to: Cell| from.distance(to).min(2) as isize;
    let (red_drops, blue_drops) = roll.drops();
    let parts = [
        near(red, blue, 3),
        near(red, hole, 2),
        near(blue, hole, 2),
        room(red, roll.alone.0),
        room(blue, roll.alone.1),
    ];
    let events = [roll.marbles_meet(), red_drops, blue_drops].map(isize::from);
    parts.into_iter().chain(events).fold(0, |all, part| 8 * all + part)
}

/// Which of the eight cells round `origin` it is, or 0 for any other.
fn nearby(origin: Cell, cell: Cell) -> isize {
    let (down, right) = offset(origin, cell);
    if down.abs().max(right.abs()) <= 1 { 3 * down + right } else { 0 }
}
