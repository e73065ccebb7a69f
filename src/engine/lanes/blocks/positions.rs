//! One tilt, played in every lane of a vector.

use crate::engine::lanes::lines::{Lines, turned};
use crate::simd::{Simd, Vector, block};

/// Both marbles' [spots](crate::engine::lanes::lines) in every lane.
///
/// A lane that cannot be a shortest solution is *dead*, and has both on one spot.
#[derive(Clone, Copy)]
pub struct Positions<S: Simd> {
    pub red: S::Vector,
    pub blue: S::Vector,
}

/// What a tilt leads to. Its masks have all ones in the lanes that they name.
pub struct Tilted<S: Simd> {
    pub after: Positions<S>,
    pub wins: S::Vector,
    /// The lane was dead, blue dropped, or nothing moved.
    pub is_dead: S::Vector,
}

impl<S: Simd> Positions<S> {
    /// Gives what a tilt backward leads to in every lane, and what a tilt forward does.
    #[inline(always)]
    pub fn tilt_both_ways(self, lines: &Lines<S>) -> [Tilted<S>; 2] {
        let (red, blue) = (lines.stops(self.red), lines.stops(self.blue));
        // Marbles that meet going one way do so going the other.
        let meet = self.meet(lines, red.forward, blue.forward);
        let red_is_higher = meet & self.red.greater_than(self.blue);
        let blue_is_higher = meet.without(red_is_higher);
        // A mask is -1, so subtracting it raises an offset.
        [
            self.settle(
                lines,
                [red.backward, blue.backward],
                [red.backward - red_is_higher, blue.backward - blue_is_higher],
            ),
            self.settle(
                lines,
                [red.forward, blue.forward],
                [red.forward + blue_is_higher, blue.forward + red_is_higher],
            ),
        ]
    }

    /// Tilts forward in the lanes of the mask, and backward in the others. Each even lane must have
    /// the same position as the odd lane behind it. One slide then serves both: the even lane works
    /// out where red stops, and the odd one where blue does.
    #[inline(always)]
    pub fn tilt_twins(self, lines: &Lines<S>, forward: S::Vector) -> Tilted<S> {
        let simd = lines.simd;
        let is_odd = simd.repeat(block!(|lane| lane % 2 * 0xFF));
        let stops = lines.stops(is_odd.select(self.blue, self.red));
        let (even, odd) =
            (simd.repeat(block!(|lane| lane & !1)), simd.repeat(block!(|lane| lane | 1)));
        let red = forward.select(stops.forward.shuffle(even), stops.backward.shuffle(even));
        let blue = forward.select(stops.forward.shuffle(odd), stops.backward.shuffle(odd));
        let step_back = self.meet(lines, red, blue) & (forward | lines.simd.splat(1));
        let red_is_behind = self.red.greater_than(self.blue) ^ forward;
        let stops = [red + (step_back & red_is_behind), blue + step_back.without(red_is_behind)];
        self.settle(lines, [red, blue], stops)
    }

    /// The mask of the lanes in which the two would end on one cell, so that the one behind steps
    /// back.
    #[inline(always)]
    fn meet(self, lines: &Lines<S>, red_stop: S::Vector, blue_stop: S::Vector) -> S::Vector {
        (turned(lines.simd, self.red) + red_stop).equals(turned(lines.simd, self.blue) + blue_stop)
    }

    /// Works out the new spots, and who has dropped. `alone` has the offsets at which red and blue
    /// would stop if each were alone, and `together` those at which they do stop.
    #[inline(always)]
    fn settle(
        self,
        lines: &Lines<S>,
        alone: [S::Vector; 2],
        together: [S::Vector; 2],
    ) -> Tilted<S> {
        let Positions { red, blue } = self;
        let (red_turned, blue_turned) = (turned(lines.simd, red), turned(lines.simd, blue));
        let hole = lines.drops.shuffle(red);
        let is_lost = red.equals(blue) | (blue_turned + alone[1]).equals(hole);
        let is_still =
            together[0].equals(red.high_nibbles()) & together[1].equals(blue.high_nibbles());
        Tilted {
            after: Positions { red: red_turned + together[0], blue: blue_turned + together[1] },
            wins: (red_turned + alone[0]).equals(hole).without(is_lost),
            is_dead: is_lost | is_still,
        }
    }
}

impl<S: Simd> Tilted<S> {
    /// The positions after the tilt. A dead lane gets spot 0 for both marbles, which keeps it dead.
    #[inline(always)]
    pub fn survivors(&self) -> Positions<S> {
        Positions {
            red: self.after.red.without(self.is_dead),
            blue: self.after.blue.without(self.is_dead),
        }
    }
}
