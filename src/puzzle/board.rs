use super::{Bitboard, Cell, Inner, Size};
use crate::simd::{Portable, Scan};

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
    /// The cells that are not walls, as an inner mask, which the vector code loads as it is. The
    /// pieces are the numbers of their bits in it.
    open: u64,
    red: u8,
    blue: u8,
    hole: u8,
    size: Size,
}

impl Board {
    /// The board with this inside, less any open cells beyond its size. It is `None` unless the
    /// pieces stand on three different open cells.
    #[inline(always)]
    pub(crate) fn from_inner(size: Size, inner: Inner) -> Option<Board> {
        let inner = Inner { open: inner.open & size.inner_mask(), ..inner };
        inner.has_its_pieces().then_some(Board::of_valid(size, inner, Portable))
    }

    /// [`Board::from_inner`] without its checks, for a reader that makes them itself.
    #[inline(always)]
    pub(crate) fn of_valid(size: Size, inner: Inner, scan: impl Scan) -> Board {
        let Inner { open, red, blue, hole } = inner;
        Board { walls: Bitboard::all_but(open, scan), open, red, blue, hole, size }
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

    /// The walls as bits, of which a cell's is `row * 10 + column`. The border counts, and so do those
    /// of the 100 cells that are beyond the board's size.
    ///
    /// ```
    /// let board: marble_escape::Board = "#####/#ROB#/#####".parse()?;
    ///
    /// assert_eq!(board.walls() >> 10 & 0b11111, 0b10001);
    /// assert_eq!(board.walls().count_ones(), 97);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn walls(&self) -> u128 {
        self.walls.bits()
    }

    #[inline(always)]
    pub(crate) fn wall_cells(&self) -> Bitboard {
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
