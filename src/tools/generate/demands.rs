//! What a puzzle must have besides its length, so that it is not trivial.

use crate::puzzle::{Board, Cell, Tilt, inner};

#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// Exactly one shortest solution.
    pub unique: bool,
    /// Red alone would need another number of tilts, or could not win.
    pub needs_blue: bool,
}

impl Demands {
    pub fn are_made(self) -> bool {
        self.unique || self.needs_blue
    }

    /// `fewest_tilts` is the board's answer. A board that cannot be won meets no demand.
    #[inline]
    pub fn are_met_by(self, board: &Board, fewest_tilts: Option<u16>) -> bool {
        !self.are_made()
            || fewest_tilts.is_some()
                && (!self.needs_blue || fewest_tilts_of_red_alone(board) != fewest_tilts)
                && (!self.unique || board.analyse().solutions() == 1)
    }
}

/// Searches breadth first, and keeps each level's cells in an inner mask.
fn fewest_tilts_of_red_alone(board: &Board) -> Option<u16> {
    let (mut level, mut seen, mut tilts) = (1u64 << board.inner().red, 0, 0);
    while level >> board.inner().hole & 1 == 0 {
        seen |= level;
        let stops = inner::bits(level)
            .flat_map(|bit| Tilt::ALL.map(|tilt| board.slide(Cell::from_inner(bit), tilt)));
        level = stops.fold(0, |cells, stop| cells | 1 << stop.to_inner()) & !seen;
        if level == 0 {
            return None;
        }
        tilts += 1;
    }
    Some(tilts)
}
