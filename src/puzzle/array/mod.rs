//! Boards as arrays of numbers: a byte for each cell, row after row.
//!
//! ```text
//! #####      1 1 1 1 1
//! #ROB#      1 2 4 3 1
//! #####      1 1 1 1 1
//! ```
//!
//! Unlike text, cells can also show a game that is over: a marble that has dropped is left out.

mod contents;
#[cfg(test)]
mod tests;

use self::contents::Contents;
use super::inner::{FIRST_COLUMN, row_as_bytes};
use super::{Board, BoardError, Cell, Position, Size, Tilt};

const FLOOR: u8 = 0;
const WALL: u8 = 1;
const RED: u8 = 2;
const BLUE: u8 = 3;
const HOLE: u8 = 4;

impl Board {
    /// The board with these cells, row after row: 0 is floor, 1 wall, 2 red, 3 blue and 4 the hole.
    ///
    /// # Errors
    ///
    /// If the cells break a rule of the puzzle, or are not as many as the size has.
    ///
    /// ```
    /// use marble_escape::{Board, Size};
    ///
    /// let board = Board::from_cells(Size::new(3, 5)?, &[
    ///     1, 1, 1, 1, 1,
    ///     1, 2, 4, 3, 1,
    ///     1, 1, 1, 1, 1,
    /// ])?;
    /// assert_eq!(board.to_string(), "#####/#ROB#/#####");
    ///
    /// let mut wider = Vec::new();
    /// board.append_cells(Size::new(3, 6)?, &mut wider)?;
    /// assert_eq!(wider[6..12], [1, 2, 4, 3, 1, 1]);
    /// # Ok::<(), marble_escape::BoardError>(())
    /// ```
    #[inline]
    pub fn from_cells(size: Size, cells: &[u8]) -> Result<Board, BoardError> {
        Contents::read(size, cells)?.board().ok_or(BoardError::GameOver)
    }

    /// Appends the cells that [`Board::from_cells`] reads. Walls below and to the right fill the
    /// board up to `size`.
    ///
    /// # Errors
    ///
    /// If the board has more rows or more columns than that.
    pub fn append_cells(&self, size: Size, cells: &mut Vec<u8>) -> Result<(), BoardError> {
        if self.rows() > size.rows() || self.columns() > size.columns() {
            return Err(BoardError::LargerThan(size));
        }
        let mut grid = [WALL; Cell::COUNT];
        // A row is written as eight bytes. Those past its end are walls, until the next row comes.
        for (row, open) in (1..).zip(self.inner().open.to_le_bytes()) {
            let walls = row_as_bytes(!open) & (FIRST_COLUMN * u64::from(WALL));
            grid[row * size.columns() + 1..][..8].copy_from_slice(&walls.to_le_bytes());
        }
        for (cell, piece) in [(self.red(), RED), (self.blue(), BLUE), (self.hole(), HOLE)] {
            grid[offset(size, cell)] = piece;
        }
        cells.extend_from_slice(&grid[..size.cells()]);
        Ok(())
    }
}

/// Plays one tilt on the cells that [`Board::from_cells`] reads, and returns the new position.
///
/// A marble that drops is taken off. Cells that lack a marble are a game that is over, and stay as
/// they are.
///
/// # Errors
///
/// If the cells break any other rule of the puzzle, or are not as many as the size has.
///
/// ```
/// use marble_escape::{Size, Tilt, tilt_cells};
///
/// let mut cells = [
///     1, 1, 1, 1, 1,
///     1, 2, 4, 3, 1,
///     1, 1, 1, 1, 1,
/// ];
/// assert!(tilt_cells(Size::new(3, 5)?, &mut cells, Tilt::Right)?.is_won());
/// assert_eq!(cells[5..10], [1, 0, 4, 3, 1]);
/// # Ok::<(), marble_escape::BoardError>(())
/// ```
pub fn tilt_cells(size: Size, cells: &mut [u8], tilt: Tilt) -> Result<Position, BoardError> {
    let contents = Contents::read(size, cells)?;
    let Some(board) = contents.board() else { return contents.position() };
    let [red, blue] = board.inner().marbles_after(tilt).map(|bit| bit.map(Cell::from_inner));
    cells[offset(size, board.red())] = FLOOR;
    cells[offset(size, board.blue())] = FLOOR;
    for (cell, marble) in [(red, RED), (blue, BLUE)] {
        if let Some(cell) = cell {
            cells[offset(size, cell)] = marble;
        }
    }
    Position::checked(red, blue)
}

fn offset(size: Size, cell: Cell) -> usize {
    cell.row() * size.columns() + cell.column()
}
