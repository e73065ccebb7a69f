use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::Packer;
use super::stage::Stage;

/// What the fast reader needs. Every CPU has an implementation.
pub trait Scan: Copy + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// Runs `work` with the instruction set switched on. All that it calls must be
    /// `#[inline(always)]`, or it is compiled without the set and runs many times slower.
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R;

    /// A bit for each of the 64 bytes of the little-endian `words`, set where it is `byte`.
    fn find(self, words: [u64; 8], byte: u8) -> u64;

    /// Whether `text` equals `pattern` wherever that is not zero.
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool;

    /// The first 128 bytes of `text`, or as many as it has, and then line ends.
    #[inline(always)]
    fn padded(self, text: &[u8]) -> [u8; 144] {
        let (mut padded, length) = ([b'\n'; _], text.len().min(128));
        padded[..length].copy_from_slice(&text[..length]);
        padded
    }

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

    /// The low bits, moved in order to the places that are set. `None` unless every CPU with this
    /// set does that quickly: AMD's with AVX2 take hundreds of cycles before Zen 3.
    #[inline(always)]
    fn deposit(self, _bits: u64, _places: u64) -> Option<u64> {
        None
    }

    /// Hints that the memory `distance` bytes past the start of `text` will be read soon.
    #[inline(always)]
    fn prefetch(self, _text: &[u8], _distance: usize) {}
}

/// The lanes in a block.
pub const LANES: usize = 16;

/// As many bytes as every instruction set can shuffle at once.
pub type Block = [u8; LANES];

/// What the `lanes` engine needs.
pub trait Simd: Scan {
    /// The blocks in a vector: 1 or 2.
    const BLOCKS: usize;
    type Vector: Vector;

    /// The blocks that `block` gives for 0, 1 and so on.
    fn gather(self, block: impl Fn(usize) -> Block) -> Self::Vector;

    /// The chosen lanes, in order, and zeros after them.
    fn pack(self, block: &Block, chosen: Packer) -> Block;

    /// The first [`Simd::BLOCKS`].
    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Self::Vector {
        self.gather(|block| blocks[block])
    }

    #[inline(always)]
    fn repeat(self, block: Block) -> Self::Vector {
        self.gather(|_| block)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.repeat([byte; _])
    }

    /// For [`Scan::matches`]: all zeros just if the text does.
    #[inline(always)]
    fn mismatches(self, text: &[u8; 128], pattern: &[u8; 128]) -> Self::Vector {
        let (text, pattern, mut all) = (text.as_chunks().0, pattern.as_chunks().0, self.splat(0));
        for first in self.vectors(text.len()) {
            let pattern = self.load(&pattern[first..]);
            all = all | (self.load(&text[first..]) ^ pattern).min(pattern);
        }
        all
    }

    /// Where each vector starts, of as many as cover these blocks.
    #[inline(always)]
    fn vectors(self, blocks: usize) -> impl Iterator<Item = usize> {
        (0..blocks.div_ceil(Self::BLOCKS)).map(|vector| vector * Self::BLOCKS)
    }
}

/// Lanes of one byte, whose sums wrap. A *mask* has all ones or all zeros in each.
pub trait Vector:
    Copy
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
    fn greater_than(self, other: Self) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    fn high_nibbles(self) -> Self;

    /// For each lane, the byte of its block that the low nibble of its index names. An index must
    /// be under 128.
    fn look_up(self, index: Self) -> Self;

    /// `chosen` in the lanes of this mask, and `other` in the rest.
    fn select(self, chosen: Self, other: Self) -> Self;

    /// Overwrites the first [`Simd::BLOCKS`].
    fn store(self, blocks: &mut [Block]);

    /// For each block of this mask, a bit for each lane.
    fn store_lanes(self, lanes: &mut [u16]);
}

/// Two little-endian words.
#[inline(always)]
pub fn block_of_words([low, high]: [u64; 2]) -> Block {
    let mut block = [0; LANES];
    block[..8].copy_from_slice(&low.to_le_bytes());
    block[8..].copy_from_slice(&high.to_le_bytes());
    block
}

/// A constant block, from what each lane holds.
macro_rules! block {
    (|$lane:ident| $byte:expr) => {{
        let (mut block, mut $lane) = ([0u8; 16], 0u8);
        while $lane < 16 {
            block[$lane as usize] = $byte;
            $lane += 1;
        }
        block
    }};
}
pub(crate) use block;

/// Evaluates an expression by [`Scan::enable`], as one of the [stages](super::stage).
macro_rules! enabled {
    ($scan:expr, $stage:ident, $work:expr) => {
        $scan.enable::<$crate::simd::stage::$stage, _>(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use enabled;

/// Implements methods that are one intrinsic each, for a wrapper of one register.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! methods {
    ($($method:ident = $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "the intrinsics of WebAssembly are safe")]
        fn $method(self, other: Self) -> Self {
            // SAFETY: a vector exists only if the CPU has its instruction set.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// The same for operators.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! operators {
    ($vector:ident: $($operator:ident::$method:ident = $intrinsic:ident),* $(,)?) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            $crate::simd::primitives::methods!($method = $intrinsic);
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) use {methods, operators};
