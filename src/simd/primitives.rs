use std::ops::{BitAnd, BitOr, BitXor};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// What the fast reader needs. Every CPU has an implementation.
pub trait Scan: Copy + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// Runs `work` with the instruction set switched on. All that it calls must be
    /// `#[inline(always)]`, or it is compiled without the set and runs many times slower.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    /// A bit for each of the 64 bytes of the little-endian `words`, set where it is `byte`.
    fn find(self, words: [u64; 8], byte: u8) -> u64;

    /// Whether `text` equals `pattern` wherever that is not zero.
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool;

    /// Eight little-endian words, of which the first starts at `start`, under 32, and each next
    /// one `stride` bytes further on, under 16. Bytes from beyond the first 128 may be anything.
    #[inline(always)]
    fn rows(self, text: &[u8; 144], start: u8, stride: u8) -> [u64; 8] {
        let mut rows = [0; 8];
        for (index, row) in rows.iter_mut().enumerate() {
            // The remainders show the compiler that the row lies within the text.
            let start = usize::from(start % 32) + index * usize::from(stride % 16);
            *row = u64::from_le_bytes(*text[start..].first_chunk().expect("within the text"));
        }
        rows
    }

    /// Hints that the memory `distance` bytes past the start of `text` will be read soon.
    #[inline(always)]
    fn prefetch(self, _text: &[u8], _distance: usize) {}
}

/// What the `lanes` engine needs.
///
/// A vector has a first and a second half, and look-ups give each half data of its own.
pub trait Simd: Scan {
    /// The bytes in a vector: 32 or 64.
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

/// Implements operators for a wrapper of one register.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operators {
    ($vector:ident: $($operator:ident::$method:ident = $intrinsic:ident),* $(,)?) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only if the CPU has its instruction set.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use operators;
