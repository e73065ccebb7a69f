//! State that leaks from one position to the next, so that what a tilt does depends on which tilts
//! the search has tried before.

use std::fmt;

use super::Crash;
use crate::cli::judge::roll::{Roll, Roller, rank};
use crate::engine::bfs::{self, Marbles};
use crate::puzzle::{Axis, Board, Cell, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leak {
    /// A table says where each cell's marble stops. If both would stop on one cell, the entry of
    /// the one behind is patched, and afterwards the patch is undone by another test. The tests
    /// differ in one direction, or with `None` in all four.
    TableDrifts(Undone, Option<Tilt>),
    /// The flag that red has dropped stays set after a tilt that drops both marbles.
    RedStaysDropped,
    /// The marbles are drawn in the grid, and red is not rubbed out after a tilt that drops blue.
    RedStaysDrawn,
    /// The counts of cells rolled, which say who steps back, are not reset between tilts.
    DistancesAddUp,
}

/// The wrong conditions under which a solution undoes its patch of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    InAnyLine,
    AlsoIfHoleIsBetween,
    AlsoIfHoleTouchesBoth,
    AlsoIfBothDrop,
    IfEndsTouch,
    OnlyIfItRolled,
    OnlyIfStartsAreApart,
}

impl Leak {
    pub fn all() -> impl Iterator<Item = Leak> {
        use Undone::*;
        let tests = [
            InAnyLine,
            AlsoIfHoleIsBetween,
            AlsoIfHoleTouchesBoth,
            AlsoIfBothDrop,
            IfEndsTouch,
            OnlyIfItRolled,
            OnlyIfStartsAreApart,
        ];
        let directions = [None].into_iter().chain(Tilt::ALL.map(Some));
        let drifts = directions.flat_map(move |way| tests.map(|test| Leak::TableDrifts(test, way)));
        drifts.chain([Leak::RedStaysDropped, Leak::RedStaysDrawn, Leak::DistancesAddUp])
    }
}

/// Tilts a board, with a leak or with none, and holds what has leaked.
pub struct LeakyRoller<'a> {
    leak: Option<Leak>,
    roller: Roller<'a>,
    /// By how many cells each entry of the table lies beyond the true one.
    drifts: [[isize; Cell::COUNT]; 4],
    has_red_dropped: bool,
    is_drawn: [bool; Cell::COUNT],
    /// How much further red has rolled than blue.
    reds_lead: isize,
}

impl<'a> LeakyRoller<'a> {
    pub fn new(board: &'a Board, leak: Option<Leak>) -> LeakyRoller<'a> {
        LeakyRoller {
            leak,
            roller: Roller::new(board),
            drifts: [[0; _]; _],
            has_red_dropped: false,
            is_drawn: [false; _],
            reds_lead: 0,
        }
    }

    pub fn board(&self) -> &'a Board {
        self.roller.board
    }

    /// Where the marbles are after the tilt.
    pub fn ends(&mut self, number: u16, from: Marbles, tilt: Tilt) -> Result<Marbles, Crash> {
        let board = self.roller.board;
        // Only a table that has drifted can put a marble there.
        if board.wall_cells().contains(from.0) || board.wall_cells().contains(from.1) {
            return Ok(from);
        }
        let roll = self.roller.roll(number, from, tilt);
        let Some(leak) = self.leak else { return Ok(roll.to) };
        Ok(match leak {
            Leak::TableDrifts(undone, direction) => {
                self.by_table(&roll, direction.is_none_or(|way| way == tilt).then_some(undone))?
            }
            Leak::RedStaysDropped => {
                self.has_red_dropped |= roll.drops().0;
                (if self.has_red_dropped { board.hole() } else { roll.to.0 }, roll.to.1)
            }
            Leak::RedStaysDrawn => self.among_drawn_marbles(&roll),
            Leak::DistancesAddUp => self.by_summed_distances(&roll),
        })
    }

    /// With no `undone`, the patch is undone rightly.
    fn by_table(&mut self, roll: &Roll, undone: Option<Undone>) -> Result<Marbles, Crash> {
        let (board, (red, blue)) = (self.roller.board, roll.from);
        let drifts = &mut self.drifts[rank(roll.tilt)];
        let look_up = |drifts: &[isize; Cell::COUNT]| {
            let end = |from: Cell, stop| shifted(board, stop, roll.tilt, drifts[from.index()]);
            end(red, roll.alone.0).zip(end(blue, roll.alone.1)).ok_or(Crash)
        };
        let stops = look_up(drifts)?;
        let collide = stops.0 == stops.1 && stops.0 != board.hole();
        let behind = roll.behind();
        drifts[behind.index()] -= isize::from(collide);
        let ends = look_up(drifts)?;

        let is_in_line = roll.is_in_one_line();
        let is_undone = match undone {
            None => collide,
            Some(Undone::InAnyLine) => is_in_line,
            Some(Undone::AlsoIfHoleIsBetween) => collide || roll.hole_parts_marbles(),
            Some(Undone::AlsoIfHoleTouchesBoth) => {
                collide || roll.hole_parts_marbles() && red.distance(blue) == 2
            }
            Some(Undone::AlsoIfBothDrop) => stops.0 == stops.1,
            Some(Undone::IfEndsTouch) => is_in_line && ends.0.distance(ends.1) == 1,
            Some(Undone::OnlyIfItRolled) => collide && ends != roll.from,
            Some(Undone::OnlyIfStartsAreApart) => collide && red.distance(blue) > 1,
        };
        drifts[behind.index()] += isize::from(is_undone);
        Ok(ends)
    }

    fn among_drawn_marbles(&mut self, roll: &Roll) -> Marbles {
        let slide = |mut cell: Cell, stop: Cell| {
            while cell != stop && !self.is_drawn[cell.next(roll.tilt).index()] {
                cell = cell.next(roll.tilt);
            }
            cell
        };
        let board = self.roller.board;
        let alone = (slide(roll.from.0, roll.alone.0), slide(roll.from.1, roll.alone.1));
        let (red, blue) = bfs::kept_apart(board, roll.from, alone, roll.tilt);
        self.is_drawn[red.index()] |= blue == board.hole() && red != blue;
        (red, blue)
    }

    fn by_summed_distances(&mut self, roll: &Roll) -> Marbles {
        let Roll { from, alone, .. } = *roll;
        self.reds_lead += from.0.distance(alone.0) as isize - from.1.distance(alone.1) as isize;
        let is_swapped = roll.marbles_meet() && (self.reds_lead > 0) == roll.red_is_ahead();
        if is_swapped { (roll.to.1, roll.to.0) } else { roll.to }
    }
}

/// The cell that lies so far beyond this one, unless that is off the board.
fn shifted(board: &Board, cell: Cell, tilt: Tilt, by: isize) -> Option<Cell> {
    let by = by * isize::from(tilt.step().signum());
    let (down, right) = if tilt.axis() == Axis::Vertical { (by, 0) } else { (0, by) };
    let row = cell.row().checked_add_signed(down).filter(|&row| row < board.rows())?;
    let column =
        cell.column().checked_add_signed(right).filter(|&column| column < board.columns())?;
    Some(Cell::at(row, column))
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Leak::TableDrifts(..) => {
                "it changed its table of stops when the marbles meet, and undid that by another test"
            }
            Leak::RedStaysDropped => "its flag that red has dropped stayed set after both marbles drop",
            Leak::RedStaysDrawn => "red's cell were not cleared after a tilt that drops blue",
            Leak::DistancesAddUp => "its counts of cells rolled were not reset between tilts",
        })
    }
}
