//! The answer after each of the four first tilts.

use crate::engine::{Limit, Solver};
use crate::puzzle::{Board, Maze, Tilt};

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
            self.count_by_first(boards, counts);
        }
        *self = std::mem::take(self).with_limit(limit);
        counts
    }

    fn count_by_first(&mut self, boards: &[Board], counts: &mut [[Option<u16>; 4]]) {
        let room = 4 * boards.len();
        let (mut going_on, mut waiting) = (Vec::with_capacity(room), Vec::with_capacity(room));
        for (board, counts) in boards.iter().zip(counts) {
            for (tilt, count) in Tilt::ALL.into_iter().zip(counts) {
                match board.inner().marbles_after(tilt) {
                    [Some(red), Some(blue)] => {
                        going_on.push(Maze::of(board).with_marbles(red, blue));
                        waiting.push(count);
                    }
                    [None, Some(_)] => *count = Some(1),
                    [_, None] => {}
                }
            }
        }
        for (count, rest) in waiting.into_iter().zip(self.fewest_tilts_each(&going_on)) {
            *count = rest.map(|rest| rest + 1);
        }
    }
}
