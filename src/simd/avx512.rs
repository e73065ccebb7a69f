//! AVX-512 with VBMI: 64 lanes, and a whole slide table in one register.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::primitives::operators;
use super::{Scan, Simd, Vector};

const SECOND_HALF: __mmask64 = 0xFFFF_FFFF_0000_0000;

/// Proof that the CPU has AVX-512 F, BW, VL and VBMI, and all that [`Avx2`] proves.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi");
        Avx2::detect().filter(|_| present).map(Avx512)
    }
}

impl Scan for Avx512 {
    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn find(self, words: [u64; 8], byte: u8) -> u64 {
        // SAFETY: `self` proves AVX-512, and the load reads the array's 64 bytes.
        unsafe {
            _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(words.as_ptr().cast()), self.splat(byte).0)
        }
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mut mismatches = self.splat(0);
        for (text, pattern) in text.as_chunks().0.iter().zip(pattern.as_chunks().0) {
            let (text, pattern) = (self.load(text), self.load(pattern));
            // SAFETY: `self` proves AVX-512.
            mismatches =
                mismatches | Bytes(unsafe { _mm512_min_epu8((text ^ pattern).0, pattern.0) });
        }
        !mismatches.any()
    }

    #[inline(always)]
    fn prefetch(self, text: &[u8], distance: usize) {
        self.0.prefetch(text, distance);
    }
}

impl Simd for Avx512 {
    const LANES: usize = 64;
    type Vector = Bytes;
    type Tables = [Bytes; 2];

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn halves(self, first: u8, second: u8) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_mask_set1_epi8(self.splat(first).0, SECOND_HALF, second as i8) })
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 64]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and the load reads the array's 64 bytes.
        Bytes(unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn tables(self, first: &[u64; 8], second: &[u64; 8]) -> [Bytes; 2] {
        // SAFETY: `self` proves AVX-512, and each load reads its array's 64 bytes.
        unsafe {
            let first = _mm512_loadu_si512(first.as_ptr().cast());
            [Bytes(first), Bytes(_mm512_loadu_si512(second.as_ptr().cast()))]
        }
    }

    #[inline(always)]
    fn look_up(self, [first, second]: [Bytes; 2], word: Bytes, byte: Bytes) -> Bytes {
        // Bit 6 of an index picks the second table.
        let index = word.times_eight() | byte | self.halves(0, 64);
        // SAFETY: `self` proves AVX-512 VBMI.
        Bytes(unsafe { _mm512_permutex2var_epi8(first.0, index.0, second.0) })
    }

    #[inline(always)]
    fn any_in(self, [first, second]: [u64; 2], byte: Bytes, bit: Bytes, among: Bytes) -> bool {
        // SAFETY: `self` proves AVX-512 VBMI.
        unsafe {
            let sets = _mm512_mask_set1_epi64(_mm512_set1_epi64(first as i64), 0xF0, second as i64);
            // Each lane gets the eight bits of its set that start at the wanted one.
            let shifted = _mm512_multishift_epi64_epi8((byte.times_eight() | bit).0, sets);
            _mm512_mask_test_epi8_mask(among.nonzero_lanes(), shifted, self.splat(1).0) != 0
        }
    }
}

/// Exists only on a CPU with AVX-512.
#[derive(Clone, Copy)]
pub struct Bytes(__m512i);

impl Bytes {
    /// The lanes must be under 32.
    #[inline(always)]
    fn times_eight(self) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_slli_epi16::<3>(self.0) })
    }
}

operators!(Bytes:
    Add::add = _mm512_add_epi8,
    Sub::sub = _mm512_sub_epi8,
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512,
);

impl Vector for Bytes {
    #[inline(always)]
    fn without(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn less_than(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_movm_epi8(_mm512_cmplt_epi8_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_srli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, otherwise: Bytes) -> Bytes {
        otherwise ^ self & (chosen ^ otherwise)
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi8_mask(self.0, self.0) }
    }
}
