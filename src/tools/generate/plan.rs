//! What each task of a [`Generator`](super::Generator) draws.

use std::ops::RangeInclusive;

use super::demands::Demands;
use super::{Random, board_of_difficulty, random_board};
use crate::engine::{Limit, Solver};
use crate::puzzle::{Board, Inner, Size};
use crate::tools::analysis::Distances;

/// How many random boards a task draws.
pub const BOARDS_IN_TASK: usize = 4096;
/// A task starts no further climb after this many mazes.
const MAZES_IN_TASK: usize = 256;
/// For an even spread, every task climbs this often, for answers in turn.
const CLIMBS_IN_TASK: u64 = 16;

/// What the boards' answers, with no limit, must be.
#[derive(Clone, Debug)]
pub enum Wish {
    Any,
    Unsolvable,
    /// In a range that starts at 1 or more.
    Tilts(RangeInclusive<u16>),
    /// Each in such a range as often as the others.
    Even(RangeInclusive<u16>),
}

#[derive(Clone)]
pub struct Plan {
    /// The sizes to draw from, each with its numbers of inner walls. There is at least one.
    sizes: Vec<(Size, RangeInclusive<usize>)>,
    pub wish: Wish,
    demands: Demands,
    seed: u64,
}

/// What a task has drawn.
#[derive(Default)]
pub struct Drawn {
    pub boards: Vec<Board>,
    /// For an even spread, each board's answer, counted from the start of the range.
    pub turns: Vec<usize>,
    pub tries: usize,
}

/// What a thread keeps from task to task.
pub struct Tools {
    distances: Box<Distances>,
    solver: Solver,
}

impl Tools {
    pub fn new() -> Tools {
        Tools { distances: Distances::new(), solver: Solver::new().with_limit(Limit::None) }
    }
}

impl Plan {
    /// The settings go into the seed, or runs that differ in them would start from the same mazes.
    pub fn new(
        sizes: Vec<(Size, RangeInclusive<usize>)>,
        wish: Wish,
        demands: Demands,
        seed: u64,
    ) -> Plan {
        let answers = match &wish {
            Wish::Any => [0, 0, 0],
            Wish::Unsolvable => [1, 0, 0],
            Wish::Tilts(tilts) => [2, *tilts.start(), *tilts.end()],
            Wish::Even(tilts) => [3, *tilts.start(), *tilts.end()],
        };
        let shapes = sizes
            .iter()
            .flat_map(|(size, walls)| [size.rows(), size.columns(), *walls.start(), *walls.end()]);
        let settings = shapes.chain(answers.map(usize::from));
        let seed = settings.fold(seed, |seed, setting| Random::new(seed, setting as u64).word());
        Plan { sizes, wish, demands, seed }
    }

    pub fn draw(&self, task: u64, tools: &mut Tools) -> Drawn {
        let (random, mut drawn) = (&mut Random::new(self.seed, task), Drawn::default());
        match &self.wish {
            Wish::Tilts(tilts) => {
                while drawn.tries < MAZES_IN_TASK {
                    self.climb(tilts, tools, random, &mut drawn);
                }
            }
            Wish::Even(tilts) => {
                for climb in task * CLIMBS_IN_TASK..(task + 1) * CLIMBS_IN_TASK {
                    let turn = (climb % tilts.len() as u64) as u16;
                    let answer = tilts.start() + turn;
                    self.climb(&(answer..=answer), tools, random, &mut drawn);
                    drawn.turns.resize(drawn.boards.len(), turn.into());
                }
            }
            Wish::Any | Wish::Unsolvable => {
                drawn.tries = BOARDS_IN_TASK;
                drawn.boards.extend((0..BOARDS_IN_TASK).map(|_| {
                    let (size, walls) = random.choose(&self.sizes);
                    random_board(*size, random.within(walls), random)
                }));
                if matches!(self.wish, Wish::Unsolvable) || self.demands.are_made() {
                    let mut answers = tools.solver.fewest_tilts_each(&drawn.boards).into_iter();
                    drawn.boards.retain(|board| match (&self.wish, answers.next().flatten()) {
                        (Wish::Unsolvable, answer) => answer.is_none(),
                        (_, answer) => self.demands.are_met_by(board, answer),
                    });
                }
            }
        }
        drawn
    }

    fn climb(
        &self,
        tilts: &RangeInclusive<u16>,
        tools: &mut Tools,
        random: &mut Random,
        drawn: &mut Drawn,
    ) {
        let (size, walls) = random.choose(&self.sizes);
        let longest_climb = 16 * size.inner_cells().pow(2);
        let mut patience = longest_climb;
        let distances = &mut tools.distances;
        let found = board_of_difficulty(*size, walls, tilts, &mut patience, distances, random);
        drawn.boards.extend(found.filter(|board| {
            let Inner { red, blue, .. } = board.inner();
            self.demands.are_met_by(board, distances.fewest_tilts(red, blue))
        }));
        drawn.tries += longest_climb - patience;
    }
}
