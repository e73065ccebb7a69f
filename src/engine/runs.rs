//! From which cells red could reach the hole, at best.
//!
//! A *run* is a straight stretch of open cells between two walls. A tilt takes red to an end of its
//! run, or to the cell before that end if blue is there.
//!
//! ```text
//! run      # . . . . . . #
//! stops      x x     x x
//! ```
//!
//! Imagine that blue never drops and is always where it helps, so that red may choose among those
//! stops. Red can do no better in the real game. So a position from which it cannot reach the hole
//! even then is not worth searching. All sets of cells are [inner masks](crate::puzzle::inner).

use crate::puzzle::Inner;
use crate::puzzle::inner::LAST_COLUMN;

/// A board's runs of open cells.
pub struct Runs {
    pub columns: Along<8>,
    pub rows: Along<1>,
}

/// The runs along one axis, whose neighbouring cells are `STEP` bits apart. The three masks have
/// the cells from which a run goes on for one, two and four more cells.
pub struct Along<const STEP: u32>([u64; 3]);

impl Runs {
    #[inline(always)]
    pub fn of(open: u64) -> Runs {
        Runs {
            columns: Along::new(open & open >> 8),
            rows: Along::new(open & open >> 1 & !LAST_COLUMN),
        }
    }

    /// Takes the cells from which red may win in some number of tilts, and gives those for one tilt
    /// more. Each pair has the cells for a vertical tilt next, and those for a horizontal one.
    #[inline(always)]
    pub fn one_tilt_before(&self, [by_column, by_row]: [u64; 2], hole: u64) -> [u64; 2] {
        let Runs { columns, rows } = self;
        [columns.leading_to(by_row, hole), rows.leading_to(by_column, hole)]
    }
}

impl<const STEP: u32> Along<STEP> {
    #[inline(always)]
    fn new(one: u64) -> Self {
        let two = one & one >> STEP;
        Along([one, two, two & two >> (2 * STEP)])
    }

    /// The cells from which a tilt along this axis may drop red, or stop it on one of the goals.
    #[inline(always)]
    fn leading_to(&self, goals: u64, hole: u64) -> u64 {
        self.fill(hole | self.stops(goals))
    }

    /// The whole runs that hold one of the cells.
    #[inline(always)]
    pub fn fill(&self, mut cells: u64) -> u64 {
        for (doublings, goes_on) in self.0.into_iter().enumerate() {
            let distance = STEP << doublings;
            let upward = if STEP == 1 { 0 } else { (cells & goes_on) << distance };
            cells |= upward | cells >> distance & goes_on;
        }
        // Along a row, a carry fills the run upward at once.
        let goes_on = self.0[0];
        if STEP == 1 { cells | goes_on.wrapping_add(cells & goes_on) ^ goes_on } else { cells }
    }

    /// The cells at an end of their run, and the walls.
    #[inline(always)]
    pub fn ends(&self) -> u64 {
        !(self.0[0] & self.0[0] << STEP)
    }

    /// Those of the cells that are at an end of their run, or next to one.
    #[inline(always)]
    pub fn stops(&self, cells: u64) -> u64 {
        let [_, two, _] = self.0;
        cells & !(two & two << (2 * STEP))
    }
}

/// Whether red could reach the hole in any number of tilts, at best.
pub fn red_may_drop(Inner { open, red, hole, .. }: Inner) -> bool {
    let (Runs { columns, rows }, hole) = (Runs::of(open), 1 << hole);
    let mut by_row = 0;
    loop {
        let by_column = columns.leading_to(by_row, hole);
        let wider = rows.leading_to(by_column, hole);
        let is_reached = (by_column | wider) >> red & 1 == 1;
        if is_reached || wider == by_row {
            return is_reached;
        }
        by_row = wider;
    }
}
