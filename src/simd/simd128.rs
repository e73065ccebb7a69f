//! WebAssembly's simd128: one block. A module that uses it does not load where it is missing, so
//! it is chosen when the crate is compiled.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::intrinsics::{methods, operators};
use super::stage::Stage;
use super::{Block, Packer, Scan, Simd, Vector, block_of_words};

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Scan for Simd128 {
    #[inline(always)]
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn find(self, [a, b, c, d, e, f, g, h]: [u64; 8], byte: u8) -> u64 {
        let bits = |words| {
            u64::from(u8x16_bitmask(self.repeat(block_of_words(words)).equals(self.splat(byte)).0))
        };
        bits([a, b]) | bits([c, d]) << 16 | bits([e, f]) << 32 | bits([g, h]) << 48
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        !v128_any_true(self.mismatches(text, pattern).0)
    }
}

impl Simd for Simd128 {
    const BLOCKS: usize = 1;
    type Vector = Bytes;

    #[inline(always)]
    fn gather(self, block: impl Fn(usize) -> Block) -> Bytes {
        // SAFETY: any 16 bytes are a vector.
        Bytes(unsafe { transmute::<Block, v128>(block(0)) })
    }

    #[inline(always)]
    fn pack(self, block: &Block, Packer { low, high }: Packer) -> Block {
        Bytes(u8x16_swizzle(self.repeat(*block).0, (self.repeat(*low) & self.repeat(*high)).0))
            .block()
    }
}

#[derive(Clone, Copy)]
pub struct Bytes(v128);

impl Bytes {
    #[inline(always)]
    fn block(self) -> Block {
        // SAFETY: a vector is 16 bytes.
        unsafe { transmute::<v128, Block>(self.0) }
    }
}

operators!(Bytes:
    Add::add = u8x16_add,
    Sub::sub = u8x16_sub,
    BitAnd::bitand = v128_and,
    BitOr::bitor = v128_or,
    BitXor::bitxor = v128_xor,
);

impl Vector for Bytes {
    methods!(
        without = v128_andnot,
        equals = u8x16_eq,
        greater_than = i8x16_gt,
        min = u8x16_min,
        max = u8x16_max
    );

    #[inline(always)]
    fn high_nibbles(self) -> Bytes {
        Bytes(u8x16_shr(self.0, 4))
    }

    #[inline(always)]
    fn shuffle(self, indices: Bytes) -> Bytes {
        Bytes(u8x16_swizzle(self.0, v128_and(indices.0, u8x16_splat(0x0F))))
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, other: Bytes) -> Bytes {
        Bytes(v128_bitselect(chosen.0, other.0, self.0))
    }

    #[inline(always)]
    fn store(self, blocks: &mut [Block]) {
        blocks[0] = self.block();
    }

    #[inline(always)]
    fn store_lanes(self, lanes: &mut [u16]) {
        lanes[0] = u8x16_bitmask(self.0);
    }
}
