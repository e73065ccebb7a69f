use std::ops::RangeInclusive;

use crate::puzzle::Size;

/// The numbers of inner walls that make up a share in `percent` of a size's inner cells, or else
/// the nearest number. `None` if that leaves no room for the pieces.
pub fn wall_counts(size: Size, percent: &RangeInclusive<usize>) -> Option<RangeInclusive<usize>> {
    let cells = size.inner_cells();
    let room = cells.checked_sub(3)?;
    let (mut fewest, mut most) =
        ((percent.start() * cells).div_ceil(100), percent.end() * cells / 100);
    if fewest > most {
        fewest = ((percent.start() + percent.end()) * cells + 100) / 200;
        most = fewest;
    }
    (fewest <= room).then(|| fewest..=most.min(room))
}
