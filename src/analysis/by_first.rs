//! The answer after each of the four first tilts.

use crate::engine::{Limit, Solver};
use crate::puzzle::{Board, Tilt};

/// So many boards have their next positions solved together, while those are in the cache.
const BOARDS_AT_A_TIME: usize = 256;

impl Solver {
    /// For each board and each of [`Tilt::ALL`], the fewest tilts that win and begin with that one,
    /// or `None` if no number within the limit does. A first tilt that moves nothing counts too.
    ///
    /// ```
    /// use marble_escape::{Board, Solver};
    ///
    /// let board: Board = "
    ///     ######
    ///     ##ROB#
    ///     ######"
    ///     .parse()?;
    /// let [down, left, right, up] = Solver::new().tilts_by_first_each(&[board])[0];
    ///
    /// assert_eq!((down, left, right, up), (Some(2), None, Some(1), Some(2)));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn tilts_by_first_each(&mut self, boards: &[Board]) -> Vec<[Option<u16>; 4]> {
        let (limit, mut counts) = (self.limit(), vec![[None; 4]; boards.len()]);
        let one_less = match limit {
            Limit::Tilts(0) => return counts,
            Limit::Tilts(tilts) => Limit::Tilts(tilts - 1),
            Limit::None => Limit::None,
        };
        *self = std::mem::take(self).with_limit(one_less);
        let batches = boards.chunks(BOARDS_AT_A_TIME).zip(counts.chunks_mut(BOARDS_AT_A_TIME));
        for (boards, counts) in batches {
            self.count_by_first(boards, counts.as_flattened_mut());
        }
        *self = std::mem::take(self).with_limit(limit);
        counts
    }

    fn count_by_first(&mut self, boards: &[Board], counts: &mut [Option<u16>]) {
        let room = counts.len();
        let (mut going_on, mut waiting) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let first_tilts = boards.iter().flat_map(|board| Tilt::ALL.map(|tilt| (board, tilt)));
        for ((board, tilt), count) in first_tilts.zip(counts) {
            let after = board.tilt(board.start(), tilt);
            match board.with_position(after) {
                Ok(later) => {
                    going_on.push(later);
                    waiting.push(count);
                }
                Err(_) => *count = after.is_won().then_some(1),
            }
        }
        for (count, rest) in waiting.into_iter().zip(self.fewest_tilts_each(&going_on)) {
            *count = rest.map(|rest| rest + 1);
        }
    }
}
