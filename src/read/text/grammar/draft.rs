//! Rows in, and a board or the first thing that is wrong with it out.

use bstr::ByteSlice;

use super::row::{Row, Spot};
use crate::printable::plural;
use crate::puzzle::{Board, Inner, Size};
use crate::read::text::Parsed;
use crate::read::text::cause::ParseErrorKind::*;
use crate::read::text::cause::shown;

pub const MOST_ROWS: usize = *Size::SIDES.end();
const SIDES: &str = "a board has 3 to 10 rows and 3 to 10 columns";
const PIECES: [(char, &str); 3] = [('R', "red marble"), ('B', "blue marble"), ('O', "hole")];

/// The rows and columns that a size line gives, possible or not, and where it is.
pub type Declared = (usize, usize, Spot);

/// There must be a size or a row.
pub fn board(declared: Option<&Declared>, rows: &[Row]) -> Parsed {
    let (height, width, start) = match declared {
        Some((height, width, spot)) => (*height, *width, spot),
        None => (rows.len(), rows[0].width, &rows[0].start),
    };
    let has_rows = || format!("the board has {} row{}", rows.len(), plural(rows.len() as u64));
    if width == rows.len() && width != height && rows.iter().all(|row| row.width == height) {
        return Err(start.error(RowCount.because("the size line has rows and columns swapped")));
    }
    if declared.is_some() && Size::new(height, width).is_err() {
        return Err(start.error(ImpossibleSize.because(format!("impossible size: {SIDES}"))));
    }
    if let Some(row) = rows.get(MOST_ROWS) {
        return Err(row.start.error(ImpossibleSize.because("the board has more than 10 rows")));
    }
    let (mut open, mut pieces) = (0, [0u64; 3]);
    for (index, row) in rows.iter().enumerate() {
        if index == height {
            let words = format!("the board has more rows than the {height} of its size line");
            return Err(row.start.error(RowCount.because(words)));
        }
        check_cells(row, index, width, declared.is_some())?;
        let is_inner = (1..height.max(rows.len()).clamp(3, MOST_ROWS) - 1).contains(&index);
        if let gaps @ 1.. = row.open & if is_inner { 1 | 1 << (width - 1) } else { u16::MAX } {
            let words = "the border has a gap: it must be # all round";
            return Err(row.spot(gaps).error(OpenBorder.because(words)));
        }
        let inner = |mask: u16| u64::from(mask >> 1) << (8 * (index.clamp(1, 8) - 1));
        open |= inner(row.open);
        for ((seen, mask), (letter, name)) in pieces.iter_mut().zip(row.pieces).zip(PIECES) {
            if let repeats @ 1.. = if *seen == 0 { mask & mask.wrapping_sub(1) } else { mask } {
                let words = format!("the board has a second {name} ({letter})");
                return Err(row.spot(repeats).error(SecondPiece.about(letter, words)));
            }
            *seen |= inner(mask);
        }
    }
    let cause = match (Size::new(height, width), pieces.iter().position(|&mask| mask == 0)) {
        _ if height > rows.len() => {
            RowCount.because(format!("{}, but the size line says {height}", has_rows()))
        }
        (Err(_), _) => ImpossibleSize.because(format!("{}, but it needs at least 3", has_rows())),
        (_, Some(missing)) => {
            let (letter, name) = PIECES[missing];
            MissingPiece.about(letter, format!("the board has no {name} ({letter})"))
        }
        (Ok(size), None) => {
            let [red, blue, hole] = pieces.map(|mask| mask.trailing_zeros() as u8);
            let board = Board::from_inner(size, Inner { open, red, blue, hole });
            return Ok(board.expect("each cell was checked"));
        }
    };
    Err(start.error(cause))
}

fn check_cells(row: &Row, index: usize, width: usize, has_size: bool) -> Parsed<()> {
    if row.strays != 0 {
        let spot = row.spot(row.strays);
        let rest = &spot.line[spot.offset.into()..];
        let behind_gap = rest.trim_start_with(|sign| sign.is_whitespace() || ">=-".contains(sign));
        let symbol = rest.chars().next().unwrap_or_default();
        let words = format!("{} is not a cell: the cells are # . R B O", shown(symbol));
        return Err(spot.error(match index == 0 && behind_gap.starts_with(b"###") {
            true => SeveralBoards.because("boards side by side cannot be read"),
            false => UnknownCell.about(symbol, words),
        }));
    }
    let has = || format!("row {} has {} cell{}", index + 1, row.width, plural(row.width as u64));
    let cause = match row.width == width {
        true if Size::SIDES.contains(&width) => return Ok(()),
        true => ImpossibleSize.because(format!("{}, but {SIDES}", has())),
        false if has_size => RowWidth.because(format!("{}, but the size line says {width}", has())),
        false => RowWidth.because(format!("{}, but the first row has {width}", has())),
    };
    // The mark goes under the first cell too many, or else under the last one.
    Err(row.spot(1 << width.min(MOST_ROWS)).error(cause))
}
