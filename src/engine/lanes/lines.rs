//! A board as sixteen lines, and a marble as an offset in one of them.
//!
//! Lines 0 to 7 are the inner columns, and 8 to 15 the inner rows. A *spot* is a cell, seen along
//! the axis of the next tilt: `offset << 4 | line`. Rolling *backward* (up or left) lowers the offset.
//!
//! ```text
//! line    0 1 2 3
//!    8    . . . .     Before a vertical tilt, R is at offset 1 of line 2: spot 0x12.
//!    9    . . R .     Before a horizontal one, it is at offset 2 of line 9: spot 0x29.
//! ```
//!
//! A shuffle looks only at the low nibble, so a spot is already the index of its line.

use super::FLIGHT;
use crate::puzzle::inner::{self, FIRST_COLUMN};
use crate::puzzle::{Board, Inner};
use crate::simd::{Block, Simd, Vector, block, block_of_words};

/// The bit of a spot that says that its line is a row.
pub const IN_ROW: u8 = 8;

/// The boards of a flight. Those past its end are left from earlier ones, and their results unused.
pub struct Flight {
    /// Inner masks, in arrays so that loops over boards become vector code.
    pub open: [u64; FLIGHT],
    pub holes: [u64; FLIGHT],
    /// Red's bit, blue's and the hole's, from the lowest byte.
    pub pieces: [u64; FLIGHT],
    /// For each line, what stops a marble that rolls backward, and one that rolls forward. Bit `n`
    /// stands for the gap between offsets `n` and `n + 1`. The hole stops a marble on it.
    ///
    /// ```text
    /// offset     0   1   2   3   4   5   6   7
    /// line       .   .   O   .   #   .   .   .
    /// backward     0   1   0   0   1   0   0       before the hole, and behind a wall
    /// forward      0   0   1   1   0   0   0       behind the hole, and before a wall
    /// ```
    backward: [Block; FLIGHT],
    forward: [Block; FLIGHT],
    /// For each line, the spot that a marble has after dropping along that line's axis.
    pub drops: [Block; FLIGHT],
}

/// The lines of a board in each block.
#[derive(Clone, Copy)]
pub struct Lines<S: Simd> {
    pub simd: S,
    backward: S::Vector,
    forward: S::Vector,
    pub drops: S::Vector,
}

/// Where a marble would stop if it were alone, as offsets.
pub struct Stops<S: Simd> {
    pub backward: S::Vector,
    pub forward: S::Vector,
}

impl Flight {
    pub fn new() -> Flight {
        let (words, blocks) = ([0; _], [[0; _]; _]);
        Flight {
            open: words,
            holes: words,
            pieces: words,
            backward: blocks,
            forward: blocks,
            drops: blocks,
        }
    }

    #[inline(always)]
    pub fn load<'a>(&mut self, boards: impl ExactSizeIterator<Item = &'a Board>) {
        let count = boards.len();
        for (index, board) in boards.take(FLIGHT).enumerate() {
            let Inner { open, red, blue, hole } = board.inner();
            self.open[index] = open;
            self.pieces[index] = u32::from_le_bytes([red, blue, hole, 0]).into();
        }
        for index in 0..count.next_multiple_of(8).min(FLIGHT) {
            const GAPS: u64 = FIRST_COLUMN * 0x7F;
            let (open, hole) = (self.open[index], self.pieces[index] >> 16 & 63);
            let by_row = (!open, 1 << hole);
            let by_column = (inner::transpose(!open), 1 << (hole >> 3 | (hole & 7) << 3));
            let lines = [by_column, by_row];
            self.holes[index] = by_row.1;
            self.backward[index] =
                block_of_words(lines.map(|(walls, hole)| (walls | hole >> 1) & GAPS));
            self.forward[index] =
                block_of_words(lines.map(|(walls, hole)| (walls >> 1 | hole) & GAPS));
        }
    }

    /// The lines of consecutive boards, from `first` on.
    #[inline(always)]
    pub fn lines_from<S: Simd>(&self, simd: S, first: usize) -> Lines<S> {
        let (backward, forward) =
            (simd.load(&self.backward[first..]), simd.load(&self.forward[first..]));
        Lines { simd, backward, forward, drops: simd.load(&self.drops[first..]) }
    }

    /// The lines of any boards. `board` says which one each block of the vector is for.
    #[inline(always)]
    pub fn lines<S: Simd>(&self, simd: S, board: impl Fn(usize) -> usize) -> Lines<S> {
        Lines {
            simd,
            backward: simd.gather(|block| self.backward[board(block) % FLIGHT]),
            forward: simd.gather(|block| self.forward[board(block) % FLIGHT]),
            drops: simd.gather(|block| self.drops[board(block) % FLIGHT]),
        }
    }
}

impl<S: Simd> Lines<S> {
    /// Each marble finds the nearest barrier on either side. At offset 3 of the line above:
    ///
    /// ```text
    /// gap        0 1 2 3 4 5 6
    /// behind     1 1 1 0 0 0 0
    /// before     0 1 0 . . . .     two bits long, so it stops at offset 2
    /// after      . . . 1 0 0 0     three zeros first, so it stops at offset 3
    /// ```
    #[inline(always)]
    pub fn stops(&self, spots: S::Vector) -> Stops<S> {
        let behind = self
            .simd
            .repeat(block!(|offset| !(0xFF << (offset % 8))))
            .shuffle(spots.high_nibbles());
        let before = self.backward.shuffle(spots) & behind;
        let after = self.forward.shuffle(spots).without(behind);
        Stops { backward: bit_length(self.simd, before), forward: trailing_zeros(self.simd, after) }
    }
}

/// A marble's spot after a tilt, less its stop. The axes swap with each tilt, so the line that it
/// rolled along becomes its offset, and adding its stop gives its next line.
///
/// ```text
/// before     0 ooo a lll
/// turned     0 lll A 000     A is the other axis
/// after      0 lll A sss
/// ```
#[inline(always)]
pub fn turned<S: Simd>(simd: S, spots: S::Vector) -> S::Vector {
    simd.repeat(block!(|line| (line % 8) << 4 | !line & IN_ROW)).shuffle(spots)
}

/// The lanes whose next tilt is vertical.
#[inline(always)]
pub fn in_column<S: Simd>(simd: S, spots: S::Vector) -> S::Vector {
    (spots & simd.splat(IN_ROW)).equals(simd.splat(0))
}

/// The number of bits up to the highest set one, in bytes under 128. Each nibble is looked up
/// alone, and the greater result counts.
#[inline(always)]
fn bit_length<S: Simd>(simd: S, bytes: S::Vector) -> S::Vector {
    let low = simd.repeat(block!(|nibble| 8 - nibble.leading_zeros() as u8));
    let high = simd.repeat(block!(|nibble| 8 - (nibble << 4).leading_zeros() as u8));
    low.shuffle(bytes).max(high.shuffle(bytes.high_nibbles()))
}

/// The number of zeros below the lowest set bit, in bytes under 128. It is 7 for a byte with none.
#[inline(always)]
fn trailing_zeros<S: Simd>(simd: S, bytes: S::Vector) -> S::Vector {
    let low = simd.repeat(block!(|nibble| (nibble | 0x80).trailing_zeros() as u8));
    let high = simd.repeat(block!(|nibble| (nibble << 4 | 0x80).trailing_zeros() as u8));
    low.shuffle(bytes).min(high.shuffle(bytes.high_nibbles()))
}
