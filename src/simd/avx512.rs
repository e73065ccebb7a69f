//! AVX-512 with VBMI2 and GFNI.

use std::arch::x86_64::*;

use super::dense::{DENSE_LANES, DenseSimd, DenseVector};
use super::intrinsics::operators;
use super::stage::Stage;
use super::{Avx2, Scan};

/// For each stride, where the bytes of [`Scan::rows`] are, counted from its start.
static ROW_SOURCES: [[u64; 8]; 16] = {
    let (mut table, mut entry) = ([[0; 8]; 16], 0);
    while entry < 16 * 8 {
        let (stride, row) = (entry / 8, entry % 8);
        table[stride][row] = 0x0706_0504_0302_0100 + (stride * row) as u64 * 0x0101_0101_0101_0101;
        entry += 1;
    }
    table
};

/// Proof that the CPU has AVX-512 F, BW, VL, VBMI and VBMI2, GFNI, and all that [`Avx2`] proves.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| present).map(Avx512)
    }

    pub fn avx2(self) -> Avx2 {
        self.0
    }
}

impl Scan for Avx512 {
    #[inline(always)]
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found these features.
        unsafe { S::avx512(work) }
    }

    #[inline(always)]
    fn find(self, words: [u64; 8], byte: u8) -> u64 {
        self.words(words).equals_in(u64::MAX, self.splat(byte))
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mut mismatches = self.splat(0);
        for (text, pattern) in text.chunks(DENSE_LANES).zip(pattern.chunks(DENSE_LANES)) {
            let (text, pattern) = (self.load(text), self.load(pattern));
            // SAFETY: `self` proves AVX-512.
            mismatches =
                mismatches | Bytes(unsafe { _mm512_min_epu8((text ^ pattern).0, pattern.0) });
        }
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi32_mask(mismatches.0, mismatches.0) == 0 }
    }

    /// Masked loads fill it, since the CPU would have to finish a plain copy before it could load a
    /// vector from that.
    #[inline(always)]
    fn pad(self, text: &[u8], padded: &mut [u8; 144]) {
        for (index, part) in padded.as_chunks_mut::<DENSE_LANES>().0.iter_mut().enumerate() {
            let rest = &text[text.len().min(index * DENSE_LANES)..];
            // SAFETY: `self` proves AVX-512 and BMI2. The load touches only the lanes in its mask,
            // which lie within `rest`, and any vector is 64 bytes.
            *part = unsafe {
                let within = _bzhi_u64(u64::MAX, rest.len().min(DENSE_LANES) as u32);
                let bytes =
                    _mm512_mask_loadu_epi8(self.splat(b'\n').0, within, rest.as_ptr().cast());
                std::mem::transmute::<__m512i, [u8; DENSE_LANES]>(bytes)
            };
        }
    }

    #[inline(always)]
    fn rows(self, text: &[u8; 144], start: u8, stride: u8) -> [u64; 8] {
        let sources = self.words(ROW_SOURCES[usize::from(stride % 16)]) + self.splat(start);
        let rows = Bytes::permute([self.load(text), self.load(&text[DENSE_LANES..])], sources);
        // SAFETY: any 64 bytes are eight words.
        unsafe { std::mem::transmute::<__m512i, [u64; 8]>(rows.0) }
    }

    #[inline(always)]
    fn framed(self, rows: u64) -> u128 {
        self.0.framed(rows)
    }

    #[inline(always)]
    fn prefetch(self, text: &[u8], distance: usize) {
        self.0.prefetch(text, distance);
    }
}

impl DenseSimd for Avx512 {
    type Vector = Bytes;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and the load reads the slice's 64 bytes.
        Bytes(unsafe { _mm512_loadu_si512(bytes[..DENSE_LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn twice(self, half: &[u8; DENSE_LANES / 2]) -> Bytes {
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

impl DenseVector for Bytes {
    #[inline(always)]
    fn times(self, matrices: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512 and GFNI.
        Bytes(unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(self.0, matrices.0) })
    }

    #[inline(always)]
    fn permute([first, second]: [Bytes; 2], indices: Bytes) -> Bytes {
        // SAFETY: a vector proves AVX-512 VBMI.
        Bytes(unsafe { _mm512_permutex2var_epi8(first.0, indices.0, second.0) })
    }

    #[inline(always)]
    fn shuffle(self, indices: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_shuffle_epi8(self.0, indices.0) })
    }

    #[inline(always)]
    fn equals_in(self, lanes: u64, other: Bytes) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_cmpeq_epi8_mask(lanes, self.0, other.0) }
    }

    #[inline(always)]
    fn overlaps_in(self, lanes: u64, other: Bytes) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_test_epi8_mask(lanes, self.0, other.0) }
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
        unsafe { _mm512_storeu_si512(bytes[..DENSE_LANES].as_mut_ptr().cast(), self.0) }
    }
}
