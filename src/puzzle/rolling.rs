//! One tilt with no loop and no branch on the board, for many boards at once. [`Board::tilt`] is
//! its plain twin.
//!
//! Each marble slides alone to the end of its run of open cells, and drops if the hole is on the
//! way. If both end on one cell, the one that started behind steps back.
//!
//! ```text
//! before       # . R . B . #
//! alone        # . . . . * #     tilted right, both would stop at *
//! together     # . . . R B #
//! ```
//!
//! [`Board::tilt`]: super::Board::tilt

use std::hint::select_unpredictable as select;

use super::inner::{run_around, transpose};
use super::{Axis, Inner, Tilt};

impl Inner {
    /// The bits of red and blue after a tilt. A marble that has dropped has none.
    #[inline(always)]
    pub fn marbles_after(self, tilt: Tilt) -> [Option<u8>; 2] {
        let (is_vertical, is_forward) = (tilt.axis() == Axis::Vertical, tilt.step() > 0);
        // A column is a row of the transposed board.
        let turn = |bit: u8| select(is_vertical, bit % 8 * 8 + bit / 8, bit);
        let open = select(is_vertical, transpose(self.open), self.open);
        let (red, blue, hole) = (turn(self.red), turn(self.blue), turn(self.hole));

        let slide = |bit: u8| {
            let row_start = bit / 8 * 8;
            let (first, last) = run_around((open >> row_start) as u8, bit % 8);
            let end = row_start + select(is_forward, last, first);
            (end, (bit.min(end) <= hole) & (hole <= bit.max(end)))
        };
        let ((red_end, red_drops), (blue_end, blue_drops)) = (slide(red), slide(blue));
        let collide = (red_end == blue_end) & !red_drops & !blue_drops;
        let red_is_behind = (red < blue) == is_forward;
        let stop = |end: u8, is_behind: bool| {
            let back = u8::from(collide & is_behind);
            turn(select(is_forward, end.wrapping_sub(back), end + back))
        };
        [
            (!red_drops).then_some(stop(red_end, red_is_behind)),
            (!blue_drops).then_some(stop(blue_end, !red_is_behind)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::puzzle::{Cell, Tilt};
    use crate::testing::{any_board, seeded};

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn marbles_stop_where_the_plain_rules_stop_them(board in any_board()) {
            for tilt in Tilt::ALL {
                let after = board.tilt(board.start(), tilt);
                let cells = board.inner().marbles_after(tilt).map(|bit| bit.map(Cell::from_inner));
                prop_assert_eq!(cells, [after.red(), after.blue()]);
            }
        }
    }
}
