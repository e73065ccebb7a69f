//! A quick test that settles most boards that cannot be won, before any search.
//!
//! A marble's *haunts* are the cells on which it may ever rest. They start as its own cell, and grow
//! by the ends of every run that they touch. Where both marbles may be, either may stop the other one
//! cell early. If the haunts stop growing before red's has the hole, no sequence of tilts wins.

use crate::engine::lanes::FLIGHT;
use crate::engine::runs::{Along, Runs};
use crate::puzzle::{Board, Inner};

/// The haunts of both marbles, as inner masks.
#[derive(Clone, Copy)]
struct Haunts {
    red: u64,
    blue: u64,
}

impl Haunts {
    /// The haunts after one more tilt along each axis. Red's gets the hole if red may roll over it.
    #[inline(always)]
    fn grown(self, open: u64, hole: u64) -> Haunts {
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

/// Says for each board of a flight whether red may reach the hole at all.
#[inline(always)]
pub fn is_worth_searching<'a>(boards: impl ExactSizeIterator<Item = &'a Board>) -> [bool; FLIGHT] {
    /// So many boards grow in step, which keeps two vectors busy. With more, a board that is slow
    /// to settle would hold up many.
    const TOGETHER: usize = 8;

    let count = boards.len();
    let [mut opens, mut holes, mut reds, mut blues] = [[0; FLIGHT]; 4];
    for (index, board) in boards.take(FLIGHT).enumerate() {
        let Inner { open, red, blue, hole } = board.inner();
        (opens[index], holes[index]) = (open, 1 << (hole % 64));
        (reds[index], blues[index]) = (1 << (red % 64), 1 << (blue % 64));
    }
    for few in 0..count.min(FLIGHT).div_ceil(TOGETHER) {
        loop {
            let mut growth = 0;
            for board in TOGETHER * few..TOGETHER * (few + 1) {
                let old = Haunts { red: reds[board], blue: blues[board] };
                let new = old.grown(opens[board], holes[board]);
                (reds[board], blues[board]) = (new.red, new.blue);
                let is_open = u64::from(new.red & holes[board] == 0).wrapping_neg();
                growth |= is_open & (old.red ^ new.red | old.blue ^ new.blue);
            }
            if growth == 0 {
                break;
            }
        }
    }
    std::array::from_fn(|board| reds[board] & holes[board] != 0)
}
