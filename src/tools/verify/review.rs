//! From a claim to a verdict and its reason.

use std::fmt;

use super::claim::{Claim, Unreadable};
use super::{Grading, Outcome};
use crate::engine::{Limit, Solver};
use crate::write::{AnswerLines, Entry};

/// How good a claim is. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Verdict {
    /// The count is the answer, and the moves are one of the shortest solutions.
    Right,
    /// The moves win, even past the limit, and agree with the count if there is one, but the answer
    /// is a smaller number of tilts.
    Longer,
    /// Any other count or moves.
    Wrong,
    /// The claim is missing, binary, longer than 64 KiB, or no count and no moves.
    Unreadable,
    /// The board is damaged. No [`Review`] has it, since every [`Board`](crate::Board) is valid.
    Invalid,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        ["right", "longer", "wrong", "unreadable", "invalid"][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What [`Solver::verify`] makes of a claim. It displays as the reason, which is empty for a right
/// claim and never quotes it.
///
/// ```
/// use marble_escape::{Board, Limit, Solver, Verdict};
///
/// let board: Board = "
///     ########
///     ##R...B#
///     #####O##
///     ########"
///     .parse()?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.verify(&board, "right, down").verdict(), Verdict::Right);
/// assert_eq!(solver.verify(&board, "3 LRD").verdict(), Verdict::Longer);
///
/// let review = solver.verify(&board, "LD");
/// assert_eq!((review.verdict(), review.fewest_tilts()), (Verdict::Wrong, Some(2)));
/// assert_eq!(review.to_string(), "red is still on the board after tilt 2");
/// assert!(solver.with_limit(Limit::Tilts(1)).verify(&board, "RD").is_over_limit());
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Review {
    fewest_tilts: Option<u16>,
    finding: Finding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Finding {
    Right,
    WinsIn(usize),
    Unreadable(Unreadable),
    OtherCount,
    /// It wins in so many tilts, which the limit does not allow.
    OverLimit(usize),
    NoWin(Outcome),
    CountOfOtherMoves(usize),
    NoMoves,
    CountAlone,
    NotSolvability,
}

impl Review {
    /// How good the claim is.
    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Right => Verdict::Right,
            Finding::WinsIn(_) => Verdict::Longer,
            Finding::Unreadable(_) => Verdict::Unreadable,
            _ => Verdict::Wrong,
        }
    }

    /// The board's true answer within the limit.
    pub fn fewest_tilts(&self) -> Option<u16> {
        self.fewest_tilts
    }

    /// A number from 0 to 1, to use as a reward: 1 for a right claim, the answer over the number of
    /// moves for a longer one, and else 0.
    pub fn score(&self) -> f64 {
        match (self.finding, self.fewest_tilts) {
            (Finding::Right, _) => 1.0,
            (Finding::WinsIn(moves), Some(answer)) => f64::from(answer) / moves as f64,
            _ => 0.0,
        }
    }

    /// Whether only the limit makes the claim wrong.
    pub fn is_over_limit(&self) -> bool {
        self.tilts_over_limit().is_some()
    }

    /// The tilts of a win that only the limit forbids.
    pub(crate) fn tilts_over_limit(&self) -> Option<usize> {
        if let Finding::OverLimit(tilts) = self.finding { Some(tilts) } else { None }
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = self.fewest_tilts.map_or(-1, i32::from);
        match self.finding {
            Finding::Right => Ok(()),
            Finding::WinsIn(tilts) => {
                write!(f, "the moves win in {tilts} tilts, but the answer is {answer}")
            }
            Finding::Unreadable(Unreadable::Missing) => write!(f, "the claim is missing"),
            Finding::Unreadable(Unreadable::Binary) => write!(f, "the claim is not text"),
            Finding::Unreadable(Unreadable::TooLong) => {
                write!(f, "the claim is longer than 64 KiB")
            }
            Finding::Unreadable(Unreadable::OtherWords) => {
                write!(f, "the claim is not just a count, moves, or both")
            }
            Finding::OtherCount => write!(f, "the answer is {answer}"),
            Finding::OverLimit(tilts) => write!(f, "a win on tilt {tilts} is over the limit"),
            Finding::NoWin(outcome) => outcome.fmt(f),
            Finding::CountOfOtherMoves(tilts) => {
                write!(f, "the moves win on tilt {tilts}, which is not the count")
            }
            Finding::NoMoves => write!(f, "this problem wants a count and its moves"),
            Finding::CountAlone => write!(f, "the count is right, but the moves are missing"),
            Finding::NotSolvability => {
                write!(f, "this problem's answer is {}", u8::from(answer > 0))
            }
        }
    }
}

