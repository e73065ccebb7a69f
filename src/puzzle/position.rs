use super::{Board, Cell, Tilt};

/// Where the two marbles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    red: Option<Cell>,
    blue: Option<Cell>,
}

impl Position {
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

    pub(crate) fn is_over(self) -> bool {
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

    pub(crate) fn start(&self) -> Position {
        Position { red: Some(self.red()), blue: Some(self.blue()) }
    }

    /// The rules at their plainest: the marbles take turns to roll one cell, until neither can.
    pub(crate) fn tilt(&self, mut position: Position, tilt: Tilt) -> Position {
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
        if self.walls().contains(next) || Some(next) == other {
            return marble;
        }
        (next != self.hole()).then_some(next)
    }

    /// Where a marble would stop if it were alone: at a wall, or in the hole.
    pub(crate) fn slide(&self, mut marble: Cell, tilt: Tilt) -> Cell {
        while marble != self.hole() && !self.walls().contains(marble.next(tilt)) {
            marble = marble.next(tilt);
        }
        marble
    }
}
