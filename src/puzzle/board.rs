use super::{Bitboard, Cell, Inner, Size};

/// A puzzle: walls, a red marble, a blue marble and a hole, on 3 to 10 rows and columns.
///
/// Every `Board` is valid. Parse one from any spelling that [`boards`](crate::boards) reads. It
/// displays on one line, or with `{:#}` in the judge's format.
///
/// ```
/// use marble_escape::Board;
///
/// let board: Board = "
///     5 5
///     ######
///     ##..B#
///     ##.#.#
///     ##RO.#
///     ######"
///     .parse()?;
///
/// assert_eq!((board.red().row(), board.red().column()), (3, 1));
/// assert_eq!(board.to_string(), "#####/#..B#/#.#.#/#RO.#/#####");
/// assert_eq!(format!("{board:#}"), "5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####");
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Cells beyond the board's size are walls too.
    walls: Bitboard,
    red: Cell,
    blue: Cell,
    hole: Cell,
    size: Size,
}

impl Board {
    /// `None` unless the open cells fit the size and the pieces stand on three of them.
    #[inline(always)]
    pub(crate) fn new(size: Size, Inner { open, red, blue, hole }: Inner) -> Option<Board> {
        if (red | blue | hole) >= 64 || open & !size.inner_mask() != 0 {
            return None;
        }
        let pieces: u64 = 1 << red | 1 << blue | 1 << hole;
        (pieces & !open == 0 && red != blue && red != hole && blue != hole).then(|| Board {
            walls: Bitboard::from_inner(open).complement(),
            red: Cell::from_inner(red),
            blue: Cell::from_inner(blue),
            hole: Cell::from_inner(hole),
            size,
        })
    }

    #[inline(always)]
    pub(crate) fn inner(&self) -> Inner {
        Inner {
            open: self.walls.complement().to_inner(),
            red: self.red.to_inner(),
            blue: self.blue.to_inner(),
            hole: self.hole.to_inner(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn walls(&self) -> Bitboard {
        self.walls
    }

    /// The number of rows, with the border.
    pub fn rows(&self) -> usize {
        self.size.rows()
    }

    /// The number of columns, with the border.
    pub fn columns(&self) -> usize {
        self.size.columns()
    }

    /// Where the red marble starts.
    pub fn red(&self) -> Cell {
        self.red
    }

    /// Where the blue marble starts.
    pub fn blue(&self) -> Cell {
        self.blue
    }

    /// Where the hole is.
    pub fn hole(&self) -> Cell {
        self.hole
    }

    /// Whether there is a wall at this row and column. All outside the board is wall.
    pub fn is_wall(&self, row: usize, column: usize) -> bool {
        row >= self.rows()
            || column >= self.columns()
            || self.walls.contains(Cell::new(row, column))
    }
}
