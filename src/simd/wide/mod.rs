//! The primitives of the search that gives a board a whole vector, which only AVX-512 runs.

#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(test)]
mod plain;
#[cfg(test)]
mod tests;

use std::ops::{BitAnd, BitOr, BitXor};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Scan;
#[cfg(target_arch = "x86_64")]
pub use avx512::Avx512;
#[cfg(test)]
pub use plain::Plain;

/// A vector has a first and a second half, and look-ups give each half data of its own.
pub trait Simd: Scan {
    /// The bytes in a vector.
    const LANES: usize;
    /// An *index* is a number under 64, plus this in the second half.
    const SECOND_HALF_INDEX: u8;
    type Vector: Vector<Mask = Self::Mask>;
    type Mask: Mask;
    /// A table of 64 bytes for each half, in the form that suits [`Simd::look_up`].
    type Tables: Copy;

    fn splat(self, byte: u8) -> Self::Vector;

    /// One byte throughout the first half, and another throughout the second.
    fn halves(self, first: u8, second: u8) -> Self::Vector;

    /// The first [`Simd::LANES`] bytes.
    fn load(self, bytes: &[u8]) -> Self::Vector;

    /// The lanes whose bits are set.
    fn mask(self, lanes: u64) -> Self::Mask;

    /// For each lane, the byte of the little-endian word at this place, which is under 8.
    fn bytes_of(self, word: u64, places: Self::Vector) -> Self::Vector;

    fn tables(self, first: &[u8; 64], second: &[u8; 64]) -> Self::Tables;

    /// For each lane, the byte at this index of its half's table.
    fn look_up(self, tables: Self::Tables, index: Self::Vector) -> Self::Vector;

    /// Each lane's high nibble where `high`, and else its low one, moved to start at the bit that
    /// `starts` gives for its half, which is at most 4. The other bits may become anything.
    fn nibbles(self, bytes: Self::Vector, high: Self::Mask, starts: [u8; 2]) -> Self::Vector;

    /// Those of the lanes in which the bit at this index of their half's set is set.
    fn lanes_in(self, sets: [u64; 2], index: Self::Vector, among: Self::Mask) -> u64;

    /// Fills both quarters of each half with that half's `chosen` lanes, in order, and zeros
    /// after them. They must fit.
    fn pack_twice(self, vector: Self::Vector, chosen: u64) -> Self::Vector;
}

/// What fits a register, and may be kept in a [`Solver`](crate::Solver).
pub trait Register:
    Copy
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
}

/// Lanes of one byte.
pub trait Vector: Register {
    type Mask;

    fn equals(self, other: Self) -> Self::Mask;

    fn differs(self, other: Self) -> Self::Mask;

    /// Those of the lanes in which the two are equal.
    fn equals_in(self, lanes: Self::Mask, other: Self) -> Self::Mask;

    /// Those of the lanes in which they differ.
    fn differs_in(self, lanes: Self::Mask, other: Self) -> Self::Mask;

    /// The two must agree in their top bit.
    fn less_than(self, other: Self) -> Self::Mask;

    /// In the low nibble the bit length of `self`, and in the high one the trailing zeros of
    /// `other`, or 7 if it is zero. Both must be under 128.
    fn outer_bits(self, other: Self) -> Self;

    /// Adds `other` in these lanes, wrapping.
    fn add_in(self, lanes: Self::Mask, other: Self) -> Self;

    /// `other` in these lanes, and `self` in the rest.
    fn replace_in(self, lanes: Self::Mask, other: Self) -> Self;

    /// Overwrites the first [`Simd::LANES`] bytes.
    fn store(self, bytes: &mut [u8]);
}

/// A set of lanes.
pub trait Mask: Register {
    fn any(self) -> bool;

    /// A bit for each lane in it.
    fn lanes(self) -> u64;
}

impl Mask for u64 {
    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn lanes(self) -> u64 {
        self
    }
}

impl Register for u64 {}
