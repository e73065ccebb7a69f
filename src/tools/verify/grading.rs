use std::borrow::Cow;

use super::reply::marked_answer;

/// How [`Solver::grade_each`](crate::Solver::grade_each) treats claims. With no option set, it
/// treats them as [`Solver::verify`](crate::Solver::verify) does.
///
/// ```
/// use marble_escape::{Board, Grading, Limit, Solver};
///
/// let board: Board = "
///     ########
///     ##R...B#
///     #####O##
///     ########"
///     .parse()?;
/// let replies = ["Red must pass the hole. <answer>right, down</answer>", "**Answer:** LURD", "2"];
///
/// let grading = Grading::new().extract().require_moves();
/// let reviews = Solver::new().with_limit(Limit::None).grade_each(&[board; 3], replies, grading);
/// assert!(reviews.iter().map(|review| review.score()).eq([1.0, 0.5, 0.0]));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Grading {
    extracts: bool,
    pub(super) requires_moves: bool,
}

impl Grading {
    /// No option is set.
    pub fn new() -> Grading {
        Grading::default()
    }

    /// Takes each claim for a model's reply, and judges the answer that it has marked.
    ///
    /// Reasoning, such as `<think>…</think>`, and control tokens are taken out first. The answer is
    /// then in the last `<answer>`, else in the last `\boxed{…}`, else behind the last `Answer:` or
    /// `Final answer:` that starts a line or is a heading, else it is the whole reply. Markdown,
    /// LaTeX, arrows between moves and a last full stop are forgiven. Nothing is ever taken out of
    /// prose.
    ///
    /// [`Board::prompt`](crate::Board::prompt) names no limit on the tilts, so grade the replies to
    /// it with [`Limit::None`](crate::Limit::None).
    pub fn extract(self) -> Grading {
        Grading { extracts: true, ..self }
    }

    /// Makes a count with no moves wrong, unless it is a right `-1`. A count is easily guessed.
    pub fn require_moves(self) -> Grading {
        Grading { requires_moves: true, ..self }
    }

    /// What is judged of a text.
    #[inline]
    pub(crate) fn claim_in(self, text: &[u8]) -> Cow<'_, [u8]> {
        if self.extracts {
            Cow::Owned(marked_answer(&String::from_utf8_lossy(text)).into_bytes())
        } else {
            Cow::Borrowed(text)
        }
    }
}
