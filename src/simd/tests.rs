//! Each primitive against its plain meaning, on every instruction set that this CPU has.

use proptest::prelude::*;

use super::*;
use crate::testing::{report_skipped_sets, seeded};

/// Random bytes, most of them from a small alphabet so that equal ones are common.
fn bytes<const N: usize>() -> impl Strategy<Value = [u8; N]> {
    proptest::collection::vec(prop_oneof![3 => 0..4u8, 1 => any::<u8>()], N)
        .prop_map(|bytes| bytes.try_into().unwrap())
}

fn words(bytes: &[u8; 64]) -> [u64; 8] {
    std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]))
}

fn lanes_where(lanes: usize, holds: impl Fn(usize) -> bool) -> u64 {
    (0..lanes).map(|lane| u64::from(holds(lane)) << lane).sum()
}

#[derive(Clone, Copy)]
struct Case {
    a: [u8; 64],
    b: [u8; 64],
    c: [u8; 64],
    d: [u8; 64],
    text: [u8; 128],
    place: usize,
}

impl Case {
    fn check_scan(&self, scan: impl Scan) {
        let Case { a, b, text, place, .. } = *self;
        assert_eq!(scan.find(words(&a), b[0]), lanes_where(64, |lane| a[lane] == b[0]));

        let mut pattern: [u8; 128] =
            std::array::from_fn(|at| if a[at / 2] == 0 { 0 } else { text[at] });
        assert!(scan.matches(&text, &pattern));
        pattern[place] = b[1];
        assert_eq!(scan.matches(&text, &pattern), b[1] == 0 || b[1] == text[place]);
    }

    fn check_vectors<S: Simd>(&self, simd: S) {
        let Case { a, b, c, d, place, .. } = *self;
        let (half, mask) =
            (|lane: usize| lane / (S::LANES / 2), |holds: bool| u8::from(holds) * 0xFF);
        let same = |vector: S::Vector, plain: &dyn Fn(usize) -> u8| {
            let expected = std::array::from_fn(|lane| plain(lane % S::LANES));
            assert_eq!((vector ^ simd.load(&expected)).nonzero_lanes(), 0);
        };
        let (x, y, seven) = (simd.load(&a), simd.load(&b), simd.splat(7));

        assert_eq!(x.nonzero_lanes(), lanes_where(S::LANES, |lane| a[lane] != 0));
        same(simd.halves(a[0], b[0]), &|lane| [a[0], b[0]][half(lane)]);
        same(x + y, &|lane| a[lane].wrapping_add(b[lane]));
        same(x - y, &|lane| a[lane].wrapping_sub(b[lane]));
        same(x | y, &|lane| a[lane] | b[lane]);
        same(x.without(y), &|lane| a[lane] & !b[lane]);
        same(x.equals(y), &|lane| mask(a[lane] == b[lane]));
        same((x & seven).less_than(y & seven), &|lane| mask(a[lane] & 7 < b[lane] & 7));
        same(x.high_nibbles() & simd.splat(15), &|lane| a[lane] >> 4);
        same(x.equals(y).select(simd.load(&c), y), &|lane| {
            if a[lane] == b[lane] { c[lane] } else { b[lane] }
        });

        let index = |lane: usize| usize::from(a[lane] % 8 * 8 + b[lane] % 8);
        let tables = simd.tables(&words(&c), &words(&d));
        same(simd.look_up(tables, x & seven, y & seven), &|lane| [c, d][half(lane)][index(lane)]);

        let (lane, sets) = (place % S::LANES, [words(&c)[0], !words(&d)[0]]);
        let only_lane = simd.load(&std::array::from_fn(|other| if other == lane { 8 } else { 0 }));
        assert!(only_lane.any() && !simd.splat(0).any());
        assert_eq!(
            simd.any_in(sets, x & seven, y & seven, only_lane),
            sets[half(lane)] >> index(lane) & 1 == 1
        );
    }
}

impl Kernel for Case {
    type Output = ();

    fn vector<S: Simd>(self, simd: S) {
        self.check_scan(simd);
        self.check_vectors(simd);
    }

    fn portable(self) {
        self.check_scan(Portable);
    }
}

#[test]
fn primitives_mean_what_they_say() {
    report_skipped_sets("simd");
    proptest!(seeded(1000), |(a in bytes(), b in bytes(), tables: [[u64; 8]; 2], text in bytes(), place in 0..128usize)| {
        let [c, d] = tables.map(|words| words.map(u64::to_le_bytes).as_flattened().try_into().unwrap());
        InstructionSet::available().for_each(|set| set.run(Case { a, b, c, d, text, place }));
    });
}
