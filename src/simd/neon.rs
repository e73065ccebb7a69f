//! NEON: 32 lanes, as a register for each half. `tbl` looks up in four registers at once.

use std::arch::aarch64::*;

use super::packing;
use super::primitives::operators;
use super::{Mask, Register, Scan, Simd, Vector};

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
    and = vandq_u8,
    or = vorrq_u8,
    xor = veorq_u8,
    and_not = vbicq_u8,
    min = vminq_u8,
    equals = vceqq_u8,
    less_than = vcltq_u8,
    share_bits = vtstq_u8,
    shuffle = vqtbl1q_u8,
    shift = shift_half,
    outer_bits = outer_bits_of_half,
);

/// To the left, or to the right where the distance is negative.
#[inline]
#[target_feature(enable = "neon")]
fn shift_half(bytes: uint8x16_t, distance: uint8x16_t) -> uint8x16_t {
    vshlq_u8(bytes, vreinterpretq_s8_u8(distance))
}

#[inline]
#[target_feature(enable = "neon")]
fn outer_bits_of_half(low: uint8x16_t, high: uint8x16_t) -> uint8x16_t {
    let length = vsubq_u8(vdupq_n_u8(8), vclzq_u8(low));
    let zeros = vclzq_u8(vrbitq_u8(vorrq_u8(high, vdupq_n_u8(0x80))));
    vsliq_n_u8::<4>(length, zeros)
}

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
        for (text, pattern) in text.chunks(32).zip(pattern.chunks(32)) {
            let (text, pattern) = (self.load(text), self.load(pattern));
            // SAFETY: `self` proves NEON.
            mismatches = mismatches | Bytes(unsafe { min((text ^ pattern).0, pattern.0) });
        }
        !mismatches.any()
    }
}

impl Simd for Neon {
    const LANES: usize = 32;
    const SECOND_HALF_INDEX: u8 = 0;
    type Vector = Bytes;
    type Mask = Bytes;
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
    fn load(self, bytes: &[u8]) -> Bytes {
        // SAFETY: `self` proves NEON, and the load reads the slice's 32 bytes.
        let uint8x16x2_t(first, second) = unsafe { vld1q_u8_x2(bytes[..32].as_ptr()) };
        Bytes([first, second])
    }

    #[inline(always)]
    fn mask(self, lanes: u64) -> Bytes {
        let eighths = self.words([0, 1, 2, 3].map(|byte| byte * 0x0101_0101_0101_0101));
        // SAFETY: `self` proves NEON.
        Bytes(unsafe {
            share_bits(self.bytes_of(lanes, eighths).0, self.words([BIT_OF_PLACE; 4]).0)
        })
    }

    #[inline(always)]
    fn bytes_of(self, word: u64, places: Bytes) -> Bytes {
        self.words([word; 4]).shuffle(places)
    }

    #[inline(always)]
    fn tables(self, first: &[u8; 64], second: &[u8; 64]) -> Self::Tables {
        // SAFETY: `self` proves NEON, and each load reads its array's 64 bytes.
        unsafe { [vld1q_u8_x4(first.as_ptr()), vld1q_u8_x4(second.as_ptr())] }
    }

    #[inline(always)]
    fn look_up(self, [first, second]: Self::Tables, index: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { [vqtbl4q_u8(first, index.0[0]), vqtbl4q_u8(second, index.0[1])] })
    }

    #[inline(always)]
    fn nibbles(self, bytes: Bytes, high: Bytes, [first, second]: [u8; 2]) -> Bytes {
        bytes.shift(self.halves(first, second).add_in(high, self.splat(4u8.wrapping_neg())))
    }

    #[inline(always)]
    fn lanes_in(self, [first, second]: [u64; 2], index: Bytes, among: Bytes) -> u64 {
        let sets = self.words([first, first, second, second]);
        let bytes = sets.shuffle(index.shift(self.splat(3u8.wrapping_neg())));
        let bit = self.splat(1).shift(index & self.splat(7));
        (bytes & bit).equals_in(among, bit).lanes()
    }

    #[inline(always)]
    fn pack_twice(self, vector: Bytes, chosen: u64) -> Bytes {
        vector.shuffle(self.words(packing::sources(chosen)))
    }
}

/// Exists only on a CPU with NEON. As a mask, its lanes are `0xFF` or 0.
#[derive(Clone, Copy)]
pub struct Bytes([uint8x16_t; 2]);

impl Bytes {
    #[inline(always)]
    fn shuffle(self, index: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { shuffle(self.0, index.0) })
    }

    #[inline(always)]
    fn shift(self, distance: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { shift(self.0, distance.0) })
    }
}

operators!(Bytes:
    Add::add = add,
    BitAnd::bitand = and,
    BitOr::bitor = or,
    BitXor::bitxor = xor,
);

impl Register for Bytes {}

impl Vector for Bytes {
    type Mask = Bytes;

    #[inline(always)]
    fn equals(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { equals(self.0, other.0) })
    }

    #[inline(always)]
    fn differs(self, other: Bytes) -> Bytes {
        self.differs_in(Neon(()).splat(0xFF), other)
    }

    #[inline(always)]
    fn equals_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        lanes & self.equals(other)
    }

    #[inline(always)]
    fn differs_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { and_not(lanes.0, self.equals(other).0) })
    }

    #[inline(always)]
    fn less_than(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { less_than(self.0, other.0) })
    }

    #[inline(always)]
    fn outer_bits(self, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { outer_bits(self.0, other.0) })
    }

    #[inline(always)]
    fn add_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        self + (lanes & other)
    }

    #[inline(always)]
    fn replace_in(self, lanes: Bytes, other: Bytes) -> Bytes {
        self ^ (self ^ other) & lanes
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let Bytes([first, second]) = self;
        // SAFETY: `self` proves NEON, and the store writes the slice's 32 bytes.
        unsafe { vst1q_u8_x2(bytes[..32].as_mut_ptr(), uint8x16x2_t(first, second)) }
    }
}

impl Mask for Bytes {
    #[inline(always)]
    fn any(self) -> bool {
        let Bytes([first, second]) = self;
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u8(vorrq_u8(first, second))) != 0 }
    }

    #[inline(always)]
    fn lanes(self) -> u64 {
        Neon(()).lane_bits(self, self) & 0xFFFF_FFFF
    }
}
