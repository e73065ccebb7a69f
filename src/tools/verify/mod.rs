//! Judges what something else claims a board's answer to be.

mod claim;
mod grading;
mod lines;
mod markup;
mod outcome;
mod reply;
mod review;
#[cfg(test)]
mod tests;

pub use grading::Grading;
pub use lines::{ClaimLines, Tally};
pub use outcome::Outcome;
pub use review::{Review, Reviewer, Verdict};

use crate::engine::Solver;
use crate::puzzle::Board;
use crate::read::text::BATCH;
use crate::write::{AnswerLines, Entry};

impl Solver {
    /// Judges a claim: a count (`5`, `-1`), moves (`LDRDL`, `left, down`), or both (`5 LDRDL`).
    /// Any bytes get a verdict, and any one of the shortest solutions is right. [`Review`] has an example.
    pub fn verify(&mut self, board: &Board, claim: impl AsRef<[u8]>) -> Review {
        self.verify_each(std::slice::from_ref(board), [claim])[0]
    }

    /// [`Solver::verify`] for each board and its claim, on this thread. If the claims run out, the
    /// rest are missing. No more are taken than there are boards, so pass `&mut claims` to see a surplus.
    ///
    /// ```
    /// use marble_escape::{Solver, Verdict};
    ///
    /// let reviews = Solver::new().verify_each(&["#####/#ROB#/#####".parse()?; 3], ["1", "L"]);
    /// let verdicts: Vec<_> = reviews.iter().map(|review| review.verdict()).collect();
    /// assert_eq!(verdicts, [Verdict::Right, Verdict::Wrong, Verdict::Unreadable]);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn verify_each(
        &mut self,
        boards: &[Board],
        claims: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Vec<Review> {
        self.grade_each(boards, claims, Grading::new())
    }

    /// [`Solver::verify_each`] with the options of a [`Grading`], for the replies of a model.
    pub fn grade_each(
        &mut self,
        boards: &[Board],
        claims: impl IntoIterator<Item: AsRef<[u8]>>,
        grading: Grading,
    ) -> Vec<Review> {
        let (mut reviewer, mut claims) =
            (Reviewer::new(self.limit(), AnswerLines::Count, grading), claims.into_iter().fuse());
        let mut reviews = Vec::with_capacity(boards.len());
        for batch in boards.chunks(BATCH) {
            let answers = self.answer_few(batch, true);
            reviews.extend(batch.iter().enumerate().map(|(index, board)| {
                reviewer.review(
                    Entry::at(index, board, answers),
                    &grading.claim_in(claims.next().as_ref().map_or(&[], AsRef::as_ref)),
                )
            }));
        }
        reviews
    }
}
