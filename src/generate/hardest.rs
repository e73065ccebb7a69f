//! The search for the longest puzzle of a size.
//!
//! A team of climbers anneals in rounds. After each round the worst of them restart from the
//! layouts of the best, and after each season all start afresh. A season is twice as long as the
//! one before, so that short searches and long ones both use their time well.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::climb::Climber;
use super::{Distances, Layout, Random};
use crate::parallel;
use crate::puzzle::{Board, Size};

fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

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
    /// Keeps the hardest placing of the layout just searched, if it is a new best.
    pub(super) fn consider(&mut self, distances: &Distances) {
        self.keep_better(distances.hardest().map(|(board, tilts)| Record { board, tilts }));
    }

    pub(super) fn add(&mut self, later: Findings) {
        self.keep_better(later.best);
        self.layouts += later.layouts;
    }

    fn keep_better(&mut self, record: Option<Record>) {
        if record.map(|record| record.tilts) > self.best.map(|best| best.tilts) {
            self.best = record;
        }
    }
}

/// Tries up to `steps` layouts, or until `report` breaks. The size must be playable.
pub fn climb_for_longest(
    size: Size,
    seed: u64,
    steps: u64,
    threads: NonZeroUsize,
    mut report: impl FnMut(&Findings) -> ControlFlow<()>,
) -> Findings {
    let (team_size, replaced, round_steps, hot, cold) = (
        knob("TEAM", 64),
        knob("REPL", 8),
        knob("STEPS", 1000) as u64,
        knob("HOT", 60),
        knob("COLD", 40),
    );
    let first_season = knob("SEASON", 8);
    let (mut findings, mut streams) = (Findings::default(), 0..);
    for rounds in (0..).map(|season| first_season << usize::min(season, knob("DOUBLE", 8))) {
        let mut team = vec![None; team_size];
        for round in 0..rounds {
            let tolerance = hot - (hot - cold) * round / rounds;
            let starts = (findings.layouts..steps).step_by(round_steps as usize);
            let tasks = std::mem::take(&mut team).into_iter().zip(starts).zip(&mut streams);
            let outcome = parallel::map_in_order(
                threads,
                tasks,
                |((climber, start), stream)| {
                    climb(
                        size,
                        climber,
                        round_steps.min(steps - start),
                        tolerance,
                        &mut Random::new(seed, stream),
                    )
                },
                |(climber, climbed)| {
                    team.push(Some(climber));
                    findings.add(climbed);
                    report(&findings).continue_value().ok_or(())
                },
            );
            if outcome.is_err() || findings.layouts == steps {
                return findings;
            }
            team.sort_by_key(|climber| Reverse(climber.map(|climber| climber.longest)));
            team.copy_within(..replaced, team_size - replaced);
        }
    }
    findings
}

fn climb(
    size: Size,
    climber: Option<Climber>,
    steps: u64,
    tolerance: usize,
    random: &mut Random,
) -> (Climber, Findings) {
    let (mut distances, walls) = (Distances::new(), 0..=size.inner_cells() - 3);
    let layout = climber
        .map_or_else(|| Layout::random(size, walls.end() / 3, random), |climber| climber.layout);
    let mut climber = Climber::at(layout, &mut distances);
    let mut findings = Findings { best: None, layouts: steps };
    findings.consider(&distances);
    for _ in 1..steps {
        if climber.step(&walls, tolerance, &mut distances, random) {
            findings.consider(&distances);
        }
    }
    (climber, findings)
}
