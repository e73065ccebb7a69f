//! From maze to maze, one small change at a time, towards longer solutions.

use std::ops::RangeInclusive;

use super::{Random, random_maze, random_placing};
use crate::puzzle::{Board, Maze, Size, inner};
use crate::tools::analysis::Distances;

/// A maze, and the longest solution of any placing on it.
#[derive(Clone, Copy, Debug)]
pub struct Climber {
    pub maze: Maze,
    pub longest: u16,
}

impl Climber {
    pub fn at(maze: Maze, distances: &mut Distances) -> Climber {
        Climber { maze, longest: distances.search(maze).longest() }
    }

    /// Tries a change, and returns whether it was kept. One that loses `n` tilts is kept with a
    /// chance of `tolerance` percent to the power of `n`: simulated annealing in whole numbers,
    /// which are the same on every machine.
    pub fn step(
        &mut self,
        walls: &RangeInclusive<usize>,
        tolerance: usize,
        distances: &mut Distances,
        random: &mut Random,
    ) -> bool {
        let maze = changed(self.maze, random);
        if maze == self.maze || !walls.contains(&maze.walls()) {
            return false;
        }
        let candidate = Climber::at(maze, distances);
        let is_kept = (candidate.longest..self.longest).all(|_| random.below(100) < tolerance);
        if is_kept {
            *self = candidate;
        }
        is_kept
    }
}

fn changed(Maze { size, mut open, mut hole }: Maze, random: &mut Random) -> Maze {
    let cell = 1u64 << random.bit_of(size.inner_mask());
    match random.below(10) {
        0 => hole = cell.trailing_zeros() as u8,
        1..=4 => open ^= cell,
        5..=7 => {
            open ^=
                cell | 1 << random.bit_of(inner::with_neighbours(cell) & size.inner_mask() & !cell)
        }
        _ => open ^= cell | 1 << random.bit_of(size.inner_mask()),
    }
    Maze { size, open: open | 1 << hole, hole }
}

/// Climbs from a random maze until it has a placing whose answer is in `tilts`, and returns such
/// a board. `patience` is how many layouts it may try, and is counted down.
pub fn board_of_difficulty(
    size: Size,
    walls: &RangeInclusive<usize>,
    tilts: &RangeInclusive<u16>,
    patience: &mut usize,
    distances: &mut Distances,
    random: &mut Random,
) -> Option<Board> {
    const TOLERANCE: usize = 45;
    // Layouts that are half wall or more seldom have long solutions.
    let most_at_start = (size.inner_cells() / 2).clamp(*walls.start(), *walls.end());
    let maze = random_maze(size, random.within(&(*walls.start()..=most_at_start)), random);
    *patience = patience.checked_sub(1)?;
    let mut climber = Climber::at(maze, distances);
    while climber.longest < *tilts.start() {
        *patience = patience.checked_sub(1)?;
        climber.step(walls, TOLERANCE, distances, random);
    }
    // The last maze searched is the one that was kept.
    let answer =
        random.within(&(usize::from(*tilts.start())..=climber.longest.min(*tilts.end()).into()));
    random_placing(distances, Some(answer as u16), random)
}
