use super::{Random, random_board};
use crate::engine::bfs::positions_seen;
use crate::engine::{Limit, Solver};
use crate::puzzle::{Board, Size};
use crate::write::{Form, write_board};

/// The seeded boards that benchmarks run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// Every size, with 0 to 40% inner walls.
    Mixed,
    /// 10x10, with 10 to 35% inner walls.
    Full,
    /// The boards of `Full` whose answer is 8, 9 or 10.
    Deep,
    /// The boards of `Full` with no solution in 10 tilts, in which they reach 40 or more positions.
    Stuck,
}

impl Workload {
    /// All four.
    pub const ALL: [Workload; 4] =
        [Workload::Mixed, Workload::Full, Workload::Deep, Workload::Stuck];

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        ["mixed", "full", "deep", "stuck"][self as usize]
    }

    /// The first boards of the workload.
    pub fn boards(self, count: usize) -> Vec<Board> {
        let (mut random, mut solver) = (Random::new(13460, self as u64), Solver::new());
        let (sizes, percent) = match self {
            Workload::Mixed => (Size::playable().collect(), 0..=40),
            _ => (vec![Size::LARGEST], 10..=35),
        };
        let candidates = std::iter::repeat_with(|| {
            let (size, percent) = (*random.choose(&sizes), random.within(&percent));
            let walls = (3..size.inner_cells()).filter(|_| random.below(100) < percent).count();
            random_board(size, walls, &mut random)
        });
        let belongs = |board: &Board| match self {
            Workload::Mixed | Workload::Full => true,
            Workload::Deep => solver.fewest_tilts(board) >= Some(8),
            Workload::Stuck => {
                solver.fewest_tilts(board).is_none() && positions_seen(board, Limit::JUDGE) >= 40
            }
        };
        candidates.filter(belongs).take(count).collect()
    }

    /// The same boards in the Baekjoon format.
    pub fn text(self, count: usize) -> Vec<u8> {
        let mut text = Vec::new();
        self.boards(count).iter().for_each(|board| write_board(&mut text, board, Form::Baekjoon));
        text
    }
}
