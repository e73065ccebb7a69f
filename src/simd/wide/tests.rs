//! Each primitive against its plain meaning.

use proptest::prelude::*;

use super::*;
use crate::simd::checks::{lanes_where, words};
use crate::simd::tests::bytes;
use crate::testing::{report_skipped_sets, seeded};

#[derive(Clone, Copy)]
struct Case {
    a: [u8; 64],
    b: [u8; 64],
    /// Bytes of every value, equally likely.
    c: [u8; 64],
    d: [u8; 64],
    place: usize,
}

fn half<S: Simd>(lane: usize) -> usize {
    lane / (S::LANES / 2)
}

#[track_caller]
fn assert_bytes<S: Simd>(_: S, vector: S::Vector, plain: impl Fn(usize) -> u8) {
    let mut bytes = vec![0; S::LANES];
    vector.store(&mut bytes);
    assert_eq!(bytes, (0..S::LANES).map(plain).collect::<Vec<_>>());
}

#[track_caller]
fn assert_lanes<S: Simd>(_: S, mask: S::Mask, plain: impl Fn(usize) -> bool) {
    assert_eq!(mask.lanes(), lanes_where(S::LANES, plain));
}

impl Case {
    fn check_comparisons<S: Simd>(&self, simd: S) {
        let Case { a, b, c, d, place, .. } = *self;
        let (x, y, some) = (simd.load(&a), simd.load(&b), simd.mask(words(&c)[0]));
        let is_in = |lane: usize| words(&c)[0] >> lane & 1 == 1;

        assert!(simd.mask(1 << (place % S::LANES)).any() && !simd.mask(0).any());
        assert_lanes(simd, some, is_in);
        assert_lanes(simd, x.equals(y), |lane| a[lane] == b[lane]);
        assert_lanes(simd, x.differs(y), |lane| a[lane] != b[lane]);
        assert_lanes(simd, x.equals_in(some, y), |lane| is_in(lane) && a[lane] == b[lane]);
        assert_lanes(simd, x.differs_in(some, y), |lane| is_in(lane) && a[lane] != b[lane]);

        let same_top: [u8; 64] = std::array::from_fn(|lane| a[lane] & 0x80 | d[lane] & 0x7F);
        assert_lanes(simd, x.less_than(simd.load(&same_top)), |lane| a[lane] < same_top[lane]);
    }

    fn check_arithmetic<S: Simd>(&self, simd: S) {
        let Case { a, c, d, place, .. } = *self;
        let (x, y, some) = (simd.load(&c), simd.load(&d), simd.mask(words(&c)[0]));
        let is_in = |lane: usize| words(&c)[0] >> lane & 1 == 1;

        assert_bytes(simd, simd.halves(c[0], d[0]), |lane| [c[0], d[0]][half::<S>(lane)]);
        assert_bytes(simd, x | y, |lane| c[lane] | d[lane]);
        assert_bytes(simd, x & y, |lane| c[lane] & d[lane]);
        assert_bytes(simd, x ^ y, |lane| c[lane] ^ d[lane]);
        assert_bytes(simd, x.replace_in(some, y), |lane| [c, d][usize::from(is_in(lane))][lane]);
        assert_bytes(simd, x.add_in(some, y), |lane| {
            c[lane].wrapping_add(d[lane] * u8::from(is_in(lane)))
        });

        let (low, high) = (a.map(|byte| byte % 128), d.map(|byte| byte % 128));
        assert_bytes(simd, simd.load(&low).outer_bits(simd.load(&high)), |lane| {
            (8 - low[lane].leading_zeros() + 16 * high[lane].trailing_zeros().min(7)) as u8
        });

        let starts = [place % 5, place / 5 % 5].map(|start| start as u8);
        let wanted = simd.halves(0xF << starts[0], 0xF << starts[1]);
        assert_bytes(simd, simd.nibbles(y, some, starts) & wanted, |lane| {
            (if is_in(lane) { d[lane] >> 4 } else { d[lane] & 0xF }) << starts[half::<S>(lane)]
        });
    }

    fn check_look_ups<S: Simd>(&self, simd: S) {
        let Case { a, c, d, .. } = *self;
        let (places, sets, among) = (d.map(|byte| byte % 64), words(&c), words(&d)[0]);
        let place = |lane: usize| usize::from(places[lane]);
        let index = simd.load(&places) | simd.halves(0, S::SECOND_HALF_INDEX);

        assert_bytes(simd, simd.bytes_of(sets[0], index & simd.splat(7)), |lane| {
            c[place(lane) % 8]
        });
        assert_bytes(simd, simd.look_up(simd.tables(&c, &a), index), |lane| {
            [c, a][half::<S>(lane)][place(lane)]
        });
        assert_eq!(
            simd.lanes_in([sets[0], sets[1]], index, simd.mask(among)),
            among & lanes_where(S::LANES, |lane| sets[half::<S>(lane)] >> place(lane) & 1 == 1)
        );
    }

    fn check_packing<S: Simd>(&self, simd: S) {
        let Case { c, d, place, .. } = *self;
        let quarter = S::LANES / 4;
        // From none of the lanes to all that fit.
        let chosen = [0, 1].map(|side| {
            let lanes = (0..S::LANES).filter(|&lane| half::<S>(lane) == side);
            lanes.filter(|&lane| usize::from(c[lane] / 2) < place).take(quarter).collect::<Vec<_>>()
        });
        let lanes = chosen.iter().flatten().map(|lane| 1 << lane).sum();
        assert_bytes(simd, simd.pack_twice(simd.load(&d), lanes), |lane| {
            chosen[half::<S>(lane)].get(lane % quarter).map_or(0, |&source| d[source])
        });
    }

    fn check<S: Simd>(&self, simd: S) {
        self.check_comparisons(simd);
        self.check_arithmetic(simd);
        self.check_look_ups(simd);
        self.check_packing(simd);
    }
}

#[test]
fn primitives_mean_what_they_say() {
    report_skipped_sets("simd::wide");
    proptest!(seeded(1000), |(a in bytes(), b in bytes(), tables: [[u64; 8]; 2], place in 0..128usize)| {
        let [c, d] = tables.map(|words| words.map(u64::to_le_bytes).as_flattened().try_into().unwrap());
        let case = Case { a, b, c, d, place };
        case.check(Plain);
        #[cfg(target_arch = "x86_64")]
        Avx512::detect().inspect(|&simd| case.check(simd));
    });
}
