//! The search for the longest puzzle of a size.
//!
//! Many independent climbs, each from a random maze, and less tolerant of losses as it goes.
//! Restarting the poorer climbs from the better ones does worse: all end on the same hill.

use std::convert::Infallible;
use std::num::NonZeroUsize;

use super::climb::Climber;
use super::{Random, random_maze};
use crate::analysis::Distances;
use crate::parallel;
use crate::puzzle::{Board, Size};

/// A climb takes this many steps for each pair of inner cells: about a second on 10x10.
const STEPS_PER_PAIR: usize = 40;
/// The tolerance of [`Climber::step`] at the start and the end of a climb.
const HOT: usize = 62;
const COLD: usize = 42;

/// A board, and its answer with no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The board.
    pub board: Board,
    /// Its fewest tilts.
    pub tilts: u16,
}

/// What a search has found so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The longest puzzle so far, and the first found of those as long.
    pub best: Option<Record>,
    /// How many layouts it has tried.
    pub layouts: u64,
}

impl Findings {
    /// Keeps the hardest placing of the maze just searched, if it is a new best.
    pub(super) fn consider(&mut self, distances: &Distances) {
        self.keep_better(distances.hardest().map(|(board, tilts)| Record { board, tilts }));
    }

    fn keep_better(&mut self, record: Option<Record>) {
        if record.map(|record| record.tilts) > self.best.map(|best| best.tilts) {
            self.best = record;
        }
    }
}

/// How a long search is run and watched.
pub struct Effort<'a> {
    /// How many threads.
    pub threads: NonZeroUsize,
    /// Asked many times a second, by all of them.
    pub must_stop: &'a (dyn Fn() -> bool + Sync),
    /// Told about once a second or more often, on the calling thread.
    pub report: &'a mut dyn FnMut(&Findings),
}

impl Effort<'_> {
    pub(super) fn search<Task>(
        self,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(Task) -> Findings + Sync,
    ) -> Findings {
        let (mut findings, must_stop) = (Findings::default(), self.must_stop);
        let Ok(()) = parallel::map_in_order(
            self.threads,
            tasks.take_while(|_| !must_stop()),
            work,
            |later| {
                findings.keep_better(later.best);
                findings.layouts += later.layouts;
                (self.report)(&findings);
                Ok::<(), Infallible>(())
            },
        );
        findings
    }
}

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
