//! How a tilt is written into the two bytes of each lane's [`Route`].

use super::super::OPENING_TILTS;
use super::super::route::Route;
use super::tilt::by_way;
use crate::simd::dense::{DenseSimd, DenseVector, matrix};

/// A route has a set bit for `U` and `R`. Those are the tilts that go along a row or go backward,
/// but not both.
pub struct RouteBits<S: DenseSimd> {
    /// For each byte of a route, the matrix that turns a line's axis into this tilt's bit.
    along_row: [S::Vector; 2],
    backward: [S::Vector; 2],
}

impl<S: DenseSimd> RouteBits<S> {
    /// The bits for the tilt with this number, which counts from 1.
    #[inline(always)]
    pub fn of_tilt(simd: S, number: usize) -> RouteBits<S> {
        let (opening, later) = match number {
            1 => (1 << OPENING_TILTS, 0),
            2..=OPENING_TILTS => (1 << (OPENING_TILTS - number), 0),
            _ => (0, Route::later_bit(number)),
        };
        // D, L, R and U are 0 to 3, so the first tilt has a second bit, which is set for backward.
        let second_bit = if number == 1 { opening / 2 } else { 0 };
        let [to_opening, to_later] = [opening, later].map(|bit| matrix([0, 0, 0, 0, 0, 0, bit, 0]));
        RouteBits {
            along_row: [simd.words([to_opening; 8]), simd.words([to_later; 8])],
            backward: [
                by_way(simd, [opening | second_bit; 8], [0; 8]),
                by_way(simd, [later; 8], [0; 8]),
            ],
        }
    }

    /// The routes after the tilt, for marbles that roll along these lines.
    #[inline(always)]
    pub fn added_to(&self, [opening, later]: [S::Vector; 2], lines: S::Vector) -> [S::Vector; 2] {
        [
            opening | lines.times(self.along_row[0]) ^ self.backward[0],
            later | lines.times(self.along_row[1]) ^ self.backward[1],
        ]
    }
}
