use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::inner::FIRST_COLUMN;
use super::{BoardError, Cell, ParseValueError};

/// How many rows and columns a board has, its border included. It displays and parses as `3x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// How long a side may be.
    pub(crate) const SIDES: RangeInclusive<usize> = 3..=10;
    /// 10x10.
    pub(crate) const LARGEST: Size = Size { rows: 10, columns: 10 };

    /// A size from its sides.
    ///
    /// # Errors
    ///
    /// Unless both are 3 to 10.
    pub const fn new(rows: usize, columns: usize) -> Result<Size, BoardError> {
        match (rows, columns) {
            (3..=10, 3..=10) => Ok(Size { rows: rows as u8, columns: columns as u8 }),
            _ => Err(BoardError::ImpossibleSize),
        }
    }

    /// Every size that has room for the pieces.
    pub(crate) fn playable() -> impl Iterator<Item = Size> {
        Size::SIDES
            .flat_map(|rows| Size::SIDES.filter_map(move |columns| Size::new(rows, columns).ok()))
            .filter(|size| size.is_playable())
    }

    /// Whether two marbles and a hole fit inside the border.
    pub(crate) const fn is_playable(self) -> bool {
        self.inner_cells() >= 3
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells, with the border.
    pub(crate) const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The number of cells inside the border.
    pub(crate) const fn inner_cells(self) -> usize {
        (self.rows() - 2) * (self.columns() - 2)
    }

    /// The cells inside the border, as an inner mask.
    #[inline(always)]
    pub(crate) const fn inner_mask(self) -> u64 {
        static MASKS: [[u64; 16]; 16] = {
            let (mut table, mut entry) = ([[0; 16]; 16], 0);
            while entry < 8 * 8 {
                let (rows, columns) = (3 + entry / 8, 3 + entry % 8);
                table[rows][columns] =
                    (FIRST_COLUMN >> (8 * (10 - rows))) * (0xFF >> (10 - columns));
                entry += 1;
            }
            table
        };
        MASKS[self.rows() % 16][self.columns() % 16]
    }

    /// The cell's bit in an inner mask, if it is inside the border.
    pub(crate) fn inner_bit(self, cell: Cell) -> Result<u8, BoardError> {
        let (row, column) = (cell.row(), cell.column());
        if row >= self.rows() || column >= self.columns() {
            Err(BoardError::OutsideBoard(cell))
        } else if [0, self.rows() - 1].contains(&row) || [0, self.columns() - 1].contains(&column) {
            Err(BoardError::OnBorder(cell))
        } else {
            Ok(cell.to_inner())
        }
    }

    /// The inner mask for a number that has a bit for each inner cell, row after row.
    #[inline]
    pub(crate) fn spread(self, cells: u64) -> u64 {
        let width = self.columns() - 2;
        if width == 8 {
            return cells & self.inner_mask();
        }
        let rows = (0..8).map(|row| (cells >> (row * width) & 0xFF) << (8 * row));
        rows.fold(0, |mask, row| mask | row) & self.inner_mask()
    }

    /// Rows and columns swapped.
    pub(crate) const fn transposed(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows, self.columns))
    }
}

impl FromStr for Size {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Size, ParseValueError> {
        let side = |text: &str| text.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(rows, columns)| Size::new(side(rows)?, side(columns)?).ok());
        size.ok_or(ParseValueError("ROWSxCOLUMNS, each from 3 to 10, such as 7x10"))
    }
}
