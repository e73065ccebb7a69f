//! The judge's boards. Each is the one of about a hundred candidates that adds the most to the
//! [situations](super::situations) of those before it.

use std::ops::RangeInclusive;

use super::coverage::{Coverage, Topic};
use crate::cli::problem::Problem;
use crate::puzzle::{Board, Inner, Size, Symmetry};
use crate::tools::analysis::Distances;
use crate::tools::generate::{Random, board_of_difficulty, random_board, random_placing};

/// How many boards the judge tries by default. Later ones get a quarter of the effort.
pub const DEFAULT_RUNS: u64 = 1000;

const MAZES: usize = 4;
const PLACINGS_ON_MAZE: usize = 8;
const EDITS: usize = 60;
/// How many mazes a climb to some answer may try.
const PATIENCE: usize = 25;

/// The answers that the candidates start with, in turn. `None` is no solution.
const AIMS: [Option<RangeInclusive<u16>>; 8] = [
    Some(10..=10),
    Some(11..=11),
    Some(1..=4),
    None,
    Some(10..=10),
    Some(12..=20),
    Some(9..=10),
    Some(5..=9),
];

/// An endless iterator, whose boards depend only on the problem and the seed.
pub struct Syllabus {
    problem: Problem,
    /// `None` for all sizes.
    only: Option<Size>,
    run: usize,
    random: Random,
    coverage: Coverage,
    distances: Box<Distances>,
    /// The boards with the most positions so far: one with no solution, and one with.
    busiest: [Option<Board>; 2],
}

impl Syllabus {
    pub fn new(problem: Problem, seed: u64) -> Syllabus {
        let (random, coverage) = (Random::new(seed, 0), Coverage::new(problem));
        Syllabus {
            problem,
            only: None,
            run: 0,
            random,
            coverage,
            distances: Distances::new(),
            busiest: [None; 2],
        }
    }

    /// From now on, boards of this size.
    pub fn keep_to(&mut self, size: Size) {
        self.only = Some(size);
    }

    fn size(&mut self, topic: Topic) -> Size {
        let sides = match topic {
            Topic::General => [3, 5, 7, 10][self.random.below(4)]..=10,
            // A marble that a leak has moved leaves a small board soonest, and so crashes the
            // program.
            Topic::Leaks => 5..=[6, 8][self.random.below(2)],
            Topic::FarPositions => 10..=10,
        };
        let sizes: Vec<_> = Size::playable()
            .filter(|size| sides.contains(&size.rows()) && sides.contains(&size.columns()))
            .collect();
        self.only.unwrap_or(*self.random.choose(&sizes))
    }

    fn most_telling(&mut self, topic: Topic) -> Board {
        let (size, thrift) = (
            self.size(topic),
            if self.run as u64 <= DEFAULT_RUNS && self.only.is_none() { 1 } else { 4 },
        );
        let Syllabus { random, coverage, distances, .. } = self;
        let most_walls = size.inner_cells() - 3;
        let first = random_board(size, random.within(&(0..=most_walls)), random);
        let mut best = (coverage.weigh(&first, topic), first);
        let mut consider = |best: &mut (u32, Board), board: Option<Board>| {
            *best = board
                .map(|board| (coverage.weigh(&board, topic), board))
                .filter(|(worth, _)| *worth >= best.0)
                .unwrap_or(*best);
        };
        let aim = match topic {
            Topic::General => &AIMS[self.run % AIMS.len()],
            Topic::Leaks => &Some(2..=6),
            Topic::FarPositions => &Some(9..=10),
        };
        for _ in 0..MAZES / thrift {
            let tilts = aim.clone().unwrap_or(1..=u16::MAX);
            let found = board_of_difficulty(
                size,
                &(0..=most_walls),
                &tilts,
                &mut { PATIENCE },
                distances,
                random,
            );
            consider(&mut best, found);
            for _ in 0..PLACINGS_ON_MAZE {
                let longest = distances.longest().max(1);
                let answer = aim.as_ref().map(|aim| {
                    longest
                        .min(random.within(&((*aim.start()).into()..=(*aim.end()).into())) as u16)
                });
                consider(&mut best, random_placing(distances, answer, random));
            }
        }
        for _ in 0..EDITS / thrift {
            let board = edited(&best.1, random);
            consider(&mut best, board);
        }
        for image in Symmetry::ALL.map(|symmetry| best.1.transformed(symmetry)) {
            consider(&mut best, Some(image));
        }
        if topic != Topic::General {
            coverage.add(&best.1, topic);
        }
        best.1
    }

    /// Many positions expose small queues and slow searches. The climb goes on from call to call.
    fn busier(&mut self, solvable: bool) -> Board {
        let Syllabus { random, coverage, busiest, .. } = self;
        let mut best = busiest[usize::from(solvable)]
            .unwrap_or_else(|| random_board(Size::LARGEST, 10, random));
        let mut rate = |board: &Board| {
            let (positions, wins) = coverage.effort(board);
            (wins == solvable, positions)
        };
        let mut most = rate(&best);
        for _ in 0..8 * EDITS {
            if let Some((rating, board)) = edited(&best, random)
                .map(|board| (rate(&board), board))
                .filter(|&(rating, _)| rating >= most)
            {
                (most, best) = (rating, board);
            }
        }
        busiest[usize::from(solvable)] = Some(best);
        best.transformed(*random.choose(&Symmetry::ALL))
    }

    /// The longest puzzle known for some size, which is first the largest.
    fn record(&mut self, is_first: bool) -> Board {
        let records: Vec<_> =
            crate::boards(include_str!("../../../boards/records.txt")).flatten().collect();
        let record =
            if is_first { &records[records.len() - 1] } else { self.random.choose(&records) };
        record.transformed(*self.random.choose(&Symmetry::ALL))
    }
}

impl Iterator for Syllabus {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let records_every = if self.problem == Problem::Unlimited { 20 } else { 100 };
        let board = match self.run {
            _ if self.only.is_some() => self.most_telling(Topic::General),
            run if run % 25 == 24 && (run as u64) < DEFAULT_RUNS => self.busier(run % 2 == 0),
            run if run % records_every == 13 => self.record(run == 13),
            // The periods are prime, so that these boards take the turns of all aims evenly.
            run if run % 11 == 5 => self.most_telling(Topic::Leaks),
            run if run % 19 == 9 => self.most_telling(Topic::FarPositions),
            _ => self.most_telling(Topic::General),
        };
        self.coverage.add(&board, Topic::General);
        self.run += 1;
        Some(board)
    }
}

/// The board with a piece moved, or a wall or two changed. It is `None` if that breaks a rule.
fn edited(board: &Board, random: &mut Random) -> Option<Board> {
    let (mut inner, inside): (Inner, _) = (board.inner(), board.size().inner_mask());
    let cell = random.bit_of(inside);
    match random.below(8) {
        0 => inner.red = cell,
        1 => inner.blue = cell,
        2 => inner.hole = cell,
        3..=5 => inner.open ^= 1 << cell,
        _ => inner.open ^= 1 << cell | 1 << random.bit_of(inside),
    }
    Board::from_inner(board.size(), inner)
}
