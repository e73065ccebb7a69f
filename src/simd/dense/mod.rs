//! The vector operations of the dense search, which only AVX-512 with VBMI2 and GFNI has.
//!
//! Unlike [those on blocks](super::Vector), they can move a byte anywhere in a vector, and their masks
//! are numbers with a bit for each lane.

#[cfg(any(test, fuzzing))]
mod plain;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Scan;

/// The bytes in a vector.
pub const DENSE_LANES: usize = 64;

/// The matrix for [`DenseVector::times`] that changes nothing. Shifted left by eight, it shifts each byte
/// right by one.
pub const SAME: u64 = 0x0102_0408_1020_4080;
/// The matrix that reverses the bits of each byte.
pub const MIRROR: u64 = 0x8040_2010_0804_0201;

/// The matrix that turns bit `n` into `images[n]`.
pub const fn matrix(images: [u8; 8]) -> u64 {
    crate::puzzle::inner::transpose(u64::from_le_bytes(images)).swap_bytes()
}

/// The token of an instruction set that has these vectors, from which they are made.
pub trait DenseSimd: Scan {
    type Vector: DenseVector;

    /// Loads the first [`DENSE_LANES`] of the bytes.
    fn load(self, bytes: &[u8]) -> Self::Vector;

    /// Loads the same 32 bytes into both halves: `vbroadcasti64x4`.
    fn twice(self, half: &[u8; DENSE_LANES / 2]) -> Self::Vector;

    /// The vector that holds eight little-endian words.
    fn words(self, words: [u64; 8]) -> Self::Vector;

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.words([u64::from_le_bytes([byte; 8]); 8])
    }
}

/// Lanes of one byte, whose sums wrap. A set of lanes is a `u64`.
pub trait DenseVector:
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
    /// Multiplies each byte by the 8x8 matrix of bits in its word of `matrices`: `vgf2p8affineqb`.
    /// Byte `7 - n` of a matrix names the bits whose parity is bit `n` of the result.
    fn times(self, matrices: Self) -> Self;

    /// Takes two vectors for one table, from which the low seven bits of each index pick a byte:
    /// `vpermt2b`.
    fn permute(table: [Self; 2], indices: Self) -> Self;

    /// Takes each 16 lanes for a table, from which the low nibble of each index picks a byte:
    /// `vpshufb`. An index of 128 or more gives 0.
    fn shuffle(self, indices: Self) -> Self;

    /// The mask of those `lanes` in which the two are equal: `vpcmpeqb`.
    fn equals_in(self, lanes: u64, other: Self) -> u64;

    /// The mask of those `lanes` in which the two share a bit: `vptestmb`.
    fn overlaps_in(self, lanes: u64, other: Self) -> u64;

    /// Has `other` in these lanes, and itself in the rest: a masked `vmovdqu8`.
    fn replaced_in(self, lanes: u64, other: Self) -> Self;

    /// Keeps these of its words, and has zeros for the others: a masked `vmovdqa64`.
    fn only_words(self, words: u8) -> Self;

    /// Moves these lanes to the front, in order, and has `filling` behind them: `vpcompressb`.
    fn packed(self, lanes: u64, filling: Self) -> Self;

    /// Overwrites the first [`DENSE_LANES`] of the bytes.
    fn store(self, bytes: &mut [u8]);
}
