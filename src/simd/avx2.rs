//! AVX2: 32 lanes. Its byte shuffle stays within 16 bytes, which is just one half.

use std::arch::x86_64::*;

use super::packing;
use super::primitives::operators;
use super::{Mask, Register, Scan, Simd, Vector};

const BIT_OF_PLACE: u64 = 0x8040_2010_0804_0201;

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
    fn quarter(self, first: &[u8; 64], second: &[u8; 64], quarter: usize) -> Bytes {
        let (first, second) = (&first[16 * quarter..][..16], &second[16 * quarter..][..16]);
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
        low.lanes() | high.lanes() << 32
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mut mismatches = self.splat(0);
        for (text, pattern) in text.chunks(32).zip(pattern.chunks(32)) {
            let (text, pattern) = (self.load(text), self.load(pattern));
            mismatches = mismatches | (text ^ pattern).min(pattern);
        }
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(mismatches.0, mismatches.0) == 1 }
    }

    #[inline(always)]
    fn prefetch(self, text: &[u8], distance: usize) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(distance).cast()) }
    }
}

impl Simd for Avx2 {
    const LANES: usize = 32;
    const SECOND_HALF_INDEX: u8 = 0;
    type Vector = Bytes;
    type Mask = Bytes;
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
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX2, and the load reads the slice's 32 bytes.
        Bytes(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn mask(self, lanes: u64) -> Bytes {
        let bytes =
            self.words([0, 8, 16, 24].map(|first| (lanes >> first & 0xFF) * 0x0101_0101_0101_0101));
        let places = self.words([BIT_OF_PLACE; 4]);
        (bytes & places).equals(places)
    }

    #[inline(always)]
    fn bytes_of(self, word: u64, places: Bytes) -> Bytes {
        self.words([word; 4]).shuffle(places)
    }

    #[inline(always)]
    fn tables(self, first: &[u8; 64], second: &[u8; 64]) -> [Bytes; 4] {
        let (a, b) = (self.quarter(first, second, 0), self.quarter(first, second, 1));
        let (c, d) = (self.quarter(first, second, 2), self.quarter(first, second, 3));
        [a, a ^ b, b ^ c, c ^ d]
    }

    /// A negative index shuffles to zero. So an index into the third quarter, say, picks up
    /// `a ^ (a ^ b) ^ (b ^ c)` and nothing of the fourth, which leaves `c`.
    #[inline(always)]
    fn look_up(self, [a, b, c, d]: [Bytes; 4], index: Bytes) -> Bytes {
        (a.shuffle(index) ^ b.shuffle(index - self.splat(16)))
            ^ (c.shuffle(index - self.splat(32)) ^ d.shuffle(index - self.splat(48)))
    }

    #[inline(always)]
    fn nibbles(self, bytes: Bytes, high: Bytes, starts: [u8; 2]) -> Bytes {
        let [first, second] = starts.map(u64::from);
        let starts = self.words([first, first, second, second]);
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe {
            let nibbles = _mm256_blendv_epi8(bytes.0, _mm256_srli_epi16::<4>(bytes.0), high.0);
            _mm256_sllv_epi64(nibbles, starts.0)
        })
    }

    #[inline(always)]
    fn lanes_in(self, [first, second]: [u64; 2], index: Bytes, among: Bytes) -> u64 {
        // SAFETY: `self` proves AVX2.
        let byte = Bytes(unsafe { _mm256_srli_epi16::<3>(index.0) }) & self.splat(7);
        let bit = self.words([BIT_OF_PLACE; 4]).shuffle(index);
        let sets = self.words([first, first, second, second]);
        (sets.shuffle(byte) & bit).equals_in(among, bit).lanes()
    }

    #[inline(always)]
    fn pack_twice(self, vector: Bytes, chosen: u64) -> Bytes {
        vector.shuffle(self.words(packing::sources(chosen)))
    }
}

/// Exists only on a CPU with AVX2. As a mask, its lanes are `0xFF` or 0.
#[derive(Clone, Copy)]
pub struct Bytes(__m256i);

impl Bytes {
    /// `self & !other`.
    #[inline(always)]
    fn without(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    /// The lesser in each lane, unsigned.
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
    fn high_nibbles(self) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_srli_epi16::<4>(self.0) }) & Avx2(()).splat(0x0F)
    }
}

operators!(Bytes:
    Add::add = _mm256_add_epi8,
    Sub::sub = _mm256_sub_epi8,
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256,
);

impl Register for Bytes {}

impl Vector for Bytes {
    type Mask = Bytes;

    #[inline(always)]
    fn equals(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_cmpeq_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn differs(self, other: Bytes) -> Bytes {
        Avx2(()).splat(0xFF).without(self.equals(other))
    }

    #[inline(always)]
    fn equals_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        lanes & self.equals(other)
    }

    #[inline(always)]
    fn differs_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        lanes.without(self.equals(other))
    }

    #[inline(always)]
    fn less_than(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_cmpgt_epi8(other.0, self.0) })
    }

    #[inline(always)]
    fn outer_bits(self, other: Bytes) -> Bytes {
        // Each nibble is looked up alone, in a table of 16 bytes that reads from the right.
        let table = |low, high| Avx2(()).words([low, high, low, high]);
        let low_length = table(0x0303_0303_0202_0100, 0x0404_0404_0404_0404).shuffle(self);
        let high_length = table(0x0707_0707_0606_0500, 0).shuffle(self.high_nibbles());
        let low_zeros = table(0x0010_0020_0010_0070, 0x0010_0020_0010_0030).shuffle(other);
        let high_zeros = table(0x4050_4060_4050_4070, 0).shuffle(other.high_nibbles());
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_max_epu8(low_length.0, high_length.0) }) | low_zeros.min(high_zeros)
    }

    #[inline(always)]
    fn add_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        self + (lanes & other)
    }

    #[inline(always)]
    fn replace_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX2.
        Bytes(unsafe { _mm256_blendv_epi8(self.0, other.0, lanes.0) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves AVX2, and the store writes the slice's 32 bytes.
        unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
    }
}

impl Mask for Bytes {
    #[inline(always)]
    fn any(self) -> bool {
        self.lanes() != 0
    }

    #[inline(always)]
    fn lanes(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        u64::from(unsafe { _mm256_movemask_epi8(self.0) } as u32)
    }
}
