//! The operations with which the readers look at bytes.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::stage::Stage;

/// The border of a 10x10 grid of bits.
pub const FRAME: u128 = {
    let first_column = ((1 << 100) - 1) / 0x3FF;
    0x3FF | 0x3FF << 90 | first_column | first_column << 9
};

/// The token of an instruction set. Every CPU has one, if only [`Portable`](super::Portable).
pub trait Scan: Copy + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// Runs `work` with the instruction set switched on. All that it calls must be
    /// `#[inline(always)]`, or it is compiled without the set and runs many times slower.
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R;

    /// A bit for each of the 64 bytes of the little-endian `words`, set where it is `byte`. On x86
    /// this is `vpcmpeqb`, and with AVX2 then `vpmovmskb`.
    fn find(self, words: [u64; 8], byte: u8) -> u64;

    /// Whether `text` equals `pattern` wherever that is not zero.
    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool;

    /// Writes the first 128 bytes of `text`, or as many as it has, over a buffer of line ends.
    #[inline(always)]
    fn pad(self, text: &[u8], padded: &mut [u8; 144]) {
        let length = text.len().min(128);
        padded[..length].copy_from_slice(&text[..length]);
    }

    /// Eight little-endian words, of which the first starts at `start`, under 32, and each next
    /// one `stride` bytes further on, under 16. Bytes from beyond the first 128 may be anything.
    #[inline(always)]
    fn rows(self, text: &[u8; 144], start: u8, stride: u8) -> [u64; 8] {
        let mut rows = [0; 8];
        for (index, row) in rows.iter_mut().enumerate() {
            // The remainders show the compiler that the row lies within the text.
            let start = usize::from(start % 32) + index * usize::from(stride % 16);
            *row = u64::from_le_bytes(*text[start..].first_chunk().expect("within the text"));
        }
        rows
    }

    /// Takes the bytes for the rows of an 8x8 grid of bits, and puts a [`FRAME`] round that. Byte
    /// `n` moves to bit `10 * n + 11`.
    #[inline(always)]
    fn framed(self, rows: u64) -> u128 {
        let [top, bottom] = [rows & 0xFFFF_FFFF, rows >> 32].map(|four| {
            // Adding 15 times a part moves it up by four bits, and adding it 3 times by two.
            let pairs = four + (four & 0xFFFF_0000) * 15;
            pairs + (pairs & 0xF_F000_FF00) * 3
        });
        FRAME | u128::from(top << 11) | u128::from(bottom) << 51
    }

    /// Hints that the memory `distance` bytes past the start of `text` will be read soon, with
    /// `prefetcht0`.
    #[inline(always)]
    fn prefetch(self, _text: &[u8], _distance: usize) {}
}

/// Evaluates an expression by [`Scan::enable`], as one of the [stages](super::stage).
macro_rules! enabled {
    ($scan:expr, $stage:ident, $work:expr) => {
        $scan.enable::<$crate::simd::stage::$stage, _>(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use enabled;
