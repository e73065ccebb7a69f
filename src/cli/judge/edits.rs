//! The boards that lie one small edit away from another.

use crate::cli::problem::Problem;
use crate::puzzle::{Board, Inner, Size, Symmetry, inner};

/// The boards with fewer walls, a piece moved, or a row or a column gone.
pub fn one_edit_away(board: &Board) -> Vec<Board> {
    let (size, inside) = (board.size(), board.inner());
    let Inner { open, red, blue, hole } = inside;
    let walls = size.inner_mask() & !open;
    let fewer_walls = inner::bits(walls).map(|wall| 1 << wall).chain([walls]);
    let fewer_walls = fewer_walls.map(|walls| Inner { open: open | walls, ..inside });
    let moved = inner::bits(open)
        .flat_map(|cell| [(cell, blue, hole), (red, cell, hole), (red, blue, cell)])
        .map(|(red, blue, hole)| Inner { open, red, blue, hole });

    let mut boards: Vec<Board> =
        fewer_walls.chain(moved).filter_map(|inner| Board::from_inner(size, inner)).collect();
    boards.extend(without_a_row(board));
    let transpose = |board: &Board| board.transformed(Symmetry::Transpose);
    boards.extend(without_a_row(&transpose(board)).map(|board| transpose(&board)));
    boards
}

/// The boards that are one edit away and simpler, the simplest first.
pub fn simpler_boards(board: &Board) -> Vec<Board> {
    let (mut boards, now) = (one_edit_away(board), complexity(board));
    boards.retain(|board| complexity(board) < now);
    boards.sort_by_cached_key(complexity);
    boards.dedup();
    boards
}

/// A piece in the row that goes moves to the row above or below.
fn without_a_row(board: &Board) -> impl Iterator<Item = Board> + use<> {
    let (Inner { open, red, blue, hole }, size) =
        (board.inner(), Size::new(board.rows() - 1, board.columns()).ok());
    let rows = (0..board.rows() as u8 - 2).flat_map(|row| [(row, row), (row, row + 1)]);
    rows.filter_map(move |(row, first_to_move_up)| {
        let above = (1 << (8 * row)) - 1;
        let [red, blue, hole] = [red, blue, hole]
            .map(|bit| if bit / 8 >= first_to_move_up { bit.checked_sub(8) } else { Some(bit) });
        let (red, blue, hole) = (red?, blue?, hole?);
        let open = open & above | open >> 8 & !above | 1 << red | 1 << blue | 1 << hole;
        Board::from_inner(size?, Inner { open, red, blue, hole })
    })
}

/// Every step lowers this, so shrinking ends.
fn complexity(board: &Board) -> impl Ord + use<> {
    let walls = board.size().inner_mask() & !board.inner().open;
    (board.size().cells(), walls.count_ones(), answer(board))
}

/// The board's answer, with no limit.
pub fn answer(board: &Board) -> Option<usize> {
    Problem::Unlimited.solve(board).map(|solution| solution.tilts().len())
}
