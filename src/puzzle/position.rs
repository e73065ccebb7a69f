use super::{Board, BoardError, Cell, Tilt};

/// Where the two marbles are.
///
/// ```
/// use marble_escape::{Board, Position, Tilt};
///
/// let board: Board = "
///     ########
///     ##R.O.B#
///     ########"
///     .parse()?;
/// let swapped = Position::new(board.blue(), board.red())?;
///
/// assert!(board.tilt(board.start(), Tilt::Left).is_lost());
/// assert!(!board.tilt(board.start(), Tilt::Up).is_over());
///
/// let end = board.tilt(swapped, Tilt::Left);
/// assert!(end.is_won());
/// assert_eq!((end.red(), end.blue()), (None, Some(board.red())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    red: Option<Cell>,
    blue: Option<Cell>,
}

impl Position {
    /// Both marbles on the board. [`Board::with_position`] checks them against a board's walls.
    ///
    /// # Errors
    ///
    /// If they share a cell, or one is where every board has its border.
    pub fn new(red: Cell, blue: Cell) -> Result<Position, BoardError> {
        Position::checked(Some(red), Some(blue))
    }

    pub(crate) fn checked(red: Option<Cell>, blue: Option<Cell>) -> Result<Position, BoardError> {
        let is_on_rim =
            |cell: &Cell| cell.row().is_multiple_of(9) || cell.column().is_multiple_of(9);
        match (red.into_iter().chain(blue).find(is_on_rim), red) {
            (Some(cell), _) => Err(BoardError::OnBorder(cell)),
            (_, Some(cell)) if red == blue => Err(BoardError::SharedCell(cell)),
            _ => Ok(Position { red, blue }),
        }
    }

    /// The red marble's cell, or `None` once it has dropped through the hole.
    pub fn red(self) -> Option<Cell> {
        self.red
    }

    /// The blue marble's cell, or `None` once it has dropped through the hole.
    pub fn blue(self) -> Option<Cell> {
        self.blue
    }

    /// Red has dropped and blue has not.
    pub fn is_won(self) -> bool {
        self.red.is_none() && self.blue.is_some()
    }

    /// Blue has dropped.
    pub fn is_lost(self) -> bool {
        self.blue.is_none()
    }

    /// A marble has dropped, so the game is won or lost.
    pub fn is_over(self) -> bool {
        self.is_won() || self.is_lost()
    }
}

impl Board {
    /// Plays tilts from the start, and yields the position after each. The game ends, and the
    /// iterator with it, when a marble drops.
    ///
    /// ```
    /// use marble_escape::{Board, Tilt};
    ///
    /// let board: Board = "
    ///     #######
    ///     ##O.RB#
    ///     #######"
    ///     .parse()?;
    ///
    /// // Blue follows red into the hole.
    /// assert!(board.play([Tilt::Left]).all(|position| position.is_lost()));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn play<T: IntoIterator<Item = Tilt>>(
        &self,
        tilts: T,
    ) -> impl Iterator<Item = Position> + use<T> {
        let board = *self;
        tilts.into_iter().scan(board.start(), move |position, tilt| {
            (!position.is_over()).then(|| {
                *position = board.tilt(*position, tilt);
                *position
            })
        })
    }

    /// The position before any tilt.
    pub fn start(&self) -> Position {
        Position { red: Some(self.red()), blue: Some(self.blue()) }
    }

    /// The position after one tilt. One in which the game is over stays as it is. This allocates
    /// nothing.
    #[must_use]
    pub fn tilt(&self, mut position: Position, tilt: Tilt) -> Position {
        if position.is_over() {
            return position;
        }
        // The rules at their plainest: the marbles take turns to roll one cell, until neither can.
        loop {
            let red = self.roll_one_cell(position.red, position.blue, tilt);
            let blue = self.roll_one_cell(position.blue, red, tilt);
            if position == (Position { red, blue }) {
                return position;
            }
            position = Position { red, blue };
        }
    }

    fn roll_one_cell(&self, marble: Option<Cell>, other: Option<Cell>, tilt: Tilt) -> Option<Cell> {
        let next = marble?.next(tilt);
        if self.wall_cells().contains(next) || Some(next) == other {
            return marble;
        }
        (next != self.hole()).then_some(next)
    }

    /// Where a marble would stop if it were alone: at a wall, or in the hole.
    pub(crate) fn slide(&self, mut marble: Cell, tilt: Tilt) -> Cell {
        while marble != self.hole() && !self.wall_cells().contains(marble.next(tilt)) {
            marble = marble.next(tilt);
        }
        marble
    }
}
