//! The known mistakes that fit all that a program has done so far.

use std::collections::BTreeMap;

use super::mistake::{Mistake, Outcome};
use crate::cli::problem::Problem;
use crate::puzzle::Board;

pub struct Suspects {
    problem: Problem,
    /// The program's wrong outcomes come first, since they rule out the most.
    evidence: Vec<(Board, Outcome)>,
    /// The variants of each mistake. The last fits the evidence, and the others wait to be tried.
    variants: Vec<Vec<Mistake>>,
}

impl Suspects {
    /// The mistakes that explain this wrong outcome.
    pub fn new(problem: Problem, board: Board, outcome: Outcome) -> Suspects {
        let mut by_words = BTreeMap::<_, Vec<_>>::new();
        for mistake in Mistake::all(problem) {
            by_words.entry(mistake.to_string()).or_default().push(mistake);
        }
        let mut suspects =
            Suspects { problem, evidence: Vec::new(), variants: by_words.into_values().collect() };
        suspects.hear(board, outcome);
        suspects
    }

    /// Keeps the mistakes that would have this outcome on the board.
    pub fn hear(&mut self, board: Board, outcome: Outcome) {
        let index = if outcome == self.right_outcome(&board) { self.evidence.len() } else { 0 };
        self.evidence.insert(index, (board, outcome));
        let Suspects { problem, evidence, variants } = self;
        let fits = |mistake: &Mistake, (board, outcome): &(Board, Outcome)| {
            mistake.outcome(*problem, board) == *outcome
        };
        variants.retain_mut(|variants| {
            if variants.pop_if(|last| !fits(last, &evidence[index])).is_some() {
                let fits_all = |mistake: &Mistake| evidence.iter().all(|fact| fits(mistake, fact));
                while variants.pop_if(|last| !fits_all(last)).is_some() {}
            }
            !variants.is_empty()
        });
    }

    pub fn right_outcome(&self, board: &Board) -> Outcome {
        let tilts = self.problem.solve(board).map(|solution| solution.tilts().len() as u16);
        Ok(self.problem.first_word(tilts))
    }

    /// Whether any of them would be wrong on the board.
    pub fn would_show_on(&self, board: &Board) -> bool {
        let right = self.right_outcome(board);
        self.each().any(|mistake| mistake.outcome(self.problem, board) != right)
    }

    /// One variant of each mistake that is left.
    pub fn each(&self) -> impl Iterator<Item = Mistake> {
        self.variants.iter().filter_map(|variants| variants.last().copied())
    }

    pub fn are_gone(&self) -> bool {
        self.variants.is_empty()
    }
}
