//! Boards that tell. Each is chosen, from up to thousands of candidates, for one feature.

use super::Problem;
use super::twist::Twist;
use crate::engine::{Solver, positions_seen};
use crate::generate::{Distances, Layout, Random, board_of_difficulty, random_board};
use crate::puzzle::{Board, Inner, Size, Symmetry, Tilt, inner};

/// How many layouts a search for a feature may try.
const PATIENCE: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// This answer with no limit, and a solution that starts this way.
    Answer(u16, Tilt),
    /// As long a solution as a short climb finds.
    LongSolution,
    /// The answer changes under this twist of the rules in this direction.
    DependsOn(Twist, Tilt),
    /// A search sees many positions before it wins, or before it gives up.
    ManyPositions { solvable: bool },
    /// Walls all round red, blue or the hole: a bit for each.
    WalledIn(u8),
    /// One row or column, the fewest cells, or the most with no inner wall.
    Extreme(Size),
    /// Nothing in particular.
    Random,
}

/// The features, in the order in which the runs go through them again and again.
pub struct Syllabus {
    problem: Problem,
    seed: u64,
    features: Vec<Feature>,
}

impl Syllabus {
    pub fn new(problem: Problem, seed: u64) -> Syllabus {
        let extremes =
            [[(3, 5), (3, 10)], [(5, 3), (10, 3)], [(4, 4), (10, 10)], [(4, 10), (10, 4)]];
        let mut features = Vec::new();
        for (round, tilt) in (0..).zip(Tilt::ALL) {
            features.extend(
                [1, 11, 10, 9, 12, 2 + 2 * round].map(|tilts| Feature::Answer(tilts.into(), tilt)),
            );
            // Each twist starts in another direction, so that a few runs cover them all.
            let directions = Tilt::ALL.into_iter().cycle().skip(round.into());
            features.extend(
                Twist::ALL
                    .into_iter()
                    .zip(directions)
                    .map(|(twist, tilt)| Feature::DependsOn(twist, tilt)),
            );
            features.extend([true, false].map(|solvable| Feature::ManyPositions { solvable }));
            let sizes = extremes[usize::from(round)]
                .into_iter()
                .filter_map(|(rows, columns)| Size::new(rows, columns));
            features.extend(sizes.map(Feature::Extreme));
            features.extend([Feature::WalledIn(1 + round), Feature::LongSolution, Feature::Random]);
        }
        Syllabus { problem, seed, features }
    }

    /// The board of a run, and what it was chosen for.
    pub fn board(&self, run: usize) -> (Board, Feature) {
        let (feature, random) =
            (self.features[run % self.features.len()], &mut Random::new(self.seed, run as u64));
        let size = match feature {
            Feature::Extreme(size) => size,
            Feature::ManyPositions { .. } | Feature::LongSolution => Size::LARGEST,
            _ if random.below(2) == 0 => Size::LARGEST,
            _ => *random.choose(&Size::playable().collect::<Vec<_>>()),
        };
        let board = [size, Size::LARGEST]
            .into_iter()
            .find_map(|size| feature.draw(size, self.problem, random));
        (board.unwrap_or_else(|| random_layout(size, random).with_random_marbles(random)), feature)
    }
}

impl Feature {
    /// A board of this size with the feature, if one is found.
    pub fn draw(self, size: Size, problem: Problem, random: &mut Random) -> Option<Board> {
        match self {
            Feature::Answer(tilts, first) => with_answer(size, tilts, first, random),
            Feature::LongSolution => {
                let lengths = [70, 55, 40, 25, 15].into_iter().skip(random.below(3));
                lengths
                    .into_iter()
                    .find_map(|tilts| with_answer(size, tilts, *random.choose(&Tilt::ALL), random))
            }
            Feature::DependsOn(twist, tilt) => depending_on(twist, tilt, size, problem, random),
            Feature::ManyPositions { solvable } => {
                with_many_positions(size, solvable, problem, random)
            }
            Feature::WalledIn(pieces) => walled_in(size, pieces, random),
            Feature::Extreme(_) => Some(random_board(size, 0, random)),
            Feature::Random => Some(random_layout(size, random).with_random_marbles(random)),
        }
    }
}

fn random_layout(size: Size, random: &mut Random) -> Layout {
    Layout::random(size, random.within(&(0..=(size.inner_cells() - 3) * 2 / 5)), random)
}

fn with_answer(size: Size, tilts: u16, first: Tilt, random: &mut Random) -> Option<Board> {
    let (walls, mut patience) = (0..=size.inner_cells() - 3, PATIENCE);
    let board = board_of_difficulty(
        size,
        &walls,
        &(tilts..=tilts),
        &mut patience,
        &mut Distances::new(),
        random,
    )?;
    let mut images = Symmetry::all().map(|symmetry| symmetry.board(&board));
    let starts_right =
        |image: &Board| Problem::Unlimited.solve(image).is_some_and(|s| s.tilts()[0] == first);
    Some(images.find(starts_right).unwrap_or(board))
}

fn depending_on(
    twist: Twist,
    tilt: Tilt,
    size: Size,
    problem: Problem,
    random: &mut Random,
) -> Option<Board> {
    let (mut solver, mut distances) = (Solver::new().with_limit(problem.limit()), Distances::new());
    (0..PATIENCE).find_map(|_| {
        // Every length is as likely as another here, unlike among random placings.
        let distances = distances.search(random_layout(size, random));
        let longest = distances.longest().min(problem.limit().tilts().saturating_add(1));
        let answer = Some(random.below(usize::from(longest) + 1) as u16).filter(|&tilts| tilts > 0);
        distances.random_placing(answer, random).filter(|board| {
            problem.tells_apart(
                solver.fewest_tilts(board),
                twist.answer(tilt, board, problem.limit().tilts()),
            )
        })
    })
}

fn with_many_positions(
    size: Size,
    solvable: bool,
    problem: Problem,
    random: &mut Random,
) -> Option<Board> {
    let (mut distances, limit) = (Distances::new(), problem.limit().tilts());
    let candidates = (0..PATIENCE / 3).filter_map(|_| {
        let distances = distances.search(random_layout(size, random));
        distances.random_placing(solvable.then(|| distances.longest().min(limit)), random)
    });
    candidates.max_by_key(|board| positions_seen(board, limit))
}

fn walled_in(size: Size, pieces: u8, random: &mut Random) -> Option<Board> {
    (0..PATIENCE).find_map(|_| {
        let inner = random_layout(size, random).with_random_marbles(random).inner();
        let chosen = inner::bits(pieces.into())
            .map(|piece| [inner.red, inner.blue, inner.hole][usize::from(piece)]);
        let walls =
            chosen.fold(0, |walls, bit| walls | inner::with_neighbours(1 << bit) & !(1 << bit));
        Board::new(size, Inner { open: inner.open & !walls, ..inner })
    })
}
