//! The primitives of the dense search, which only AVX-512 with VBMI2 and GFNI runs.

#[cfg(any(test, fuzzing))]
mod plain;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Scan;

/// The bytes in a vector.
pub const LANES: usize = 64;

/// The matrix for [`Vector::times`] that changes nothing. Shifted left by eight, it shifts each byte
/// right by one.
pub const SAME: u64 = 0x0102_0408_1020_4080;
/// The one that reverses the bits of each byte.
pub const MIRROR: u64 = 0x8040_2010_0804_0201;

/// The matrix that turns bit `n` into `images[n]`.
pub const fn matrix(images: [u8; 8]) -> u64 {
    crate::puzzle::inner::transpose(u64::from_le_bytes(images)).swap_bytes()
}

pub trait Simd: Scan {
    type Vector: Vector;

    /// The first [`LANES`] bytes.
    fn load(self, bytes: &[u8]) -> Self::Vector;

    /// The same 32 bytes in both halves.
    fn twice(self, half: &[u8; LANES / 2]) -> Self::Vector;

    /// Eight little-endian words.
    fn words(self, words: [u64; 8]) -> Self::Vector;

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.words([u64::from_le_bytes([byte; 8]); 8])
    }
}

/// Lanes of one byte, whose sums wrap. A set of lanes is a `u64`.
pub trait Vector:
    Copy
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// Each byte times the 8x8 matrix of bits in its word of `matrices`. Byte `7 - n` of a matrix names
    /// the bits whose parity is bit `n` of the result.
    fn times(self, matrices: Self) -> Self;

    /// For each lane, the byte of the two tables that its low seven bits name.
    fn look_up(self, tables: [Self; 2]) -> Self;

    /// For each lane, the byte of its sixteen in `table` that its low nibble names, or 0 if its top bit
    /// is set.
    fn look_up_near(self, table: Self) -> Self;

    /// Those of the lanes in which the two are equal.
    fn equals_in(self, lanes: u64, other: Self) -> u64;

    /// Those in which the two share a bit.
    fn overlaps_in(self, lanes: u64, other: Self) -> u64;

    /// `other` in these lanes, and itself in the rest.
    fn replaced_in(self, lanes: u64, other: Self) -> Self;

    /// These of its words, and zeros for the others.
    fn only_words(self, words: u8) -> Self;

    /// These lanes in order, and `filling` in the lanes behind them.
    fn packed(self, lanes: u64, filling: Self) -> Self;

    /// Overwrites the first [`LANES`] bytes.
    fn store(self, bytes: &mut [u8]);
}
