//! The vector operations of the block search, which AVX2, NEON and WebAssembly all have.
//!
//! A vector is one or two *blocks* of 16 bytes, and no operation moves a byte out of its block. Each
//! operation names its instructions in this order: AVX2, NEON, WebAssembly.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::{Packer, Scan};

/// The lanes in a block.
pub const LANES: usize = 16;

/// As many bytes as every instruction set can shuffle at once.
pub type Block = [u8; LANES];

/// The token of an instruction set that has these vectors, from which they are made.
pub trait Simd: Scan {
    /// The blocks in a vector: 1 or 2.
    const BLOCKS: usize;
    type Vector: Vector;

    /// Loads a vector whose block number `n` is `block(n)`.
    fn gather(self, block: impl Fn(usize) -> Block) -> Self::Vector;

    /// Moves the chosen lanes to the front, in order, with zeros after them. It is one
    /// [`Vector::shuffle`] by the tables of a [`Packer`].
    fn pack(self, block: &Block, chosen: Packer) -> Block;

    /// Loads the first [`Simd::BLOCKS`] of the blocks.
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

    /// A vector that is all zeros just if the text [matches](Scan::matches) the pattern.
    #[inline(always)]
    fn mismatches(self, text: &[u8; 128], pattern: &[u8; 128]) -> Self::Vector {
        let (text, pattern, mut all) = (text.as_chunks().0, pattern.as_chunks().0, self.splat(0));
        for first in self.vectors(text.len()) {
            let pattern = self.load(&pattern[first..]);
            all = all | (self.load(&text[first..]) ^ pattern).min(pattern);
        }
        all
    }

    /// Cuts this many blocks into vectors, and gives the index of the first block of each.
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
    /// `self & !other`: `vpandn`, `bic`, `v128.andnot`.
    fn without(self, other: Self) -> Self;

    /// The mask of the equal lanes: `vpcmpeqb`, `cmeq`, `i8x16.eq`.
    fn equals(self, other: Self) -> Self;

    /// The mask of the greater lanes: `vpcmpgtb`, `cmhi`, `i8x16.gt_s`. All bytes must be under 128,
    /// since only some of these are signed.
    fn greater_than(self, other: Self) -> Self;

    /// `vpminub`, `umin`, `i8x16.min_u`.
    fn min(self, other: Self) -> Self;

    /// `vpmaxub`, `umax`, `i8x16.max_u`.
    fn max(self, other: Self) -> Self;

    /// Each byte shifted right by four: `vpsrlw` and `vpand`, `ushr`, `i8x16.shr_u`.
    fn high_nibbles(self) -> Self;

    /// Takes each block for a table, from which the low nibble of each index picks a byte:
    /// `vpshufb`, `tbl`, `i8x16.swizzle`. An index must be under 128.
    fn shuffle(self, indices: Self) -> Self;

    /// `chosen` in the lanes of this mask, and `other` in the rest: `vpblendvb`, `bsl`,
    /// `v128.bitselect`.
    fn select(self, chosen: Self, other: Self) -> Self;

    /// Overwrites the first [`Simd::BLOCKS`] of the blocks.
    fn store(self, blocks: &mut [Block]);

    /// Writes a number for each block of this mask, with a bit for each lane: `vpmovmskb`, three
    /// `addp`, `i8x16.bitmask`.
    fn store_lanes(self, lanes: &mut [u16]);
}

/// The block that holds two little-endian words.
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
