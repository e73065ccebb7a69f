use std::{error, fmt};

use super::{Cell, Size};

/// The rule of the puzzle that some parts of a board break.
///
/// ```
/// use marble_escape::{Board, BoardError};
///
/// let board: Board = "
///     ######
///     ##ROB#
///     ######"
///     .parse()?;
///
/// assert_eq!(board.with_red(board.hole()), Err(BoardError::SharedCell(board.hole())));
/// assert_eq!(board.with_wall(board.blue()), Err(BoardError::PieceOnWall(board.blue())));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardError {
    /// A board has 3 to 10 rows and 3 to 10 columns.
    ImpossibleSize,
    /// No board has a row or a column past 9.
    ImpossibleCell,
    /// The cell is beyond this board's size.
    OutsideBoard(Cell),
    /// The cell is part of the border, which is wall all round.
    OnBorder(Cell),
    /// A marble or the hole would be on this wall.
    PieceOnWall(Cell),
    /// Two of red, blue and the hole would be on this cell.
    SharedCell(Cell),
    /// A marble has dropped in this position, so no game starts from it.
    GameOver,
    /// In an array of cells, this one holds no number from 0 to 4.
    UnknownCell(Cell),
    /// In an array of cells, this one holds a marble or a hole that an earlier one has too.
    SecondPiece(Cell),
    /// An array of cells has no hole.
    NoHole,
    /// An array does not have as many cells as this size.
    CellCount(Size),
    /// The board does not fit into this size.
    LargerThan(Size),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BoardError::ImpossibleSize => {
                f.write_str("a board has 3 to 10 rows and 3 to 10 columns")
            }
            BoardError::ImpossibleCell => f.write_str("rows and columns count from 0 to 9"),
            BoardError::OutsideBoard(cell) => write!(f, "{cell} is outside the board"),
            BoardError::OnBorder(cell) => write!(f, "{cell} is on the border, which must be wall"),
            BoardError::PieceOnWall(cell) => write!(f, "{cell} cannot hold a wall and a piece"),
            BoardError::SharedCell(cell) => write!(f, "{cell} cannot hold two pieces"),
            BoardError::GameOver => f.write_str("the game is over: a marble has dropped"),
            BoardError::UnknownCell(cell) => {
                write!(f, "{cell} is none of 0 (floor), 1 (wall), 2 (red), 3 (blue) and 4 (hole)")
            }
            BoardError::SecondPiece(cell) => {
                write!(f, "{cell} repeats a piece: a board has one red, one blue and one hole")
            }
            BoardError::NoHole => f.write_str("there is no hole"),
            BoardError::CellCount(size) => write!(f, "a {size} board has {} cells", size.cells()),
            BoardError::LargerThan(size) => write!(f, "the board is larger than {size}"),
        }
    }
}

impl error::Error for BoardError {}

/// Some text is no [`Tilt`](crate::Tilt), [`Size`], [`Limit`](crate::Limit),
/// [`Engine`](crate::Engine) or the like. The message says what would be one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseValueError(pub(crate) &'static str);

impl fmt::Display for ParseValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "give {}", self.0)
    }
}

impl error::Error for ParseValueError {}
