//! Reading cells: all at once if they are sound, and else one by one, to name the fault.

use super::{BLUE, FLOOR, HOLE, RED, WALL};
use crate::puzzle::{Board, BoardError, Cell, Inner, Maze, Position, Size};
use crate::simd::{InstructionSet, Kernel, Scan, enabled};

/// A maze, and the bits of the marbles that are still on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    maze: Maze,
    red: Option<u8>,
    blue: Option<u8>,
}

impl Contents {
    #[inline]
    pub fn read(size: Size, cells: &[u8]) -> Result<Contents, BoardError> {
        if cells.len() != size.cells() {
            return Err(BoardError::CellCount(size));
        }
        Contents::at_once(size, cells, InstructionSet::chosen())
            .map_or_else(|| Contents::one_by_one(size, cells), Ok)
    }

    /// The board, or `None` if a marble has dropped.
    #[inline]
    pub fn board(self) -> Option<Board> {
        let Maze { size, open, hole } = self.maze;
        Board::from_inner(size, Inner { open, red: self.red?, blue: self.blue?, hole })
    }

    pub fn position(self) -> Result<Position, BoardError> {
        Position::checked(self.red.map(Cell::from_inner), self.blue.map(Cell::from_inner))
    }

    pub fn one_by_one(size: Size, cells: &[u8]) -> Result<Contents, BoardError> {
        let (mut open, mut red, mut blue, mut hole) = (0, None, None, None);
        for (offset, &content) in cells.iter().enumerate() {
            let cell = Cell::at(offset / size.columns(), offset % size.columns());
            let piece = match content {
                WALL => continue,
                FLOOR => &mut None,
                RED => &mut red,
                BLUE => &mut blue,
                HOLE => &mut hole,
                _ => return Err(BoardError::UnknownCell(cell)),
            };
            let bit = size.inner_bit(cell)?;
            if piece.replace(bit).is_some() {
                return Err(BoardError::SecondPiece(cell));
            }
            open |= 1 << bit;
        }
        Ok(Contents { maze: Maze { size, open, hole: hole.ok_or(BoardError::NoHole)? }, red, blue })
    }

    /// The fast path. It gives `None` if the cells are not sound, or if the board is so narrow that
    /// eight bytes from a row's start would run past their end.
    #[inline]
    pub fn at_once(size: Size, cells: &[u8], instructions: InstructionSet) -> Option<Contents> {
        instructions.run(AtOnce(size, cells))
    }
}

struct AtOnce<'a>(Size, &'a [u8]);

impl Kernel for AtOnce<'_> {
    type Output = Option<Contents>;

    fn run(self, scan: impl Scan) -> Option<Contents> {
        enabled!(scan, Read, self.contents(scan))
    }
}

impl AtOnce<'_> {
    #[inline(always)]
    fn contents(self, scan: impl Scan) -> Option<Contents> {
        let AtOnce(size, cells) = self;
        let (mut rows, inside) = ([0; 8], size.inner_mask());
        for (index, row) in rows.iter_mut().enumerate() {
            let start = (index + 1).min(size.rows() - 2) * size.columns() + 1;
            *row = u64::from_le_bytes(*cells.get(start..)?.first_chunk()?);
        }
        let (floor, hole) = (scan.find(rows, FLOOR) & inside, scan.find(rows, HOLE) & inside);
        let (red, blue) = (scan.find(rows, RED) & inside, scan.find(rows, BLUE) & inside);
        let open = floor | red | blue | hole;

        // If all other cells are walls, the border is closed and no number is unknown.
        let not_walls = cells.iter().fold(0, |count, &cell| count + u8::from(cell != WALL));
        let is_sound = u32::from(not_walls) == open.count_ones()
            && hole.count_ones() == 1
            && red.count_ones() <= 1
            && blue.count_ones() <= 1;
        let bit = |piece: u64| (piece != 0).then_some(piece.trailing_zeros() as u8);
        let maze = Maze { size, open, hole: bit(hole)? };
        is_sound.then_some(Contents { maze, red: bit(red), blue: bit(blue) })
    }
}
