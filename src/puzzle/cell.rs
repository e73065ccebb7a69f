use std::fmt;

use super::{BoardError, Tilt};

/// A square of a board. Rows and columns count from 0 at the top left corner. It displays as
/// `row 1, column 3`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// How many cells the largest board has.
    pub(crate) const COUNT: usize = 100;

    /// The cell at a row and a column.
    ///
    /// # Errors
    ///
    /// If either is past 9.
    pub const fn new(row: usize, column: usize) -> Result<Cell, BoardError> {
        if row < 10 && column < 10 {
            Ok(Cell::at(row, column))
        } else {
            Err(BoardError::ImpossibleCell)
        }
    }

    pub(crate) const fn at(row: usize, column: usize) -> Cell {
        debug_assert!(row < 10 && column < 10);
        Cell((row * 10 + column) as u8)
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.index() / 10
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.index() % 10
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell that a marble here rolls to next. This one must not be on the border.
    pub(crate) const fn next(self, tilt: Tilt) -> Cell {
        Cell(self.0.wrapping_add_signed(tilt.step()))
    }

    /// The cell that a marble rolling to here came from.
    pub(crate) const fn previous(self, tilt: Tilt) -> Cell {
        Cell(self.0.wrapping_add_signed(-tilt.step()))
    }

    /// Whether this cell lies further in the tilt's direction than another in its line.
    pub(crate) const fn is_ahead_of(self, other: Cell, tilt: Tilt) -> bool {
        (self.0 > other.0) == (tilt.step() > 0)
    }

    /// How many cells apart two cells of one line are.
    pub(crate) const fn distance(self, other: Cell) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// The cell for a bit of an [inner mask](super::inner).
    #[inline(always)]
    pub(crate) const fn from_inner(bit: u8) -> Cell {
        Cell(11 + bit + bit / 8 * 2)
    }

    /// The inverse of [`Cell::from_inner`].
    pub(crate) const fn to_inner(self) -> u8 {
        ((self.row() - 1) * 8 + self.column() - 1) as u8
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({}, {})", self.row(), self.column())
    }
}
