use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};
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

    /// Hints that the memory `distance` bytes behind the start of `text` will be read soon.
    #[inline(always)]
    fn prefetch(self, _text: &[u8], _distance: usize) {}
}

/// What the `lanes` engine needs.
///
/// A vector has a first and a second half, and look-ups give each half data of its own.
pub trait Simd: Scan {
    /// The bytes in a vector: 32 or 64.
    const LANES: usize;
    type Vector: Vector;
    /// A table of 64 bytes for each half, in the form that suits [`Simd::look_up`].
    type Tables: Copy;

    fn splat(self, byte: u8) -> Self::Vector;

    /// One byte throughout the first half, and another throughout the second.
    fn halves(self, first: u8, second: u8) -> Self::Vector;

    /// The first [`Simd::LANES`] bytes.
    fn load(self, bytes: &[u8; 64]) -> Self::Vector;

    /// Each table is eight little-endian words.
    fn tables(self, first: &[u64; 8], second: &[u64; 8]) -> Self::Tables;

    /// For each lane, byte `byte` of word `word` of its half's table. Both must be under 8.
    fn look_up(self, tables: Self::Tables, word: Self::Vector, byte: Self::Vector) -> Self::Vector;

    /// Whether, in some lane where `among` is not zero, bit `bit` of byte `byte` of its half's set
    /// is set. Both must be under 8.
    fn any_in(
        self,
        sets: [u64; 2],
        byte: Self::Vector,
        bit: Self::Vector,
        among: Self::Vector,
    ) -> bool;
}

/// Lanes of one byte. Arithmetic wraps, and a comparison gives `0xFF` or 0.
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
{
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    fn equals(self, other: Self) -> Self;

    /// Both must be under 128.
    fn less_than(self, other: Self) -> Self;

    /// Moves each lane's high four bits to the low four. The high four may become anything.
    fn high_nibbles(self) -> Self;

    /// `chosen` where `self` is `0xFF`, and `otherwise` where it is 0.
    fn select(self, chosen: Self, otherwise: Self) -> Self;

    /// Whether some lane is not zero.
    fn any(self) -> bool;

    /// A bit for each lane that is not zero.
    fn nonzero_lanes(self) -> u64;
}

/// Implements [`Vector`]'s operators for a wrapper of one register.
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