/// Judges claim after claim.
pub struct Reviewer {
    limit: Limit,
    /// What the claims are the output of. A count may come with moves, or moves in its place.
    lines: AnswerLines,
    requires_moves: bool,
    claim: Claim,
    unlimited: Solver,
}

impl Reviewer {
    pub fn new(limit: Limit, lines: AnswerLines, grading: Grading) -> Reviewer {
        Reviewer {
            limit,
            lines,
            requires_moves: grading.requires_moves,
            claim: Claim::default(),
            unlimited: Solver::new().with_limit(Limit::None),
        }
    }

    /// `truth` is within the limit.
    #[inline]
    pub fn review(&mut self, truth: Entry<'_>, claim: &[u8]) -> Review {
        if self.is_what_we_print(truth, claim) {
            return Review { fewest_tilts: truth.fewest_tilts, finding: Finding::Right };
        }
        self.review_by_reading(truth, claim)
    }

    /// The plain twin of [`Reviewer::review`].
    pub(super) fn review_by_reading(&mut self, truth: Entry<'_>, claim: &[u8]) -> Review {
        let finding =
            self.claim.read(claim).map_or_else(Finding::Unreadable, |()| self.judge(truth));
        Review { fewest_tilts: truth.fewest_tilts, finding }
    }

    /// Most right claims are the line that `--moves` prints, and comparing is faster than reading.
    #[inline]
    fn is_what_we_print(&self, truth: Entry<'_>, claim: &[u8]) -> bool {
        let letters = truth.moves.iter().map(|&tilt| tilt as u8);
        match (truth.fewest_tilts, claim) {
            _ if self.lines == AnswerLines::Solvable => false,
            (None, b"-1") => true,
            (Some(count @ ..10), [digit, b' ', moves @ ..]) => {
                *digit == b'0' + count as u8 && letters.eq(moves.iter().copied())
            }
            _ => false,
        }
    }

    #[inline]
    fn judge(&mut self, Entry { board, fewest_tilts, moves: shortest }: Entry<'_>) -> Finding {
        let Claim { count, ref moves } = self.claim;
        let has_right_count = count == Some(self.lines.number(fewest_tilts).into());
        if self.lines == AnswerLines::Solvable {
            let is_right = moves.is_empty() && has_right_count;
            return if is_right { Finding::Right } else { Finding::NotSolvability };
        }
        let needs_both = matches!(self.lines, AnswerLines::CountAndMoves(_));
        if moves.is_empty() {
            let is_past_limit = fewest_tilts.is_none() && count > Some(self.limit.tilts().into());
            return match is_past_limit.then(|| self.unlimited.fewest_tilts(board)).flatten() {
                Some(tilts) if count == Some(tilts.into()) && !self.requires_moves => {
                    Finding::OverLimit(tilts.into())
                }
                _ if !has_right_count => Finding::OtherCount,
                _ if needs_both && fewest_tilts.is_some() => Finding::NoMoves,
                _ if self.requires_moves && fewest_tilts.is_some() => Finding::CountAlone,
                _ => Finding::Right,
            };
        }
        // Most right claims are the very solution that is at hand.
        if moves != shortest
            && let Some(failure) = Outcome::of(board, moves).failure()
        {
            return Finding::NoWin(failure);
        }
        match fewest_tilts {
            _ if count.is_some_and(|count| count != moves.len() as i64) => {
                Finding::CountOfOtherMoves(moves.len())
            }
            _ if needs_both && count.is_none() => Finding::NoMoves,
            None => Finding::OverLimit(moves.len()),
            Some(tilts) if usize::from(tilts) < moves.len() => Finding::WinsIn(moves.len()),
            Some(_) => Finding::Right,
        }
    }
}
