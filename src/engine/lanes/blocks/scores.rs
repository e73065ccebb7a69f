//! Which boards of a flight are won, and how.

use crate::engine::lanes::FLIGHT;
use crate::engine::lanes::route::Route;

/// Each field is an array over the boards, so that the compiler turns the loops into vector code.
pub struct Scores {
    /// For each board, a bit for each lane that has won. The bits are never cleared, so they name
    /// the lanes only after the tilt that first sets one.
    pub wins: [u16; FLIGHT],
    /// All ones for a board that is not yet won. As a mask, it never becomes a jump.
    pub unsolved: [u16; FLIGHT],
    /// The fewest tilts, or 0.
    pub answers: [u16; FLIGHT],
    /// The first solution in the alphabet, if moves are wanted.
    pub routes: [Route; FLIGHT],
}

impl Scores {
    pub const BLANK: Scores =
        Scores { wins: [0; _], unsolved: [u16::MAX; _], answers: [0; _], routes: [Route::NONE; _] };

    /// Gives the boards that have just been won their answer.
    #[inline(always)]
    pub fn close(&mut self, tilt: usize) {
        for board in 0..FLIGHT {
            let is_won = u16::from(self.wins[board] != 0).wrapping_neg();
            self.answers[board] |= tilt as u16 & is_won & self.unsolved[board];
            self.unsolved[board] &= !is_won;
        }
    }

    /// Takes each board's first winning lane for its route, since the lanes of the opening are in
    /// the order of the alphabet. Call it before [`Scores::close`].
    #[inline(always)]
    pub fn note_opening_routes(&mut self) {
        for board in 0..FLIGHT {
            // With no win this is past the last lane, and so worse than any solution.
            let route = Route::new(self.wins[board].trailing_zeros() as u8, 0);
            let unsolved = self.unsolved[board];
            self.routes[board].0 = route.0 & unsolved | self.routes[board].0 & !unsolved;
        }
    }
}
