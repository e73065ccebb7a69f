use super::{Bitboard, Cell, Inner, Size};

/// A puzzle: walls, a red marble, a blue marble and a hole, on 3 to 10 rows and columns.
///
/// Every `Board` is valid. Parse one from any spelling that [`boards`](crate::boards) reads. It
/// displays on one line, or with `{:#}` in the Baekjoon format.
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
/// assert_eq!((board.rows(), board.columns()), (5, 5));
/// assert_eq!((board.red().row(), board.red().column()), (3, 1));
/// assert!(board.is_wall(2, 2) && !board.is_wall(1, 1) && board.is_wall(99, 99));
/// assert_eq!(board.to_string(), "#####/#..B#/#.#.#/#RO.#/#####");
/// assert_eq!(format!("{board:#}"), "5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####");
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Cells beyond the board's size are walls too.
    walls: Bitboard,
    /// This and the pieces are an [`Inner`], which is what the vector code works on.
    open: u64,
    red: u8,
    blue: u8,
    hole: u8,
    size: Size,
}

impl Board {
    /// Open cells beyond the size are ignored. `None` unless the pieces stand on three of the others.
    #[inline(always)]
    pub(crate) fn from_inner(size: Size, Inner { open, red, blue, hole }: Inner) -> Option<Board> {
        let open = open & size.inner_mask();
        let pieces: u64 = 1 << (red % 64) | 1 << (blue % 64) | 1 << (hole % 64);
        let is_valid = ((red | blue | hole) < 64) & ((pieces & open).count_ones() == 3);
        is_valid.then_some(Board::of_valid(
            size,
            Inner { open, red, blue, hole },
            Bitboard::from_inner(open),
        ))
    }

    /// For a caller that has made sure of what [`Board::from_inner`] checks, and has the open cells
    /// as a bitboard too.
    #[inline(always)]
    pub(crate) fn of_valid(size: Size, inner: Inner, open_cells: Bitboard) -> Board {
        let Inner { open, red, blue, hole } = inner;
        Board { walls: open_cells.complement(), open, red, blue, hole, size }
    }

    #[inline(always)]
    pub(crate) fn inner(&self) -> Inner {
        let Board { open, red, blue, hole, .. } = *self;
        Inner { open, red, blue, hole }
    }

    /// The rows and columns, with the border.
    pub fn size(&self) -> Size {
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
        Cell::from_inner(self.red)
    }

    /// Where the blue marble starts.
    pub fn blue(&self) -> Cell {
        Cell::from_inner(self.blue)
    }

    /// Where the hole is.
    pub fn hole(&self) -> Cell {
        Cell::from_inner(self.hole)
    }

    /// Whether there is a wall at this row and column. All outside the board is wall.
    pub fn is_wall(&self, row: usize, column: usize) -> bool {
        row >= self.rows() || column >= self.columns() || self.walls.contains(Cell::at(row, column))
    }
}
