use crate::engine::{Limit, Solution, Solver};
use crate::puzzle::Board;
use crate::write::{AnswerLines, Entry};

/// The four problems of the Baekjoon Online Judge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// 구슬 탈출 2: the fewest tilts, or -1 if 10 are not enough
    #[default]
    #[value(name = "13460")]
    FewestTilts,
    /// 구슬 탈출: 1 if 10 tilts are enough, else 0
    #[value(name = "13459")]
    Solvable,
    /// 구슬 탈출 3: as 13460, with the tilts on a second line
    #[value(name = "15644")]
    Moves,
    /// 구슬 탈출 4: the fewest tilts, with no limit
    #[value(name = "15653")]
    Unlimited,
}

impl Problem {
    pub fn limit(self) -> Limit {
        if self == Problem::Unlimited { Limit::None } else { Limit::default() }
    }

    pub fn lines(self) -> AnswerLines {
        match self {
            Problem::FewestTilts | Problem::Unlimited => AnswerLines::Count,
            Problem::Solvable => AnswerLines::Solvable,
            Problem::Moves => AnswerLines::CountAndMoves(b'\n'),
        }
    }

    pub fn solve(self, board: &Board) -> Option<Solution> {
        Solver::new().with_limit(self.limit()).solve(board)
    }

    /// What a right solution prints.
    pub fn expected_output(self, board: &Board) -> Vec<u8> {
        let (solution, mut output) = (self.solve(board), Vec::new());
        let moves = solution.as_ref().map_or(&[][..], Solution::tilts);
        let fewest_tilts = solution.is_some().then_some(moves.len() as u16);
        self.lines().write_one(Some(Entry { board, fewest_tilts, moves }), &mut output);
        output
    }

    /// The number that is printed for an answer.
    pub fn first_word(self, answer: Option<u16>) -> i32 {
        self.lines().number(answer)
    }
}
