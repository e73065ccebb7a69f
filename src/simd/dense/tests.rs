//! The real primitives against their plain twins.

use proptest::prelude::*;

use super::*;
use crate::simd::checks::words;
use crate::simd::tests::bytes;
use crate::testing::{report_skipped_sets, seeded};

/// What every primitive makes of the same bytes.
fn results<S: Simd>(simd: S, [a, b, c]: [[u8; LANES]; 3]) -> (Vec<[u8; LANES]>, [u64; 3]) {
    let (x, y, z, lanes) = (simd.load(&a), simd.load(&b), simd.words(words(&c)), words(&c)[0]);
    let vectors = [
        simd.twice(c.first_chunk().unwrap()),
        (x + z) ^ (y - z) & !x | y,
        z.times(x),
        x.times(z),
        z.look_up([x, y]),
        z.look_up_near(x),
        z.halved_in(lanes),
        x.replaced_in(lanes, z),
        z.only_words(c[9]),
        z.packed(lanes, x),
    ];
    let stored = vectors.map(|vector| {
        let mut bytes = [0; LANES];
        vector.store(&mut bytes);
        bytes
    });
    (stored.to_vec(), [x.equals_in(lanes, y), x.is_less_in(lanes, z), x.overlaps_in(lanes, y)])
}

#[test]
fn primitives_agree_with_their_plain_twins() {
    let Some(gfni) = Gfni::detect() else { return report_skipped_sets("simd::dense") };
    proptest!(seeded(1000), |(a in bytes(), b in bytes(), c: [u64; 8])| {
        let c = c.map(u64::to_le_bytes).as_flattened().try_into().unwrap();
        prop_assert_eq!(results(gfni, [a, b, c]), results(Plain, [a, b, c]));
    });
}
