//! NEON: 32 lanes, as a register for each half. `tbl` looks up in four registers at once.

use std::arch::aarch64::*;

use super::primitives::operators;
use super::{Scan, Simd, Vector};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Neon> {
        // The words of a table or a text are reinterpreted as bytes in little-endian order.
        let present = std::arch::is_aarch64_feature_detected!("neon");
        (present && cfg!(target_endian = "little")).then_some(Neon(()))
    }

    #[inline(always)]
    fn words(self, words: [u64; 4]) -> Bytes {
        // SAFETY: `self` proves NEON, and the load reads the array's 32 bytes.
        let uint8x16x2_t(first, second) = unsafe { vld1q_u8_x2(words.as_ptr().cast()) };
        Bytes([first, second])
    }

    #[inline(always)]
    fn bytes(self, bytes: &[u8; 32]) -> Bytes {
        // SAFETY: `self` proves NEON, and the load reads the array's 32 bytes.
        let uint8x16x2_t(first, second) = unsafe { vld1q_u8_x2(bytes.as_ptr()) };
        Bytes([first, second])
    }

    /// NEON has no instruction that gathers a bit from each lane. Each lane of two comparisons
    /// keeps the bit of its place, and three rounds of pairwise sums merge them.
    #[inline(always)]
    fn lane_bits(self, low: Bytes, high: Bytes) -> u64 {
        let places = self.words([BIT_OF_PLACE; 4]);
        let (Bytes([a, b]), Bytes([c, d])) = (low & places, high & places);
        // SAFETY: `self` proves NEON.
        unsafe {
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }
}

const BIT_OF_PLACE: u64 = 0x8040_2010_0804_0201;

/// Defines functions that apply an intrinsic to both halves.
macro_rules! on_both_halves {
    ($($name:ident = $intrinsic:ident),* $(,)?) => {$(
        #[inline]
        #[target_feature(enable = "neon")]
        fn $name(a: [uint8x16_t; 2], b: [uint8x16_t; 2]) -> [uint8x16_t; 2] {
            [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])]
        }
    )*};
}

on_both_halves!(
    add = vaddq_u8,
    sub = vsubq_u8,
    and = vandq_u8,
    or = vorrq_u8,
    xor = veorq_u8,
    and_not = vbicq_u8,
    min = vminq_u8,
    equals = vceqq_u8,
    less_than = vcltq_u8,
    share_bits = vtstq_u8,
    shuffle = vqtbl1q_u8,
);

impl Scan for Neon {
    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found NEON.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn find(self, [a, b, c, d, e, f, g, h]: [u64; 8], byte: u8) -> u64 {
        let low = self.words([a, b, c, d]).equals(self.splat(byte));
        self.lane_bits(low, self.words([e, f, g, h]).equals(self.splat(byte)))
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mut mismatches = self.splat(0);
        for (text, pattern) in text.as_chunks().0.iter().zip(pattern.as_chunks().0) {
            let (text, pattern) = (self.bytes(text), self.bytes(pattern));
            // SAFETY: `self` proves NEON.
            mismatches = mismatches | Bytes(unsafe { min((text ^ pattern).0, pattern.0) });
        }
        !mismatches.any()
    }
}

impl Simd for Neon {
    const LANES: usize = 32;
    type Vector = Bytes;
    type Tables = [uint8x16x4_t; 2];

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        self.halves(byte, byte)
    }

    #[inline(always)]
    fn halves(self, first: u8, second: u8) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { [vdupq_n_u8(first), vdupq_n_u8(second)] })
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 64]) -> Bytes {
        self.bytes(&bytes.as_chunks().0[0])
    }

    #[inline(always)]
    fn tables(self, first: &[u64; 8], second: &[u64; 8]) -> Self::Tables {
        // SAFETY: `self` proves NEON, and each load reads its array's 64 bytes.
        unsafe { [vld1q_u8_x4(first.as_ptr().cast()), vld1q_u8_x4(second.as_ptr().cast())] }
    }

    #[inline(always)]
    fn look_up(self, [first, second]: Self::Tables, word: Bytes, byte: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe {
            [
                vqtbl4q_u8(first, vsliq_n_u8::<3>(byte.0[0], word.0[0])),
                vqtbl4q_u8(second, vsliq_n_u8::<3>(byte.0[1], word.0[1])),
            ]
        })
    }

    #[inline(always)]
    fn any_in(self, [first, second]: [u64; 2], byte: Bytes, bit: Bytes, among: Bytes) -> bool {
        let (sets, places) =
            (self.words([first, first, second, second]), self.words([BIT_OF_PLACE; 4]));
        // SAFETY: `self` proves NEON.
        (among & Bytes(unsafe { share_bits(shuffle(sets.0, byte.0), shuffle(places.0, bit.0)) }))
            .any()
    }
}

/// Exists only on a CPU with NEON.
#[derive(Clone, Copy)]
pub struct Bytes([uint8x16_t; 2]);

operators!(Bytes:
    Add::add = add,
    Sub::sub = sub,
    BitAnd::bitand = and,
    BitOr::bitor = or,
    BitXor::bitxor = xor,
);

impl Vector for Bytes {
    #[inline(always)]
    fn without(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { and_not(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { equals(self.0, other.0) })
    }

    #[inline(always)]
    fn less_than(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { less_than(self.0, other.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { [vshrq_n_u8::<4>(self.0[0]), vshrq_n_u8::<4>(self.0[1])] })
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, otherwise: Bytes) -> Bytes {
        self & chosen | otherwise.without(self)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let Bytes([first, second]) = self;
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u8(vorrq_u8(first, second))) != 0 }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        // SAFETY: `self` proves NEON.
        let nonzero = Bytes(unsafe { share_bits(self.0, self.0) });
        Neon(()).lane_bits(nonzero, nonzero) & 0xFFFF_FFFF
    }
}
