//! The reader's primitives with no vector code: eight bytes at a time in a `u64`.

use super::Scan;
use super::stage::Stage;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;

/// The token of every CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Scan for Portable {
    #[inline(always)]
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn find(self, words: [u64; 8], byte: u8) -> u64 {
        // Multiplying by this gathers the high bits of all bytes in the top one.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        u64::from_le_bytes(words.map(|word| {
            let differing = word ^ (LOW_BITS * u64::from(byte));
            let nonzero = ((differing & !HIGH_BITS) + !HIGH_BITS) | differing;
            ((!nonzero & HIGH_BITS).wrapping_mul(GATHER) >> 56) as u8
        }))
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        let mismatches = text.iter().zip(pattern).map(|(&got, &wanted)| (got ^ wanted).min(wanted));
        mismatches.fold(0, |all, mismatch| all | mismatch) == 0
    }
}
