//! One tilt, played in every lane of a vector.

use super::tables::LineTables;
use crate::puzzle::Axis;
use crate::simd::wide::{Simd, Vector};

/// A position in every lane. A cell is `row * 8 + column`, as an [index](Simd::SECOND_HALF_INDEX).
///
/// A lane that cannot be a shortest solution is *dead*, and has blue on red's cell. From then on
/// the two roll as one, so red never drops alone. Its cells mean nothing, and need not be indices.
#[derive(Clone, Copy)]
pub struct Node<S: Simd> {
    red: S::Vector,
    blue: S::Vector,
}

/// What stays the same on a board.
#[derive(Clone, Copy)]
pub struct Ground<S: Simd> {
    pub tables: LineTables,
    hole: S::Vector,
}

/// What a tilt leads to.
pub struct Tilted<S: Simd> {
    pub node: Node<S>,
    pub wins: S::Mask,
    /// The lanes, live or dead, in which something moved and blue did not drop.
    pub goes_on: S::Mask,
}

/// The direction of a tilt in every lane, as the constants that playing it takes.
#[derive(Clone, Copy)]
pub struct Heading<S: Simd> {
    simd: S,
    /// That of the first half. The second takes the other.
    axis: Axis,
    forward: S::Mask,
    /// For each half, the first of the bits of a cell that the tilt changes.
    offset_starts: [u8; 2],
    /// Those bits.
    offset: S::Vector,
    /// What takes a marble one cell back.
    step_back: S::Vector,
    /// All ones where it goes forward. Of two cells xor this, the lesser is ahead.
    flip: S::Vector,
}

impl<S: Simd> Heading<S> {
    /// `U` or `R` in the `late` lanes, and `D` or `L` in the others.
    #[inline(always)]
    pub fn new(simd: S, axis: Axis, late: u64) -> Heading<S> {
        let second_half = u64::MAX << (S::LANES / 2);
        let ([first, second], vertical) = match axis {
            Axis::Vertical => ([3, 0], !second_half),
            Axis::Horizontal => ([0, 3], second_half),
        };
        // Forward is towards higher cells: `R`, but `D`.
        let forward = simd.mask(late ^ vertical);
        let two_steps_back = simd.halves(0xFE << first, 0xFE << second);
        Heading {
            simd,
            axis,
            forward,
            offset_starts: [first, second],
            offset: simd.halves(7 << first, 7 << second),
            step_back: simd.halves(1 << first, 1 << second).add_in(forward, two_steps_back),
            flip: simd.splat(0).replace_in(forward, simd.splat(0xFF)),
        }
    }

    /// Where a marble would stop if it were alone. For a vertical tilt forward:
    ///
    /// ```text
    /// cell      00 rrr ccc
    /// entry     0fff 0bbb      the row where it stops going forward, and backward
    /// stop      ?? fff ???
    /// result    00 fff ccc
    /// ```
    #[inline(always)]
    fn slide(&self, tables: S::Tables, cell: S::Vector) -> S::Vector {
        let entry = self.simd.look_up(tables, cell);
        let stop = self.simd.nibbles(entry, self.forward, self.offset_starts);
        cell ^ (cell ^ stop) & self.offset
    }
}

#[inline(always)]
fn in_every_lane<S: Simd>(simd: S, cell: u8) -> S::Vector {
    simd.splat(cell) | simd.halves(0, S::SECOND_HALF_INDEX)
}

impl<S: Simd> Ground<S> {
    pub fn blank(simd: S) -> Ground<S> {
        Ground { tables: LineTables::BLANK, hole: simd.splat(0) }
    }

    #[inline(always)]
    pub fn set_hole(&mut self, simd: S, hole: u8) {
        self.hole = in_every_lane(simd, hole);
    }
}

impl<S: Simd> Node<S> {
    /// The starting position in every lane.
    #[inline(always)]
    pub fn start(simd: S, red: u8, blue: u8) -> Node<S> {
        Node { red: in_every_lane(simd, red), blue: in_every_lane(simd, blue) }
    }

    #[inline(always)]
    pub fn tilt(&self, ground: &Ground<S>, heading: &Heading<S>) -> Tilted<S> {
        let Heading { simd, axis, step_back, flip, .. } = *heading;
        let Ground { ref tables, hole } = *ground;
        let tables = simd.tables(tables.along(axis), tables.along(axis.other()));
        let (red, blue) = (heading.slide(tables, self.red), heading.slide(tables, self.blue));
        let blue_stays = blue.differs(hole);
        let wins = red.equals_in(blue_stays, hole);

        // Of two marbles that meet on one cell, the one that started behind steps back.
        let (meet, red_start, blue_start) = (red.equals(blue), self.red ^ flip, self.blue ^ flip);
        let red_step = simd.splat(0).replace_in(blue_start.less_than(red_start), step_back);
        let blue_step = simd.splat(0).replace_in(red_start.less_than(blue_start), step_back);
        let (red, blue) = (red.add_in(meet, red_step), blue.add_in(meet, blue_step));

        let goes_on = (red ^ self.red | blue ^ self.blue).differs_in(blue_stays, simd.splat(0));
        Tilted { node: Node { red, blue }, wins, goes_on }
    }

    /// Kills all other lanes.
    #[inline(always)]
    pub fn only(&self, lanes: S::Mask) -> Node<S> {
        Node { red: self.red, blue: self.red.replace_in(lanes, self.blue) }
    }

    #[inline(always)]
    pub fn live_lanes(&self) -> S::Mask {
        self.red.differs(self.blue)
    }

    /// Those of the lanes in which red stands on one of the cells. Each half has its own set.
    #[inline(always)]
    pub fn with_red_on(&self, simd: S, cells: [u64; 2], lanes: S::Mask) -> u64 {
        simd.lanes_in(cells, self.red, lanes)
    }

    /// Each of the lanes twice, once for each direction of the next tilt. The rest are dead.
    #[inline(always)]
    pub fn pack_twice(&self, simd: S, lanes: u64) -> Node<S> {
        Node { red: simd.pack_twice(self.red, lanes), blue: simd.pack_twice(self.blue, lanes) }
    }
}
