//! Boards that tell. Each is chosen, from up to thousands of candidates, for one feature.

use super::Problem;
use super::twist::{Twist, effort};
use crate::analysis::Distances;
use crate::engine::Solver;
use crate::generate::{Random, board_of_difficulty, random_board, random_maze, random_placing};
use crate::puzzle::{Board, Inner, Maze, Size, Symmetry, Tilt, inner};

/// How many layouts a search for a feature may try.
const PATIENCE: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// This answer with no limit, and a solution that starts this way.
    Answer(u16, Tilt),
    /// The longest solution known for the size.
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
                .filter_map(|(rows, columns)| Size::new(rows, columns).ok());
            features.extend(sizes.map(Feature::Extreme));
            features.extend([Feature::WalledIn(1 + round), Feature::LongSolution, Feature::Random]);
        }
        Syllabus { problem, seed, features }
    }

    /// The board of a run, and what it was chosen for.
    pub fn board(&self, run: usize) -> (Board, Feature) {
        let (feature, random) =
            (self.features[run % self.features.len()], &mut Random::new(self.seed, run as u64));
        let sizes: Vec<Size> = Size::playable().collect();
        let roomy: Vec<Size> =
            Size::playable().filter(|size| size.rows().min(size.columns()) >= 6).collect();
        let size = match feature {
            Feature::Extreme(size) => size,
            Feature::ManyPositions { .. } | Feature::LongSolution => Size::LARGEST,
            _ if random.below(3) == 0 => Size::LARGEST,
            _ => *random.choose(&sizes),
        };
        // Small sizes lack many features.
        let sizes = [size, *random.choose(&roomy), Size::LARGEST];
        let board = sizes.into_iter().find_map(|size| feature.draw(size, self.problem, random));
        (board.unwrap_or_else(|| any_board(size, random)), feature)
    }
}

impl Feature {
    /// A board of this size with the feature, if one is found.
    pub fn draw(self, size: Size, problem: Problem, random: &mut Random) -> Option<Board> {
        match self {
            Feature::Answer(tilts, first) => with_answer(size, tilts, first, random),
            Feature::LongSolution => record(size, random),
            Feature::DependsOn(twist, tilt) => depending_on(twist, tilt, size, problem, random),
            Feature::ManyPositions { solvable } => {
                with_many_positions(size, solvable, problem, random)
            }
            Feature::WalledIn(pieces) => walled_in(size, pieces, random),
            Feature::Extreme(_) => Some(random_board(size, 0, random)),
            Feature::Random => Some(any_board(size, random)),
        }
    }
}

fn any_maze(size: Size, random: &mut Random) -> Maze {
    random_maze(size, random.within(&(0..=(size.inner_cells() - 3) * 2 / 5)), random)
}

fn any_board(size: Size, random: &mut Random) -> Board {
    random_board(size, any_maze(size, random).walls(), random)
}

fn record(size: Size, random: &mut Random) -> Option<Board> {
    let records = crate::boards(include_str!("../../boards/records.txt")).flatten();
    let images = records.flat_map(|board| {
        Symmetry::ALL.into_iter().map(move |symmetry| board.transformed(symmetry))
    });
    let images: Vec<Board> = images.filter(|board| board.size() == size).collect();
    images.get(random.below(images.len())).copied()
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
    let mut images = Symmetry::ALL.into_iter().map(|symmetry| board.transformed(symmetry));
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
        let distances = distances.search(any_maze(size, random));
        let longest = distances.longest().min(problem.limit().tilts().saturating_add(1));
        let answer = Some(random.below(usize::from(longest) + 1) as u16).filter(|&tilts| tilts > 0);
        random_placing(distances, answer, random).filter(|board| {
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
    let score = |board: &Board| {
        let (wins, positions) = effort(board, problem.limit().tilts());
        (wins == solvable, positions)
    };
    let starts = std::iter::repeat_with(|| any_board(size, random)).take(PATIENCE / 30);
    let mut best = starts.map(|board| (score(&board), board)).max_by_key(|&(score, _)| score)?;
    for _ in 0..PATIENCE {
        let (mut inner, cell) = (best.1.inner(), random.bit_of(size.inner_mask()));
        match random.below(8) {
            0 => inner.red = cell,
            1 => inner.blue = cell,
            2 => inner.hole = cell,
            3 | 4 => inner.open ^= 1 << cell,
            _ => inner.open ^= 1 << cell | 1 << random.bit_of(size.inner_mask()),
        }
        let changed = Board::from_inner(size, inner).map(|board| (score(&board), board));
        best = changed.filter(|&(score, _)| score >= best.0).unwrap_or(best);
    }
    Some(best.1)
}

fn walled_in(size: Size, pieces: u8, random: &mut Random) -> Option<Board> {
    (0..PATIENCE).find_map(|_| {
        let inner = any_board(size, random).inner();
        let chosen = inner::bits(pieces.into())
            .map(|piece| [inner.red, inner.blue, inner.hole][usize::from(piece)]);
        let walls =
            chosen.fold(0, |walls, bit| walls | inner::with_neighbours(1 << bit) & !(1 << bit));
        Board::from_inner(size, Inner { open: inner.open & !walls, ..inner })
    })
}
