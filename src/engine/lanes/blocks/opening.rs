//! The first three tilts, whose sixteen sequences fill a block in the order of the alphabet.

use super::positions::Positions;
use crate::engine::lanes::lines::{Flight, IN_ROW, turned};
use crate::engine::lanes::route::Route;
use crate::engine::lanes::{FLIGHT, OPENING_TILTS};
use crate::puzzle::Axis;
use crate::simd::{Block, Simd, Vector, block, block_of_words};

/// For each tilt, the lanes in which it goes forward.
const FORWARD: [Block; OPENING_TILTS] = [forward_lanes(0), forward_lanes(1), forward_lanes(2)];

const fn forward_lanes(tilt: usize) -> Block {
    block!(|lane| 0xFF * (Route::new(lane, 0).tilt(tilt).step() > 0) as u8)
}

/// Where each board stands after the opening.
pub struct Opening {
    pub red: [Block; FLIGHT],
    pub blue: [Block; FLIGHT],
}

impl Opening {
    pub fn new() -> Opening {
        Opening { red: [[0; _]; _], blue: [[0; _]; _] }
    }

    /// Puts the marbles on their first spots, and works out [`Flight::drops`].
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, flight: &mut Flight, boards: usize) {
        // The lanes whose first tilt is horizontal take a piece from the block's second half.
        const HALF: Block =
            block!(|lane| IN_ROW
                * matches!(Route::new(lane, 0).tilt(0).axis(), Axis::Horizontal) as u8);
        for first in simd.vectors(boards.min(FLIGHT)) {
            let bits =
                simd.gather(|block| block_of_words([flight.pieces[(first + block) % FLIGHT]; 2]));
            // From `row << 3 | column` to `row << 4 | column`.
            let in_column = bits + (bits & simd.splat(0x38));
            let in_row = turned(simd, in_column) + in_column.high_nibbles();
            let spots = simd.repeat(block!(|lane| lane / 8 * 0xFF)).select(in_row, in_column);
            spots.shuffle(simd.repeat(HALF)).store(&mut self.red[first..]);
            spots.shuffle(simd.repeat(HALF) + simd.splat(1)).store(&mut self.blue[first..]);
            spots
                .shuffle(simd.repeat(block!(|line| (!line & IN_ROW) + 2)))
                .store(&mut flight.drops[first..]);
        }
    }

    /// Plays the `tilt`th tilt, and gives each board a bit for each lane that wins.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        flight: &Flight,
        boards: usize,
        tilt: usize,
        wins: &mut [u16; FLIGHT],
    ) {
        let forward = simd.repeat(FORWARD[tilt - 1]);
        for first in simd.vectors(boards.min(FLIGHT)) {
            let before = Positions {
                red: simd.load(&self.red[first..]),
                blue: simd.load(&self.blue[first..]),
            };
            let tilted = before.tilt_twins(&flight.lines_from(simd, first), forward);
            let Positions { red, blue } = tilted.survivors();
            red.store(&mut self.red[first..]);
            blue.store(&mut self.blue[first..]);
            tilted.wins.store_lanes(&mut wins[first..]);
        }
    }
}
