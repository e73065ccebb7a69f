//! One tilt: backward (up or left) in the first half of a vector, and forward in the second.
//!
//! The first half sees its lines in a mirror, so that every marble rolls towards the high bits.
//! A *barrier* is the last cell before a wall, and a subtraction's borrow runs up to the first one:
//!
//! ```text
//! offset       0 1 2 3 4 5 6 7
//! line         . R . . # . . .
//! barriers     0 0 0 1 0 0 0 1
//! minus red    0 1 1 0 0 0 0 1
//! path         0 1 1 1 0 0 0 0     where the two differ
//! ```

use super::group::Group;
use crate::simd::dense::{MIRROR, SAME, Simd, Vector};

/// The bits of a line's index that give its axis, and its board.
pub const IN_ROW: u8 = 0x40;
pub const BOARD: u8 = 0x38;
/// As both marbles' offset, it marks a lane that plays no part.
pub const IDLE: u8 = 0x80;
pub const BACKWARD_LANES: u64 = u32::MAX as u64;

/// The index of the line that a marble is about to roll along, and that of the line across it.
#[derive(Clone, Copy)]
pub struct Marble<S: Simd> {
    pub line: S::Vector,
    pub offset: S::Vector,
}

pub struct Tilted<S: Simd> {
    pub red: Marble<S>,
    pub blue: Marble<S>,
    pub wins: u64,
    /// The lanes in which something moved, and blue did not drop.
    pub alive: u64,
}

/// Where a marble starts and stops if it is alone, as single bits.
struct Slide<S: Simd> {
    start: S::Vector,
    stop: S::Vector,
    drops: u64,
}

#[inline(always)]
pub fn tilt<S: Simd>(simd: S, group: &Group<S>, red: Marble<S>, blue: Marble<S>) -> Tilted<S> {
    let (red_alone, blue_alone) = (slide(simd, group, red), slide(simd, group, blue));
    let meet = red_alone.stop.equals_in(red.line.equals_in(u64::MAX, blue.line), blue_alone.stop);
    // The one that started behind steps back.
    let red_stop = red_alone.stop.halved_in(red_alone.start.is_less_in(meet, blue_alone.start));
    let blue_stop = blue_alone.stop.halved_in(blue_alone.start.is_less_in(meet, red_alone.start));
    let moved = red_stop ^ red_alone.start | blue_stop ^ blue_alone.start;

    let across = (red.line ^ simd.splat(IN_ROW)) & simd.splat(IN_ROW | BOARD);
    // Each of the three rows names the offsets that have that bit.
    let number_of_bit = by_way(simd, 0x5533_0F00_0000_0000, 0xAACC_F000_0000_0000);
    Tilted {
        red: Marble { line: across | red_stop.times(number_of_bit), offset: red.line },
        blue: Marble { line: across | blue_stop.times(number_of_bit), offset: blue.line },
        wins: red_alone.drops & !blue_alone.drops,
        alive: moved.overlaps_in(!blue_alone.drops, moved),
    }
}

#[inline(always)]
fn slide<S: Simd>(simd: S, group: &Group<S>, Marble { line, offset }: Marble<S>) -> Slide<S> {
    // As tables, the two matrices have the bit for each offset.
    let start = offset.look_up_near(by_way(simd, SAME, MIRROR));
    let before_walls = line.look_up(group.walls).times(by_way(simd, MIRROR << 8, SAME << 8));
    let barriers = before_walls ^ simd.splat(0x80);
    let path = barriers ^ (barriers - start);
    let hole = line.look_up(group.hole).times(by_way(simd, MIRROR, SAME));
    Slide { start, stop: path & barriers, drops: path.overlaps_in(u64::MAX, hole) }
}

#[inline(always)]
fn by_way<S: Simd>(simd: S, backward: u64, forward: u64) -> S::Vector {
    simd.words([backward, backward, backward, backward, forward, forward, forward, forward])
}
