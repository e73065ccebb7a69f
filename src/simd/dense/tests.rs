//! The real primitives against their plain twins.

use proptest::prelude::*;

use super::*;
use crate::simd::checks::words;
use crate::simd::tests::bytes;
use crate::simd::{Avx512, Portable};
use crate::testing::{report_skipped_sets, seeded};

/// What every primitive makes of the same bytes.
fn results<S: DenseSimd>(
    simd: S,
    [a, b, c]: [[u8; DENSE_LANES]; 3],
) -> (Vec<[u8; DENSE_LANES]>, [u64; 2]) {
    let (x, y, z, lanes) = (simd.load(&a), simd.load(&b), simd.words(words(&c)), words(&c)[0]);
    let vectors = [
        simd.twice(c.first_chunk().unwrap()),
        (x + z) ^ (y - z) & !x | y,
        z.times(x),
        x.times(z),
        S::Vector::permute([x, y], z),
        x.shuffle(z),
        x.replaced_in(lanes, z),
        z.only_words(c[9]),
        z.packed(lanes, x),
    ];
    let stored = vectors.map(|vector| {
        let mut bytes = [0; DENSE_LANES];
        vector.store(&mut bytes);
        bytes
    });
    (stored.to_vec(), [x.equals_in(lanes, y), x.overlaps_in(lanes, y)])
}

#[test]
fn primitives_agree_with_their_plain_twins() {
    let Some(avx512) = Avx512::detect() else { return report_skipped_sets("simd::dense") };
    proptest!(seeded(1000), |(a in bytes(), b in bytes(), c: [u64; 8])| {
        let c = c.map(u64::to_le_bytes).as_flattened().try_into().unwrap();
        prop_assert_eq!(results(avx512, [a, b, c]), results(Portable, [a, b, c]));
    });
}
