//! The puzzle in words, as a question for a language model.

use crate::puzzle::Board;

const RULES: &str = "\
Solve this puzzle. A red marble and a blue marble lie on a board with walls and one hole.

A move tilts the board up (U), down (D), left (L) or right (R). Both marbles then roll that way at \
the same time, each until a wall or the other marble stops it. Two marbles never share a cell. A \
marble that reaches the hole drops through it and is gone.

You win when red drops and blue does not. You lose if blue drops, even in the same move as red. The \
game ends with the move in which a marble drops.

In the board below, # is a wall, . is floor, R is the red marble, B is the blue marble and O is the \
hole. Up is towards the first row, and left is towards the first column.";

const REQUEST: &str = "\
Find a shortest sequence of moves that wins. End your reply with <answer>MOVES</answer>, where MOVES \
is one letter for each move, in the order they are played, or -1 if no sequence wins.";

impl Board {
    /// A question for a language model: the rules, the board in rows, and the request to mark the
    /// moves as [`Grading::extract`](crate::Grading::extract) finds them.
    ///
    /// Prompts differ only in their boards, so they give nothing away. The words may change in a
    /// later release.
    pub fn prompt(&self) -> String {
        format!("{RULES}\n\n{}\n\n{REQUEST}", self.to_string().replace('/', "\n"))
    }
}
