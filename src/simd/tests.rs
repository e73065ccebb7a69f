//! The [checks](super::checks) of the primitives, on every instruction set that this CPU has.

use proptest::prelude::*;

use super::checks::{Scanning, check_blocks};
use super::*;
use crate::testing::{report_skipped_sets, seeded};

/// Random bytes, most of them from a small alphabet so that equal ones are common.
pub fn bytes<const N: usize>() -> impl Strategy<Value = [u8; N]> {
    proptest::collection::vec(prop_oneof![3 => 0..4u8, 1 => any::<u8>()], N)
        .prop_map(|bytes| bytes.try_into().unwrap())
}

#[test]
fn primitives_mean_what_they_say() {
    report_skipped_sets("simd");
    proptest!(seeded(1000), |(a in bytes(), b in bytes(), text in bytes(), rows in (0..32u8, 0..16u8), offset in 0..128usize)| {
        InstructionSet::available().for_each(|set| set.run(&Scanning { a, b, text, rows, offset }));
    });
    proptest!(seeded(1000), |(a in bytes(), b in bytes(), chosen in prop_oneof![any::<u16>(), Just(u16::MAX)])| {
        #[cfg(target_arch = "x86_64")]
        Avx2::detect().inspect(|&simd| check_blocks(simd, a, b, chosen));
        #[cfg(target_arch = "aarch64")]
        neon::Neon::detect().inspect(|&simd| check_blocks(simd, a, b, chosen));
    });
}
