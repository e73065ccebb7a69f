//! Where red could go at best, as inner masks.
//!
//! Imagine that blue never drops and is always where it helps. A tilt then takes red to an end of
//! its run of open cells, or to the cell before that end. Red can do no better in the real game,
//! so a position from which it cannot reach the hole even so is not worth searching.

use crate::puzzle::Inner;
use crate::puzzle::inner::LAST_COLUMN;

/// A board's runs of open cells.
pub struct Runs {
    columns: Along<8>,
    rows: Along<1>,
}

/// The runs along one axis, whose neighbours are `STEP` bits apart: the cells from which the run
/// goes on for one, two and four more cells.
struct Along<const STEP: u32>([u64; 3]);

impl Runs {
    #[inline(always)]
    pub fn of(open: u64) -> Runs {
        Runs {
            columns: Along::new(open & open >> 8),
            rows: Along::new(open & open >> 1 & !LAST_COLUMN),
        }
    }

    /// From the cells where red may win in some number of tilts, those for one tilt more. The
    /// first set is for a vertical tilt next, and the second for a horizontal one.
    #[inline(always)]
    pub fn one_tilt_before(&self, [by_column, by_row]: [u64; 2], hole: u64) -> [u64; 2] {
        let Runs { columns, rows } = self;
        [columns.leading_to(by_row, hole), rows.leading_to(by_column, hole)]
    }
}

/// The cells on which each marble may ever be, if one stops the other wherever both may be.
#[derive(Clone, Copy)]
pub struct Haunts {
    pub red: u64,
    pub blue: u64,
}

impl Haunts {
    /// After one more tilt along each axis. Red's has the hole if it may roll over it.
    #[inline(always)]
    pub fn grown(self, open: u64, hole: u64) -> Haunts {
        // Blue never gets past the hole.
        let (runs, safe_runs) = (Runs::of(open), Runs::of(open & !hole));
        self.along(&runs.columns, &safe_runs.columns, hole).along(&runs.rows, &safe_runs.rows, hole)
    }

    #[inline(always)]
    fn along<const STEP: u32>(
        self,
        runs: &Along<STEP>,
        safe_runs: &Along<STEP>,
        hole: u64,
    ) -> Haunts {
        let (red, blue) = (runs.fill(self.red), safe_runs.fill(self.blue));
        let stops = runs.ends() | runs.stops(red & blue);
        Haunts { red: self.red | red & (stops | hole), blue: self.blue | blue & stops }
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
    fn fill(&self, mut cells: u64) -> u64 {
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
    fn ends(&self) -> u64 {
        !(self.0[0] & self.0[0] << STEP)
    }

    /// Those of the cells that are at an end of their run, or next to one.
    #[inline(always)]
    fn stops(&self, cells: u64) -> u64 {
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
