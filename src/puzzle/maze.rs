use super::{Board, Inner, Size};

/// A board without its marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Maze {
    pub size: Size,
    /// The inner mask of the floor and the hole.
    pub open: u64,
    /// The hole's bit.
    pub hole: u8,
}

impl Maze {
    pub fn of(board: &Board) -> Maze {
        let Inner { open, hole, .. } = board.inner();
        Maze { size: board.size(), open, hole }
    }

    /// The cells where a marble can stand.
    pub fn floor(self) -> u64 {
        self.open & !(1 << self.hole)
    }

    /// The number of inner walls.
    pub fn walls(self) -> usize {
        self.size.inner_cells() - self.open.count_ones() as usize
    }

    /// The board with marbles on two different cells of the floor.
    #[inline]
    pub fn with_marbles(self, red: u8, blue: u8) -> Board {
        let Maze { size, open, hole } = self;
        Board::from_inner(size, Inner { open, red, blue, hole })
            .expect("the marbles are on the floor")
    }
}
