//! Walls and pieces at random.

use std::hint::select_unpredictable;

use super::Random;
use crate::puzzle::{Board, Maze, Size, inner};
use crate::tools::analysis::Distances;

/// A maze with exactly this many inner walls, which must leave three cells open.
#[inline(always)]
pub fn random_maze(size: Size, walls: usize, random: &mut Random) -> Maze {
    // Floyd's way to draw distinct numbers, which needs no retries.
    let (cells, mut drawn) = (size.inner_cells(), 0u64);
    let mut newest_bit = 1u64.unbounded_shl((cells - walls) as u32);
    for newest in cells - walls..cells {
        let with_another = drawn | 1 << random.below(newest + 1);
        drawn = select_unpredictable(with_another == drawn, drawn | newest_bit, with_another);
        newest_bit <<= 1;
    }
    let open = size.spread(!drawn);
    Maze { size, open, hole: random.bit_of(open) }
}

/// A [`random_maze`] with marbles on two random cells of its floor.
#[inline(always)]
pub fn random_board(size: Size, walls: usize, random: &mut Random) -> Board {
    let maze = random_maze(size, walls, random);
    let red = random.bit_of(maze.floor());
    maze.with_marbles(red, random.bit_of(maze.floor() & !(1 << red)))
}

/// One of the placings that have this answer, on the maze that was searched last.
pub fn random_placing(
    distances: &Distances,
    answer: Option<u16>,
    random: &mut Random,
) -> Option<Board> {
    let floor = distances.maze().floor();
    let placings: Vec<(u8, u8)> = inner::bits(floor)
        .flat_map(|red| inner::bits(floor & !(1 << red)).map(move |blue| (red, blue)))
        .filter(|&(red, blue)| distances.fewest_tilts(red, blue) == answer)
        .collect();
    let &(red, blue) = placings.get(random.below(placings.len()))?;
    Some(distances.maze().with_marbles(red, blue))
}
