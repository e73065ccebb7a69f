//! From layout to layout, one small change at a time, towards longer solutions.

use std::ops::RangeInclusive;

use super::{Distances, Layout, Random};
use crate::puzzle::{Board, Size, inner};

/// A layout, and the longest solution of any placing on it.
#[derive(Clone, Copy, Debug)]
pub struct Climber {
    pub layout: Layout,
    pub longest: u16,
}

impl Climber {
    pub fn at(layout: Layout, distances: &mut Distances) -> Climber {
        Climber { layout, longest: distances.search(layout).longest() }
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
        let layout = changed(self.layout, random);
        if layout == self.layout || !walls.contains(&layout.walls()) {
            return false;
        }
        let candidate = Climber::at(layout, distances);
        let is_kept = (candidate.longest..self.longest).all(|_| random.below(100) < tolerance);
        if is_kept {
            *self = candidate;
        }
        is_kept
    }
}

fn changed(Layout { size, mut open, mut hole }: Layout, random: &mut Random) -> Layout {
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
    Layout { size, open: open | 1 << hole, hole }
}

/// Climbs from a random layout until it has a placing whose answer is in `tilts`, and returns such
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
    let layout = Layout::random(size, random.within(&(*walls.start()..=most_at_start)), random);
    *patience = patience.checked_sub(1)?;
    let mut climber = Climber::at(layout, distances);
    while climber.longest < *tilts.start() {
        *patience = patience.checked_sub(1)?;
        climber.step(walls, TOLERANCE, distances, random);
    }
    // The last layout searched is the one that was kept.
    let answer =
        random.within(&(usize::from(*tilts.start())..=climber.longest.min(*tilts.end()).into()));
    distances.random_placing(Some(answer as u16), random)
}
