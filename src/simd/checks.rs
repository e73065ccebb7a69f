//! Each primitive against its plain meaning. It needs no crate, so that it runs under Node too.

use crate::simd::{Kernel, LANES, Packer, Scan, Simd, Vector};

pub fn words(bytes: &[u8; 64]) -> [u64; 8] {
    std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]))
}

pub fn lanes_where(lanes: usize, holds: impl Fn(usize) -> bool) -> u64 {
    (0..lanes).map(|lane| u64::from(holds(lane)) << lane).sum()
}

pub struct Scanning {
    pub a: [u8; 64],
    pub b: [u8; 4],
    pub text: [u8; 144],
    pub rows: (u8, u8),
    pub offset: usize,
}

impl Kernel for &Scanning {
    type Output = ();

    fn run(self, scan: impl Scan) {
        let &Scanning { a, b, ref text, rows: (start, stride), offset } = self;
        assert_eq!(scan.find(words(&a), b[0]), lanes_where(64, |lane| a[lane] == b[0]));

        let is_set = |bit: usize| match (bit / 10, bit % 10) {
            (row @ 1..=8, column @ 1..=8) => a[row - 1] >> (column - 1) & 1 == 1,
            _ => true,
        };
        let framed = (0..100).map(|bit| u128::from(is_set(bit)) << bit).sum();
        assert_eq!(scan.framed(words(&a)[0]), framed);

        let rows = scan.rows(text, start, stride).map(u64::to_le_bytes);
        for (cell, &byte) in rows.as_flattened().iter().enumerate() {
            let at = usize::from(start) + cell / 8 * usize::from(stride) + cell % 8;
            assert!(at >= 128 || byte == text[at]);
        }

        for length in [offset, offset + 17] {
            let plain = |at: usize| if at < length.min(128) { text[at] } else { b'\n' };
            let mut padded = [b'\n'; _];
            scan.pad(&text[..length], &mut padded);
            assert_eq!(padded, std::array::from_fn(plain));
        }

        let text = text.first_chunk().unwrap();
        let mut pattern = std::array::from_fn(|at| if a[at / 2] == 0 { 0 } else { text[at] });
        assert!(scan.matches(text, &pattern));
        pattern[offset] = b[1];
        assert_eq!(scan.matches(text, &pattern), b[1] == 0 || b[1] == text[offset]);
    }
}

pub fn check_blocks<S: Simd>(simd: S, a: [u8; 32], b: [u8; 32], chosen: u16) {
    let load = |bytes: &[u8; 32]| simd.load(bytes.as_chunks().0);
    let check = |vector: S::Vector, plain: &dyn Fn(usize) -> u8| {
        let mut blocks = [[0; LANES]; 2];
        vector.store(&mut blocks);
        assert_eq!(
            blocks[..S::BLOCKS].concat(),
            (0..S::BLOCKS * LANES).map(plain).collect::<Vec<_>>()
        );
    };
    let (x, y, low) = (load(&a), load(&b), simd.splat(0x7F));
    let mask = |holds| if holds { 0xFF } else { 0 };

    check(simd.gather(|block| a.as_chunks().0[1 - block]), &|lane| a[lane ^ LANES]);
    check(x + y, &|lane| a[lane].wrapping_add(b[lane]));
    check(x - y, &|lane| a[lane].wrapping_sub(b[lane]));
    check(x & y, &|lane| a[lane] & b[lane]);
    check(x | y, &|lane| a[lane] | b[lane]);
    check(x ^ y, &|lane| a[lane] ^ b[lane]);
    check(x.without(y), &|lane| a[lane] & !b[lane]);
    check(x.min(y), &|lane| a[lane].min(b[lane]));
    check(x.max(y), &|lane| a[lane].max(b[lane]));
    check(x.high_nibbles(), &|lane| a[lane] >> 4);
    check(x.equals(y), &|lane| mask(a[lane] == b[lane]));
    check((x & low).greater_than(y & low), &|lane| mask(a[lane] % 128 > b[lane] % 128));
    check(x.shuffle(y & low), &|lane| a[lane / LANES * LANES + usize::from(b[lane]) % LANES]);
    check(x.equals(y).select(low, y), &|lane| if a[lane] == b[lane] { 0x7F } else { b[lane] });

    let mut lanes = [0; 2];
    x.equals(y).store_lanes(&mut lanes);
    let equal = lanes_where(S::BLOCKS * LANES, |lane| a[lane] == b[lane]);
    assert_eq!(lanes, [equal as u16, (equal >> LANES) as u16]);

    let mut packed: Vec<u8> =
        (0..LANES).filter(|lane| chosen >> lane & 1 == 1).map(|lane| a[lane]).collect();
    packed.resize(LANES, 0);
    assert_eq!(simd.pack(a.first_chunk().unwrap(), Packer::of(chosen))[..], packed);
}
