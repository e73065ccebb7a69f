//! Counts the situations that the chosen boards have had, and weighs a board by
//! what it would add.

use super::survey::Survey;
use super::{rarities, situations};
use crate::cli::problem::Problem;
use crate::puzzle::Board;

/// Situations are hashed to so many bits. The few that collide only count as one.
const BITS: u32 = 18;

/// Which situations count. The rare kinds would lose every contest with the others, so they get
/// boards of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    General,
    Leaks,
    FarPositions,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// How many chosen boards had the situation.
    boards: u16,
    /// The last weighing that counted it.
    weighing: u16,
}

pub struct Coverage {
    problem: Problem,
    tallies: Vec<Tally>,
    weighing: u16,
    survey: Survey,
}

impl Coverage {
    pub fn new(problem: Problem) -> Coverage {
        Coverage {
            problem,
            tallies: vec![Tally::default(); 1 << BITS],
            weighing: 0,
            survey: Survey::new(),
        }
    }

    /// What the board would add. A situation's worth falls with the square of how often it came.
    pub fn weigh(&mut self, board: &Board, topic: Topic) -> u32 {
        let mut sum = 0;
        self.each_tally(board, topic, |tally, worth| {
            sum += (worth << 8) >> (2 * (tally.boards + 1).ilog2())
        });
        sum
    }

    pub fn add(&mut self, board: &Board, topic: Topic) {
        self.each_tally(board, topic, |tally, _| tally.boards = (tally.boards + 1).min(1000));
    }

    /// How many positions a search sees on the board, and whether it wins.
    pub fn effort(&mut self, board: &Board) -> (usize, bool) {
        let limit = self.problem.limit().tilts();
        let survey = self.survey.take(board, limit - 1);
        (survey.tries.len() / 4, survey.answer.is_some())
    }

    fn each_tally(&mut self, board: &Board, topic: Topic, mut take: impl FnMut(&mut Tally, u32)) {
        self.weighing = self.weighing.wrapping_add(1);
        let note = |worth, parts: &[isize]| {
            let hash = parts.iter().fold(0u64, |hash, &part| {
                (hash.rotate_left(23) ^ part as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            });
            let tally = &mut self.tallies[(hash >> (64 - BITS)) as usize];
            if std::mem::replace(&mut tally.weighing, self.weighing) != self.weighing {
                take(tally, worth);
            }
        };
        let (survey, problem, limit) =
            (&mut self.survey, self.problem, self.problem.limit().tilts());
        match topic {
            Topic::General => situations::general(board, survey.take(board, limit), problem, note),
            Topic::Leaks => rarities::leaks(board, survey.take_past_wins(board, limit), note),
            Topic::FarPositions => {
                rarities::far_positions(survey.take(board, limit), problem, note)
            }
        }
    }
}
