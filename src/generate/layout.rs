use std::hint::select_unpredictable;

use super::Random;
use crate::puzzle::{Board, Inner, Size};

/// A board without its marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size.
    pub size: Size,
    /// The inner mask of the floor and the hole.
    pub open: u64,
    /// The hole's bit.
    pub hole: u8,
}

impl Layout {
    /// A layout with exactly this many inner walls, which must leave three cells open.
    pub fn random(size: Size, walls: usize, random: &mut Random) -> Layout {
        // Floyd's way to draw distinct numbers, which needs no retries.
        let (cells, mut drawn) = (size.inner_cells(), 0u64);
        for newest in cells - walls..cells {
            let bit = 1 << random.below(newest + 1);
            drawn |= select_unpredictable(drawn & bit == 0, bit, 1 << newest);
        }
        let open = size.spread(!drawn);
        Layout { size, open, hole: random.bit_of(open) }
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
    pub fn with_marbles(self, red: u8, blue: u8) -> Board {
        let Layout { size, open, hole } = self;
        Board::new(size, Inner { open, red, blue, hole }).expect("the marbles are on the floor")
    }

    /// The board with marbles anywhere.
    pub fn with_random_marbles(self, random: &mut Random) -> Board {
        let red = random.bit_of(self.floor());
        self.with_marbles(red, random.bit_of(self.floor() & !(1 << red)))
    }
}

/// A board with exactly this many inner walls, which must leave three cells open.
pub fn random_board(size: Size, walls: usize, random: &mut Random) -> Board {
    Layout::random(size, walls, random).with_random_marbles(random)
}
