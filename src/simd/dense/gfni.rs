//! AVX-512 with VBMI2 and GFNI.

use std::arch::x86_64::*;

use super::{LANES, Simd, Vector};
use crate::simd::primitives::operators;
use crate::simd::stage::Stage;
use crate::simd::wide::Avx512;

/// Proof that the CPU has GFNI, and all that [`Avx512`] proves.
#[derive(Clone, Copy, Debug)]
pub struct Gfni(Avx512);

impl Gfni {
    pub fn detect() -> Option<Gfni> {
        Avx512::detect().filter(|_| is_x86_feature_detected!("gfni")).map(Gfni)
    }

    pub fn avx512(self) -> Avx512 {
        self.0
    }
}

impl Simd for Gfni {
    type Vector = Bytes;

    #[inline(always)]
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found its features.
        unsafe { S::dense(work) }
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and the load reads the slice's 64 bytes.
        Bytes(unsafe { _mm512_loadu_si512(bytes[..LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn twice(self, half: &[u8; LANES / 2]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and the load reads the array's 32 bytes.
        Bytes(unsafe { _mm512_broadcast_i64x4(_mm256_loadu_si256(half.as_ptr().cast())) })
    }

    #[inline(always)]
    fn words(self, words: [u64; 8]) -> Bytes {
        // SAFETY: any 64 bytes are a vector.
        Bytes(unsafe { std::mem::transmute::<[u64; 8], __m512i>(words) })
    }
}

/// Exists only on a CPU with AVX-512 and GFNI.
#[derive(Clone, Copy)]
pub struct Bytes(__m512i);

operators!(Bytes:
    Add::add = _mm512_add_epi8,
    Sub::sub = _mm512_sub_epi8,
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512,
);

impl std::ops::Not for Bytes {
    type Output = Bytes;

    #[inline(always)]
    fn not(self) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        self ^ Bytes(unsafe { _mm512_set1_epi8(-1) })
    }
}

impl Vector for Bytes {
    #[inline(always)]
    fn times(self, matrices: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512 and GFNI.
        Bytes(unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(self.0, matrices.0) })
    }

    #[inline(always)]
    fn look_up(self, [first, second]: [Bytes; 2]) -> Bytes {
        // SAFETY: `self` proves AVX-512 VBMI.
        Bytes(unsafe { _mm512_permutex2var_epi8(first.0, self.0, second.0) })
    }

    #[inline(always)]
    fn look_up_near(self, table: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_shuffle_epi8(table.0, self.0) })
    }

    #[inline(always)]
    fn equals_in(self, lanes: u64, other: Bytes) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_cmpeq_epi8_mask(lanes, self.0, other.0) }
    }

    #[inline(always)]
    fn is_less_in(self, lanes: u64, other: Bytes) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_cmplt_epu8_mask(lanes, self.0, other.0) }
    }

    #[inline(always)]
    fn overlaps_in(self, lanes: u64, other: Bytes) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_test_epi8_mask(lanes, self.0, other.0) }
    }

    #[inline(always)]
    fn halved_in(self, lanes: u64) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_mask_avg_epu8(self.0, lanes, self.0, _mm512_setzero_si512()) })
    }

    #[inline(always)]
    fn replaced_in(self, lanes: u64, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_mask_mov_epi8(self.0, lanes, other.0) })
    }

    #[inline(always)]
    fn only_words(self, words: u8) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_maskz_mov_epi64(words, self.0) })
    }

    #[inline(always)]
    fn packed(self, lanes: u64, filling: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512 VBMI2.
        Bytes(unsafe { _mm512_mask_compress_epi8(filling.0, lanes, self.0) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves AVX-512, and the store writes the slice's 64 bytes.
        unsafe { _mm512_storeu_si512(bytes[..LANES].as_mut_ptr().cast(), self.0) }
    }
}
