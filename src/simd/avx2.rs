//! AVX2: 32 lanes. Its byte shuffle stays within 16 bytes, which is just one half.

use std::arch::x86_64::*;

use super::primitives::operators;
use super::{Scan, Simd, Vector};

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
    fn bytes(self, bytes: &[u8; 32]) -> Bytes {
        // SAFETY: `self` proves AVX2, and the load reads the array's 32 bytes.
        Bytes(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn quarter(self, first: &[u64; 8], second: &[u64; 8], quarter: usize) -> Bytes {
        let (first, second) = (&first[2 * quarter..][..2], &second[2 * quarter..][..2]);
        // SAFETY: `self` proves AVX2, and each load reads its slice's 16 bytes.
        Bytes(unsafe { _mm256_loadu2_m128i(second.as_ptr().cast(), first.as_ptr().cast()) })
    }
}

impl Scan for Avx2 {
    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn find(self, [a, b, c, d, e, f, g, h]: [u64; 8], byte: u8) -> u64 {
        let low = self.words([a, b, c, d]).equals(self.splat(byte));
        let high = self.words([e, f, g, h]).equals(self.splat(byte));
        low.high_bits() | high.high_bits() << 32
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mut mismatches = self.splat(0);
        for (text, pattern) in text.as_chunks().0.iter().zip(pattern.as_chunks().0) {
            let (text, pattern) = (self.bytes(text), self.bytes(pattern));
            mismatches = mismatches | (text ^ pattern).min(pattern);
        }
        !mismatches.any()
    }

    #[inline(always)]
    fn prefetch(self, text: &[u8], distance: usize) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(distance).cast()) }
    }
}

impl Simd for Avx2 {
    const LANES: usize = 32;
    type Vector = Bytes;
    /// Four quarters of 16 bytes, each stored xor the one before.
    type Tables = [Bytes; 4];

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn halves(self, first: u8, second: u8) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_blend_epi32::<0xF0>(self.splat(first).0, self.splat(second).0) })
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 64]) -> Bytes {
        self.bytes(&bytes.as_chunks().0[0])
    }

    #[inline(always)]
    fn tables(self, first: &[u64; 8], second: &[u64; 8]) -> [Bytes; 4] {
        let (a, b) = (self.quarter(first, second, 0), self.quarter(first, second, 1));
        let (c, d) = (self.quarter(first, second, 2), self.quarter(first, second, 3));
        [a, a ^ b, b ^ c, c ^ d]
    }

    /// A negative index shuffles to zero. So an index into the third quarter, say, picks up
    /// `a ^ (a ^ b) ^ (b ^ c)` and nothing of the fourth, which leaves `c`.
    #[inline(always)]
    fn look_up(self, [a, b, c, d]: [Bytes; 4], word: Bytes, byte: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        let index = Bytes(unsafe { _mm256_slli_epi16::<3>(word.0) }) | byte;
        (a.shuffle(index) ^ b.shuffle(index - self.splat(16)))
            ^ (c.shuffle(index - self.splat(32)) ^ d.shuffle(index - self.splat(48)))
    }

    #[inline(always)]
    fn any_in(self, [first, second]: [u64; 2], byte: Bytes, bit: Bytes, among: Bytes) -> bool {
        let wanted = self.words([0x8040_2010_0804_0201; 4]).shuffle(bit);
        (self.words([first, first, second, second]).shuffle(byte) & wanted).min(among).any()
    }
}

/// Exists only on a CPU with AVX2.
#[derive(Clone, Copy)]
pub struct Bytes(__m256i);

impl Bytes {
    /// Not zero just where both are not.
    #[inline(always)]
    fn min(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_min_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn shuffle(self, index: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_shuffle_epi8(self.0, index.0) })
    }

    #[inline(always)]
    fn high_bits(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        u64::from(unsafe { _mm256_movemask_epi8(self.0) } as u32)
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
    #[inline(always)]
    fn without(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_cmpeq_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn less_than(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_cmpgt_epi8(other.0, self.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_srli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, otherwise: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_blendv_epi8(otherwise.0, chosen.0, self.0) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        self.equals(Avx2(()).splat(0)).high_bits() ^ 0xFFFF_FFFF
    }
}
