//! Where boards without a size end, if nothing stands between them.
//!
//! ```text
//! #####
//! #ROB#
//! #####   Two wall rows meet here, between
//! #####   one board's pieces and the next's.
//! #ORB#
//! #####
//! ```

use std::cmp::Reverse;

use super::draft::MOST_ROWS;
use super::row::Row;

/// So many rows show where the first board among them ends.
pub const ENOUGH_ROWS: usize = 3 * MOST_ROWS + 2;

/// How many of the rows belong to the first, and whether another cut might have done too.
pub fn first_part(rows: &[Row]) -> (usize, bool) {
    let run = &rows[..rows.iter().take_while(|row| row.width == rows[0].width).count()];
    let pieces =
        |rows: &[Row]| rows.iter().flat_map(|it| it.pieces).map(u16::count_ones).sum::<u32>();
    let meetings = (1..run.len()).filter(|&top| run[top - 1].is_wall() && run[top].is_wall());
    let cuts = meetings.clone().filter(|&top| pieces(&run[..top]).min(pieces(&run[top..])) >= 2);
    // In source code, more signs stand between two boards than between two rows.
    let misfit = |top: usize| (pieces(&run[..top]).abs_diff(3), top > MOST_ROWS);
    let best = cuts.max_by_key(|&top| (Reverse(misfit(top)), run[top].setting.signs));
    let length = best.unwrap_or(run.len()).min(2 * MOST_ROWS);
    (length, meetings.filter(|&top| pieces(&run[..top]) <= 3).count() > 1)
}
