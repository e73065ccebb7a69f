//! Changes to a board that is being drawn. It stays valid, so one that would break it gives nothing.

use marble_escape::{Board, Cell, Size};
use wasm_bindgen::prelude::*;

/// `what` is `wall`, `floor`, `red`, `blue` or `hole`. A piece takes a wall's place.
#[wasm_bindgen]
pub fn put(board: &str, what: &str, row: usize, column: usize) -> Option<String> {
    let (board, cell) = (board.parse::<Board>().ok()?, Cell::new(row, column).ok()?);
    let cleared = board.without_wall(cell).ok()?;
    let changed = match what {
        "wall" => board.with_wall(cell),
        "red" => cleared.with_red(cell),
        "blue" => cleared.with_blue(cell),
        "hole" => cleared.with_hole(cell),
        _ => Ok(cleared),
    };
    changed.ok().map(|board| board.to_string())
}

/// Cuts the board off, or adds floor, at the bottom and the right. A piece that is cut off moves
/// to the nearest free cell.
#[wasm_bindgen]
pub fn resize(board: &str, rows: usize, columns: usize) -> Option<String> {
    let (board, size) = (board.parse::<Board>().ok()?, Size::new(rows, columns).ok()?);
    let mut free: Vec<Cell> = (1..rows - 1)
        .flat_map(|row| (1..columns - 1).flat_map(move |column| Cell::new(row, column)))
        .collect();
    let mut pieces = [board.red(), board.blue(), board.hole()];
    let is_cut_off = pieces.map(|piece| !free.contains(&piece));
    free.retain(|cell| !pieces.contains(cell));
    for (piece, _) in pieces.iter_mut().zip(is_cut_off).filter(|&(_, is_cut_off)| is_cut_off) {
        let distance =
            |cell: &Cell| cell.row().abs_diff(piece.row()) + cell.column().abs_diff(piece.column());
        let nearest = (0..free.len()).min_by_key(|&index| distance(&free[index]))?;
        *piece = free.remove(nearest);
    }
    let was_inner_wall = |cell: &Cell| {
        cell.row() < board.rows() - 1
            && cell.column() < board.columns() - 1
            && board.is_wall(cell.row(), cell.column())
    };
    let [red, blue, hole] = pieces;
    Board::new(size, free.into_iter().filter(was_inner_wall), red, blue, hole)
        .ok()
        .map(|board| board.to_string())
}
