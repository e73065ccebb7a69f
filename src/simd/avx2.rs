//! AVX2: two blocks.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::intrinsics::{methods, operators};
use super::scan::FRAME;
use super::stage::Stage;
use super::{Block, Packer, Scan, Simd, Vector};

/// Proof that the CPU has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline(always)]
    fn words(self, [a, b, c, d]: [u64; 4]) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64) })
    }

    #[inline(always)]
    fn bytes(self, bytes: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX2, and the load reads the slice's 32 bytes.
        Bytes(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }
}

impl Scan for Avx2 {
    #[inline(always)]
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found these features.
        unsafe { S::avx2(work) }
    }

    #[inline(always)]
    fn find(self, [a, b, c, d, e, f, g, h]: [u64; 8], byte: u8) -> u64 {
        let low = self.words([a, b, c, d]).equals(self.splat(byte));
        let high = self.words([e, f, g, h]).equals(self.splat(byte));
        u64::from(low.lanes()) | u64::from(high.lanes()) << 32
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mismatches = self.mismatches(text, pattern);
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(mismatches.0, mismatches.0) == 1 }
    }

    /// Each row gets 16 bits, in which `vpmullw` shifts it to where it starts within a byte. Two
    /// `vpshufb` then take the low and the high halves to their bytes.
    #[inline(always)]
    fn framed(self, rows: u64) -> u128 {
        // SAFETY: `self` proves AVX2, and any 16 bytes are both a number and a register.
        unsafe {
            let wide = _mm_cvtepu8_epi16(_mm_cvtsi64_si128(rows as i64));
            let shifted = _mm_mullo_epi16(wide, _mm_setr_epi16(8, 32, 128, 2, 8, 32, 128, 2));
            let low = _mm_setr_epi8(-1, 0, 2, 4, -1, 6, 8, 10, 12, -1, 14, -1, -1, -1, -1, -1);
            let high = _mm_setr_epi8(-1, -1, 1, 3, 5, -1, 7, 9, 11, 13, -1, 15, -1, -1, -1, -1);
            let (low, high) = (_mm_shuffle_epi8(shifted, low), _mm_shuffle_epi8(shifted, high));
            let frame = transmute::<u128, __m128i>(FRAME);
            transmute::<__m128i, u128>(_mm_or_si128(frame, _mm_or_si128(low, high)))
        }
    }

    #[inline(always)]
    fn prefetch(self, text: &[u8], distance: usize) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(distance).cast()) }
    }
}

impl Simd for Avx2 {
    const BLOCKS: usize = 2;
    type Vector = Bytes;

    #[inline(always)]
    fn gather(self, block: impl Fn(usize) -> Block) -> Bytes {
        let (first, second) = (block(0), block(1));
        // SAFETY: `self` proves AVX2, and each load reads its block.
        Bytes(unsafe { _mm256_loadu2_m128i(second.as_ptr().cast(), first.as_ptr().cast()) })
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Bytes {
        self.bytes(blocks.as_flattened())
    }

    #[inline(always)]
    fn pack(self, block: &Block, Packer { low, high }: Packer) -> Block {
        // SAFETY: `self` proves AVX2, and any 16 bytes are both a block and a register.
        unsafe {
            let [block, low, high] = transmute::<[Block; 3], [__m128i; 3]>([*block, *low, *high]);
            transmute::<__m128i, Block>(_mm_shuffle_epi8(block, _mm_and_si128(low, high)))
        }
    }
}

/// Exists only on a CPU with AVX2.
#[derive(Clone, Copy)]
pub struct Bytes(__m256i);

impl Bytes {
    #[inline(always)]
    fn lanes(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }
}

operators!(Bytes:
    Add::add = _mm256_add_epi8,
    Sub::sub = _mm256_sub_epi8,
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256,
);

impl Vector for Bytes {
    methods!(
        equals = _mm256_cmpeq_epi8,
        greater_than = _mm256_cmpgt_epi8,
        min = _mm256_min_epu8,
        max = _mm256_max_epu8,
        shuffle = _mm256_shuffle_epi8,
    );

    #[inline(always)]
    fn without(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_srli_epi16::<4>(self.0) }) & Avx2(()).splat(0x0F)
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_blendv_epi8(other.0, chosen.0, self.0) })
    }

    #[inline(always)]
    fn store(self, blocks: &mut [Block]) {
        // SAFETY: `self` proves AVX2, and the store writes the slice's 32 bytes.
        unsafe { _mm256_storeu_si256(blocks[..2].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn store_lanes(self, lanes: &mut [u16]) {
        lanes[..2].copy_from_slice(&[self.lanes() as u16, (self.lanes() >> 16) as u16]);
    }
}
