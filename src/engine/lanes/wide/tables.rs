//! Per-cell slide tables, with both directions of an axis in one byte.
//!
//! Seen along an axis, a cell is an *offset* in a *line*: a column in a row, or a row in a column.
//! An entry's low nibble is the offset where a lone marble stops when it rolls *backward*, towards
//! offset 0, and its high nibble where it stops going *forward*. The hole stops it too.
//!
//! ```text
//! offset    0  1  2  3  4  5  6  7
//! line      .  .  O  .  #  .  .  .
//! backward  0  0     2     5  5  5
//! forward   2  2     3     7  7  7
//! ```

use crate::puzzle::Axis;
use crate::simd::wide::{Simd, Vector};

/// What stops a marble along one axis. Each word has a byte for each line, whose bit `n` stands
/// for the gap between offsets `n` and `n + 1`.
#[derive(Clone, Copy)]
pub struct Barriers {
    pub backward: u64,
    pub forward: u64,
}

impl Barriers {
    /// From masks that have a byte for each line.
    #[inline(always)]
    pub fn new(open: u64, hole: u64) -> Barriers {
        Barriers { backward: !open | hole >> 1, forward: !open >> 1 | hole }
    }
}

/// For each axis, an entry for each cell.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct LineTables([[u8; 64]; 2]);

impl LineTables {
    pub const BLANK: LineTables = LineTables([[0; _]; _]);

    /// Each lane takes its cell's line, and finds the nearest barrier on either side.
    #[inline(always)]
    pub fn build<S: Simd>(&mut self, simd: S, axis: Axis, barriers: Barriers) {
        let Geometry { lines, gaps_before, gaps_after } = &GEOMETRY[axis as usize];
        for first in (0..64).step_by(S::LANES) {
            let lines = simd.load(&lines[first..]);
            let before = simd.bytes_of(barriers.backward, lines) & simd.load(&gaps_before[first..]);
            let after = simd.bytes_of(barriers.forward, lines) & simd.load(&gaps_after[first..]);
            before.outer_bits(after).store(&mut self.0[axis as usize][first..]);
        }
    }

    #[inline(always)]
    pub fn along(&self, axis: Axis) -> &[u8; 64] {
        &self.0[axis as usize]
    }
}

/// Where each cell is, seen along one axis.
struct Geometry {
    lines: [u8; 64],
    gaps_before: [u8; 64],
    gaps_after: [u8; 64],
}

const GEOMETRY: [Geometry; 2] =
    [Geometry::along(Axis::Vertical), Geometry::along(Axis::Horizontal)];

impl Geometry {
    const fn along(axis: Axis) -> Geometry {
        let mut geometry = Geometry { lines: [0; _], gaps_before: [0; _], gaps_after: [0; _] };
        let mut cell = 0;
        while cell < 64 {
            let (line, offset) = match axis {
                Axis::Vertical => (cell % 8, cell / 8),
                Axis::Horizontal => (cell / 8, cell % 8),
            };
            geometry.lines[cell] = line as u8;
            geometry.gaps_before[cell] = !(0xFF << offset);
            geometry.gaps_after[cell] = 0x7F & 0xFF << offset;
            cell += 1;
        }
        geometry
    }
}
