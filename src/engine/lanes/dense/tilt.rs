//! One tilt: backward (up or left) in the first half of a vector, and forward in the second.
//!
//! The first half sees its lines in a mirror, so that every marble rolls towards the high bits.
//! When a marble is added to the open cells of its line, the carry runs up to the first wall:
//!
//! ```text
//! offset       0 1 2 3 4 5 6 7
//! line         . R . . # . . .
//! open         1 1 1 1 0 1 1 1
//! plus red     1 0 0 0 1 1 1 1
//! path         0 1 1 1 0 0 0 0     the bits that the carry cleared
//! wall         0 0 0 0 1 0 0 0     the bit that it set, if any
//! ```

use super::group::Group;
use crate::simd::dense::{DenseSimd, DenseVector, MIRROR, SAME, matrix};

/// The bit of a line's index that says that it is a row.
pub const IN_ROW: u8 = 0x40;
/// The bits of a line's index that give its board.
const BOARD: u8 = 0x38;
/// In the offsets, it marks a lane that plays no part.
pub const IDLE: u8 = 0x80;

/// The positions of a vector's lanes.
#[derive(Clone, Copy)]
pub struct Marbles<S: DenseSimd> {
    /// The index of the line that each is about to roll along.
    pub red_line: S::Vector,
    pub blue_line: S::Vector,
    /// How far along those lines they are: red in the low nibble, and blue in the high one.
    pub offsets: S::Vector,
}

pub struct Tilted<S: DenseSimd> {
    pub marbles: Marbles<S>,
    pub wins: u64,
    /// The lanes in which something moved, and blue did not drop.
    pub alive: u64,
}

/// How a marble rolls if it is alone, as bits of its line.
struct Slide<S: DenseSimd> {
    start: S::Vector,
    path: S::Vector,
    wall: S::Vector,
    hole: S::Vector,
}

#[inline(always)]
pub fn tilt<S: DenseSimd>(simd: S, group: &Group<S>, marbles: Marbles<S>) -> Tilted<S> {
    const HIGH_NIBBLE: u64 = matrix([0, 0, 0, 0, 1, 2, 4, IDLE]);
    // Turns the bit of a wall into the offset before it. The result is to be xored with 7 forward
    // and with 0 backward, which are the stops if there is no wall.
    const STOP_BEFORE_WALL: u64 = matrix([0, 7, 6, 5, 4, 3, 2, 1]);

    let Marbles { red_line, blue_line, offsets } = marbles;
    let red = slide(simd, group, red_line, offsets);
    let blue = slide(simd, group, blue_line, offsets.times(simd.words([HIGH_NIBBLE; 8])));
    let share_line = red_line.equals_in(u64::MAX, blue_line);
    let starts = red.start | blue.start;

    let across = red_line & simd.splat(IN_ROW | BOARD) ^ by_way(simd, [IN_ROW; 8], [IN_ROW | 7; 8]);
    let step = by_way(simd, [u8::MAX; 8], [1; 8]);
    let [mut lines, mut passed] = [[across; 2]; 2];
    for (index, (own, other)) in [(&red, &blue), (&blue, &red)].into_iter().enumerate() {
        let line = across ^ own.wall.times(simd.words([STOP_BEFORE_WALL; 8]));
        // A marble that has the other on its path stops one cell earlier.
        lines[index] = line.replaced_in(own.path.overlaps_in(share_line, other.start), line - step);
        passed[index] = own.path & !own.start.replaced_in(share_line, starts);
    }
    let ([red_stop, blue_stop], moved) = (lines, passed[0] | passed[1]);
    let blue_stays = !blue.path.overlaps_in(u64::MAX, blue.hole);
    Tilted {
        marbles: Marbles {
            red_line: red_stop,
            blue_line: blue_stop,
            offsets: offsets_at(simd, red_line, blue_line),
        },
        wins: red.path.overlaps_in(blue_stays, red.hole),
        alive: moved.overlaps_in(blue_stays, moved),
    }
}

/// The [`Marbles::offsets`] of marbles that are on these lines of the other axis.
#[inline(always)]
pub fn offsets_at<S: DenseSimd>(simd: S, red_line: S::Vector, blue_line: S::Vector) -> S::Vector {
    const TO_HIGH_NIBBLE: u64 = matrix([0x10, 0x20, 0x40, 0, 0, 0, 0, 0]);
    red_line & simd.splat(7) | blue_line.times(simd.words([TO_HIGH_NIBBLE; 8]))
}

#[inline(always)]
fn slide<S: DenseSimd>(simd: S, group: &Group<S>, line: S::Vector, offset: S::Vector) -> Slide<S> {
    let [same, mirror] = [SAME, MIRROR].map(u64::to_le_bytes);
    // As tables, the two matrices have the bit for each offset.
    let start = by_way(simd, same, mirror).shuffle(offset);
    let open = S::Vector::permute(group.open, line).times(by_way(simd, mirror, same));
    let hole = S::Vector::permute(group.hole, line).times(by_way(simd, mirror, same));
    let sum = open + start;
    Slide { start, path: open & !sum, wall: sum & !open, hole }
}

/// A vector with one word repeated in the half that tilts backward, and another in the other half.
#[inline(always)]
pub fn by_way<S: DenseSimd>(simd: S, backward: [u8; 8], forward: [u8; 8]) -> S::Vector {
    let [backward, forward] = [u64::from_le_bytes(backward), u64::from_le_bytes(forward)];
    simd.words([backward, backward, backward, backward, forward, forward, forward, forward])
}
