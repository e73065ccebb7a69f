//! Boards from their parts, checked.

use super::{Board, BoardError, Cell, Inner, Position, Size};

impl Board {
    /// A board with a border, these further walls, and its pieces. Walls may be on the border too.
    ///
    /// # Errors
    ///
    /// Unless the walls are on the board, and the pieces on three different cells of its floor.
    ///
    /// ```
    /// use marble_escape::{Board, Cell, Size};
    ///
    /// let (red, blue, hole) = (Cell::new(1, 1)?, Cell::new(1, 3)?, Cell::new(2, 3)?);
    /// let board = Board::new(Size::new(4, 5)?, [Cell::new(2, 1)?], red, blue, hole)?;
    ///
    /// assert_eq!(board, "
    ///     ######
    ///     ##R.B#
    ///     ###.O#
    ///     ######".parse()?);
    ///
    /// // Each change is checked in the same way.
    /// let changed = board.without_wall(Cell::new(2, 1)?)?.with_red(Cell::new(2, 1)?)?.with_wall(red)?;
    /// assert_eq!(changed, "
    ///     ######
    ///     ###.B#
    ///     ##R.O#
    ///     ######".parse()?);
    /// assert!(changed.with_wall(hole).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        size: Size,
        walls: impl IntoIterator<Item = Cell>,
        red: Cell,
        blue: Cell,
        hole: Cell,
    ) -> Result<Board, BoardError> {
        let mut open = size.inner_mask();
        for wall in walls {
            open &= !wall_mask(size, wall)?;
        }
        checked(size, open, [red, blue, hole])
    }

    /// The same board with red on another cell.
    ///
    /// # Errors
    ///
    /// Unless that is floor with no other piece.
    pub fn with_red(&self, cell: Cell) -> Result<Board, BoardError> {
        checked(self.size(), self.inner().open, [cell, self.blue(), self.hole()])
    }

    /// [`Board::with_red`] for blue.
    pub fn with_blue(&self, cell: Cell) -> Result<Board, BoardError> {
        checked(self.size(), self.inner().open, [self.red(), cell, self.hole()])
    }

    /// [`Board::with_red`] for the hole.
    pub fn with_hole(&self, cell: Cell) -> Result<Board, BoardError> {
        checked(self.size(), self.inner().open, [self.red(), self.blue(), cell])
    }

    /// The same board with a wall on this cell.
    ///
    /// # Errors
    ///
    /// If it holds a piece, or is outside the board.
    pub fn with_wall(&self, cell: Cell) -> Result<Board, BoardError> {
        let open = self.inner().open & !wall_mask(self.size(), cell)?;
        checked(self.size(), open, [self.red(), self.blue(), self.hole()])
    }

    /// The same board with no wall on this cell.
    ///
    /// # Errors
    ///
    /// Unless it is inside the border.
    pub fn without_wall(&self, cell: Cell) -> Result<Board, BoardError> {
        let open = self.inner().open | 1 << self.size().inner_bit(cell)?;
        checked(self.size(), open, [self.red(), self.blue(), self.hole()])
    }

    /// The same board with both marbles where the position has them, to solve on from there.
    ///
    /// # Errors
    ///
    /// If a marble has dropped, or is not on this board's floor.
    ///
    /// ```
    /// use marble_escape::{Board, Solver, Tilt};
    ///
    /// let board: Board = "
    ///     ########
    ///     ##R...B#
    ///     #####O##
    ///     ########"
    ///     .parse()?;
    /// let later = board.with_position(board.tilt(board.start(), Tilt::Right))?;
    ///
    /// assert_eq!(later.to_string(), "#######/#...RB#/####O##/#######");
    /// assert_eq!(Solver::new().fewest_tilts(&later), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_position(&self, position: Position) -> Result<Board, BoardError> {
        let (red, blue) = position.red().zip(position.blue()).ok_or(BoardError::GameOver)?;
        checked(self.size(), self.inner().open, [red, blue, self.hole()])
    }
}

fn checked(size: Size, open: u64, pieces: [Cell; 3]) -> Result<Board, BoardError> {
    let mut bits = [0; 3];
    for (index, cell) in pieces.into_iter().enumerate() {
        bits[index] = size.inner_bit(cell)?;
        if open >> bits[index] & 1 == 0 {
            return Err(BoardError::PieceOnWall(cell));
        }
        if pieces[..index].contains(&cell) {
            return Err(BoardError::SharedCell(cell));
        }
    }
    let [red, blue, hole] = bits;
    Ok(Board::from_inner(size, Inner { open, red, blue, hole }).expect("each rule was checked"))
}

/// The inner mask with only this cell. It is empty for a cell of the border, which is a wall
/// already.
fn wall_mask(size: Size, cell: Cell) -> Result<u64, BoardError> {
    match size.inner_bit(cell) {
        Err(BoardError::OnBorder(_)) => Ok(0),
        bit => Ok(1 << bit?),
    }
}
