//! Many independent climbs, each from a random maze, and less tolerant of losses as it goes.
//! Restarting the poorer climbs from the better ones does worse: all end on the same hill.

use super::{Effort, Findings};
use crate::puzzle::Size;
use crate::tools::analysis::Distances;
use crate::tools::generate::climb::Climber;
use crate::tools::generate::{Random, random_maze};

/// A climb takes this many steps for each pair of inner cells: about a second on 10x10.
const STEPS_PER_PAIR: usize = 40;
/// The tolerance of [`Climber::step`] at the start and the end of a climb.
const HOT: usize = 62;
const COLD: usize = 42;

/// Tries up to `steps` layouts. The size must be playable.
pub fn climb_for_longest(size: Size, seed: u64, steps: u64, effort: Effort<'_>) -> Findings {
    let (length, must_stop) = (STEPS_PER_PAIR * size.inner_cells().pow(2), effort.must_stop);
    effort.search((0..steps).step_by(length), |start| {
        let steps = (steps - start).min(length as u64) as usize;
        climb(size, steps, &mut Random::new(seed, start), must_stop)
    })
}

fn climb(size: Size, steps: usize, random: &mut Random, must_stop: impl Fn() -> bool) -> Findings {
    let (mut distances, walls) = (Distances::new(), 0..=size.inner_cells() - 3);
    let mut climber = Climber::at(random_maze(size, walls.end() / 3, random), &mut distances);
    let mut findings = Findings { best: None, layouts: 1 };
    findings.consider(&distances);
    for step in (1..steps).take_while(|step| step % 256 != 0 || !must_stop()) {
        findings.layouts += 1;
        if climber.step(&walls, HOT - (HOT - COLD) * step / steps, &mut distances, random) {
            findings.consider(&distances);
        }
    }
    findings
}
