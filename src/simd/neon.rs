//! NEON: one block.

use std::arch::aarch64::*;

use super::intrinsics::{methods, operators};
use super::stage::Stage;
use super::{Block, Packer, Scan, Simd, Vector, block, block_of_words};

/// NEON has no instruction that gathers a bit from each lane. So each lane of a mask keeps this
/// bit, and pairwise sums merge them.
const BIT_OF_LANE: Block = block!(|lane| 1 << (lane % 8));

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Neon> {
        // The words of a table or a text are reinterpreted as bytes in little-endian order.
        let present = std::arch::is_aarch64_feature_detected!("neon");
        (present && cfg!(target_endian = "little")).then_some(Neon(()))
    }
}

impl Scan for Neon {
    #[inline(always)]
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found NEON.
        unsafe { S::neon(work) }
    }

    #[inline(always)]
    fn find(self, [a, b, c, d, e, f, g, h]: [u64; 8], byte: u8) -> u64 {
        let bits = |words| {
            self.repeat(block_of_words(words)).equals(self.splat(byte)) & self.repeat(BIT_OF_LANE)
        };
        let [a, b, c, d] = [bits([a, b]).0, bits([c, d]).0, bits([e, f]).0, bits([g, h]).0];
        // SAFETY: `self` proves NEON.
        unsafe {
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mismatches = self.mismatches(text, pattern);
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u8(mismatches.0)) == 0 }
    }
}

impl Simd for Neon {
    const BLOCKS: usize = 1;
    type Vector = Bytes;

    #[inline(always)]
    fn gather(self, block: impl Fn(usize) -> Block) -> Bytes {
        // SAFETY: `self` proves NEON, and the load reads the block.
        Bytes(unsafe { vld1q_u8(block(0).as_ptr()) })
    }

    #[inline(always)]
    fn pack(self, block: &Block, Packer { low, high }: Packer) -> Block {
        let (sources, mut packed) = (self.repeat(*low) & self.repeat(*high), [[0; _]]);
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { vqtbl1q_u8(self.repeat(*block).0, sources.0) }).store(&mut packed);
        packed[0]
    }
}

/// Exists only on a CPU with NEON.
#[derive(Clone, Copy)]
pub struct Bytes(uint8x16_t);

operators!(Bytes:
    Add::add = vaddq_u8,
    Sub::sub = vsubq_u8,
    BitAnd::bitand = vandq_u8,
    BitOr::bitor = vorrq_u8,
    BitXor::bitxor = veorq_u8,
);

impl Vector for Bytes {
    methods!(
        without = vbicq_u8,
        equals = vceqq_u8,
        greater_than = vcgtq_u8,
        min = vminq_u8,
        max = vmaxq_u8,
    );

    #[inline(always)]
    fn high_nibbles(self) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { vshrq_n_u8::<4>(self.0) })
    }

    #[inline(always)]
    fn shuffle(self, indices: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { vqtbl1q_u8(self.0, (indices & Neon(()).splat(0x0F)).0) })
    }

    #[inline(always)]
    fn select(self, chosen: Bytes, other: Bytes) -> Bytes {
        // SAFETY: `self` proves NEON.
        Bytes(unsafe { vbslq_u8(self.0, chosen.0, other.0) })
    }

    #[inline(always)]
    fn store(self, blocks: &mut [Block]) {
        // SAFETY: `self` proves NEON, and the store writes the block.
        unsafe { vst1q_u8(blocks[0].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn store_lanes(self, lanes: &mut [u16]) {
        let Bytes(bits) = self & Neon(()).repeat(BIT_OF_LANE);
        // SAFETY: `self` proves NEON.
        lanes[0] = unsafe {
            let twos = vpaddq_u8(bits, bits);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u16::<0>(vreinterpretq_u16_u8(vpaddq_u8(fours, fours)))
        };
    }
}
