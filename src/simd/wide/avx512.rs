//! AVX-512 with VBMI2: 64 lanes, and a whole slide table in one register.

use std::arch::x86_64::*;

use super::{Register, Simd, Vector};
use crate::simd::primitives::operators;
use crate::simd::stage::Stage;
use crate::simd::{Avx2, Scan};

const SECOND_HALF: __mmask64 = 0xFFFF_FFFF_0000_0000;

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

/// The low and the high nibble of [`Vector::outer_bits`], for each value.
const OUTER_BITS: [[u8; 128]; 2] = {
    let (mut table, mut value) = ([[0; 128]; 2], 0u8);
    while value < 128 {
        table[0][value as usize] = 8 - value.leading_zeros() as u8;
        table[1][value as usize] = ((value | 128).trailing_zeros() as u8) << 4;
        value += 1;
    }
    table
};

/// Proof that the CPU has AVX-512 F, BW, VL, VBMI and VBMI2, and all that [`Avx2`] proves.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| present).map(Avx512)
    }

    pub fn avx2(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn words(self, words: &[u64; 8]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and the load reads the array's 64 bytes.
        Bytes(unsafe { _mm512_loadu_si512(words.as_ptr().cast()) })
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
        self.words(&words).equals(self.splat(byte))
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mut mismatches = self.splat(0);
        for (text, pattern) in text.chunks(64).zip(pattern.chunks(64)) {
            let (text, pattern) = (self.load(text), self.load(pattern));
            // SAFETY: `self` proves AVX-512.
            mismatches =
                mismatches | Bytes(unsafe { _mm512_min_epu8((text ^ pattern).0, pattern.0) });
        }
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi32_mask(mismatches.0, mismatches.0) == 0 }
    }

    #[inline(always)]
    fn rows(self, text: &[u8; 144], start: u8, stride: u8) -> [u64; 8] {
        let sources = self.words(&ROW_SOURCES[usize::from(stride % 16)]) + self.splat(start);
        let rows = self.look_up([self.load(text), self.load(&text[64..])], sources);
        // SAFETY: any 64 bytes are eight words.
        unsafe { std::mem::transmute::<__m512i, [u64; 8]>(rows.0) }
    }

    #[inline(always)]
    fn prefetch(self, text: &[u8], distance: usize) {
        self.0.prefetch(text, distance);
    }
}

impl Simd for Avx512 {
    const LANES: usize = 64;
    /// Bit 6 of an index picks the second table of a permute.
    const SECOND_HALF_INDEX: u8 = 64;
    type Vector = Bytes;
    type Mask = __mmask64;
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
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: `self` proves AVX-512, and the load reads the slice's 64 bytes.
        Bytes(unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) })
    }

    #[inline(always)]
    fn mask(self, lanes: u64) -> __mmask64 {
        lanes
    }

    #[inline(always)]
    fn bytes_of(self, word: u64, places: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_shuffle_epi8(_mm512_set1_epi64(word as i64), places.0) })
    }

    #[inline(always)]
    fn tables(self, first: &[u8; 64], second: &[u8; 64]) -> [Bytes; 2] {
        [self.load(first), self.load(second)]
    }

    #[inline(always)]
    fn look_up(self, [first, second]: [Bytes; 2], index: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512 VBMI.
        Bytes(unsafe { _mm512_permutex2var_epi8(first.0, index.0, second.0) })
    }

    #[inline(always)]
    fn nibbles(self, bytes: Bytes, high: __mmask64, [first, second]: [u8; 2]) -> Bytes {
        let own_byte = self.words(&[0x3830_2820_1810_0800; 8]);
        let low = own_byte + self.halves(first.wrapping_neg(), second.wrapping_neg());
        bytes.bits_from(low.add_in(high, self.splat(4)))
    }

    #[inline(always)]
    fn lanes_in(self, [first, second]: [u64; 2], index: Bytes, among: __mmask64) -> u64 {
        // SAFETY: `self` proves AVX-512.
        let sets = Bytes(unsafe {
            _mm512_mask_set1_epi64(_mm512_set1_epi64(first as i64), 0xF0, second as i64)
        });
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_test_epi8_mask(among, sets.bits_from(index).0, self.splat(1).0) }
    }

    #[inline(always)]
    fn pack_twice(self, vector: Bytes, chosen: u64) -> Bytes {
        // The top bit, which a permute ignores, tells a lane's number from the filling.
        let numbers = self.load(&std::array::from_fn::<_, 64, _>(|lane| lane as u8 | 0x80)).0;
        // With a filling of zero, Zen 4 and 5 wait for the old value of the result's register.
        let filling = self.splat(1).0;
        // SAFETY: `self` proves AVX-512 VBMI and VBMI2.
        Bytes(unsafe {
            let first = _mm512_mask_compress_epi8(filling, chosen & !SECOND_HALF, numbers);
            let second = _mm512_mask_compress_epi8(filling, chosen & SECOND_HALF, numbers);
            let sources = _mm512_shuffle_i64x2::<0>(first, second);
            _mm512_maskz_permutexvar_epi8(_mm512_movepi8_mask(sources), sources, vector.0)
        })
    }
}

/// Exists only on a CPU with AVX-512.
#[derive(Clone, Copy)]
pub struct Bytes(__m512i);

impl Bytes {
    /// For each lane, the eight bits of its word that start at this one, modulo 64.
    #[inline(always)]
    fn bits_from(self, first_bit: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512 VBMI.
        Bytes(unsafe { _mm512_multishift_epi64_epi8(first_bit.0, self.0) })
    }
}

operators!(Bytes:
    Add::add = _mm512_add_epi8,
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512,
);

impl Register for Bytes {}

impl Vector for Bytes {
    type Mask = __mmask64;

    #[inline(always)]
    fn equals(self, other: Bytes) -> __mmask64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmpeq_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn differs(self, other: Bytes) -> __mmask64 {
        !self.equals(other)
    }

    #[inline(always)]
    fn equals_in(self, lanes: __mmask64, other: Bytes) -> __mmask64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_cmpeq_epi8_mask(lanes, self.0, other.0) }
    }

    #[inline(always)]
    fn differs_in(self, lanes: __mmask64, other: Bytes) -> __mmask64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_cmpneq_epi8_mask(lanes, self.0, other.0) }
    }

    #[inline(always)]
    fn less_than(self, other: Bytes) -> __mmask64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmplt_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn outer_bits(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512 VBMI, and any 64 bytes are a vector.
        unsafe {
            let [a, b, c, d] = std::mem::transmute::<[[u8; 128]; 2], [__m512i; 4]>(OUTER_BITS);
            Bytes(_mm512_permutex2var_epi8(a, self.0, b))
                | Bytes(_mm512_permutex2var_epi8(c, other.0, d))
        }
    }

    #[inline(always)]
    fn add_in(self, lanes: __mmask64, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_mask_add_epi8(self.0, lanes, self.0, other.0) })
    }

    #[inline(always)]
    fn replace_in(self, lanes: __mmask64, other: Bytes) -> Bytes {
        // SAFETY: `self` proves AVX-512.
        Bytes(unsafe { _mm512_mask_mov_epi8(self.0, lanes, other.0) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves AVX-512, and the store writes the slice's 64 bytes.
        unsafe { _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0) }
    }
}
