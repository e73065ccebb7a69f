//! Two kinds of [situation](super::situations) that boards chosen for the others seldom have.

use super::situations::{arrangement, shows_detour};
use super::survey::Survey;
use crate::cli::problem::Problem;
use crate::puzzle::{Board, Cell};

/// With the marbles in one line, a program may change something and fail to undo it. That shows if
/// the search comes back often, or if the solution rolls a marble from the same cell.
///
/// A hole between the marbles means a win, so a breadth-first search ends there, and boards with
/// long solutions have none. A depth-first search meets it again and again on an easy board.
pub fn leaks(board: &Board, survey: &Survey, mut note: impl FnMut(u32, &[isize])) {
    let needed: Vec<_> = survey.tries.iter().filter(|tried| tried.is_needed).collect();
    for roll in survey.tries.iter().map(|tried| &tried.roll).filter(|roll| roll.is_in_one_line()) {
        let (tilt, arrangement) = (roll.tilt as isize, arrangement(roll, board.hole()));
        let rarity = if roll.hole_parts_marbles() { 4 } else { 1 };
        note(10 * rarity, &[20, tilt, arrangement, (roll.number / 3).min(2) as isize]);
        for needed in needed.iter().map(|tried| &tried.roll) {
            let uses_cell = needed.from.0 == roll.behind() || needed.from.1 == roll.behind();
            if uses_cell && needed.tilt == roll.tilt && needed.from != roll.from {
                note(100 * rarity, &[21, tilt, arrangement]);
            }
        }
    }
}

/// A key that is a sum of cells times factors confuses any two positions with a certain difference.
/// That shows if the solution needs one, and the other comes earlier. Few pairs are far apart.
pub fn far_positions(survey: &Survey, problem: Problem, mut note: impl FnMut(u32, &[isize])) {
    if !shows_detour(survey, problem) {
        return;
    }
    let apart = |one: Cell, other: Cell| one.index() as isize - other.index() as isize;
    for tried in survey.tries.iter().filter(|tried| tried.is_needed && tried.to.is_some()) {
        let (red, blue) = tried.roll.to;
        for earlier in survey.visits.iter().take_while(|visit| visit.tilts < tried.roll.number) {
            let (red, blue) = (apart(red, earlier.marbles.0), apart(blue, earlier.marbles.1));
            // The keys collide whichever of the two comes first.
            let (red, blue) = (red, blue).max((-red, -blue));
            match (red.min(blue.abs()), red.max(blue.abs())) {
                // One factor is too small by so little that only the far corners collide.
                (0..=1, 70..) => note(400, &[22, red, blue]),
                (0..=1, 50..) => note(40, &[22, red, blue]),
                (_, 50..) => note(2, &[22, red, blue]),
                _ => {}
            }
        }
    }
}
