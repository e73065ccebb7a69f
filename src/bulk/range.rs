//! Only some of an input's boards, by their numbers from 0. `u64::MAX` stands for no end.

use std::ops::Range;

use crate::read::table::Fields;
use crate::read::text::Found;

pub const ALL: Range<u64> = 0..u64::MAX;

/// What is left of a range once so many boards have passed.
pub fn after(boards: u64, range: &Range<u64>) -> Range<u64> {
    let end = if range.end == ALL.end { ALL.end } else { range.end.saturating_sub(boards) };
    range.start.saturating_sub(boards)..end
}

/// Keeps only the wanted boards, valid or damaged. A fault before them still deserves its message,
/// since it may have changed their numbers. One behind them does not.
pub fn keep(found: &mut Found, wanted: &Range<u64>) {
    let places = found.places();
    let [start, end] = [wanted.start, wanted.end].map(|end| end.min(places as u64) as usize);
    if start == 0 && wanted.end > places as u64 {
        return;
    }
    let (all, mut kept) = (std::mem::take(&mut found.fields), Fields::default());
    let each = all.iter().count() / places.max(1);
    all.iter().take(end * each).skip(start * each).for_each(|field| kept.push(field));
    found.fields = kept;

    let valid_among = |count| found.in_order().take(count).flatten().count();
    let (valid, mut damaged) = (valid_among(start)..valid_among(end), 0);
    found.faults.retain_mut(|fault| {
        let place = fault.boards_before + damaged;
        damaged += usize::from(fault.is_board);
        fault.is_board &= place >= start;
        fault.boards_before = fault.boards_before.saturating_sub(valid.start);
        (place as u64) < wanted.end
    });
    found.boards.truncate(valid.end);
    found.boards.drain(..valid.start);
}
