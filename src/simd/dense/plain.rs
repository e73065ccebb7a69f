//! The primitives a byte at a time, so that the search over them is tested on any CPU.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::{DENSE_LANES, DenseSimd, DenseVector};
use crate::puzzle::inner::bits;
use crate::simd::Portable;

#[derive(Clone, Copy)]
pub struct Bytes([u8; DENSE_LANES]);

impl DenseSimd for Portable {
    type Vector = Bytes;

    fn load(self, bytes: &[u8]) -> Bytes {
        Bytes(from_fn(|lane| bytes[lane]))
    }

    fn twice(self, half: &[u8; DENSE_LANES / 2]) -> Bytes {
        Bytes(from_fn(|lane| half[lane % half.len()]))
    }

    fn words(self, words: [u64; 8]) -> Bytes {
        self.load(words.map(u64::to_le_bytes).as_flattened())
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident = $on_bytes:ident),*) => {$(
        impl $operator for Bytes {
            type Output = Bytes;

            fn $method(self, other: Bytes) -> Bytes {
                Bytes(from_fn(|lane| self.0[lane].$on_bytes(other.0[lane])))
            }
        }
    )*};
}

lane_by_lane!(
    Add::add = wrapping_add,
    Sub::sub = wrapping_sub,
    BitAnd::bitand = bitand,
    BitOr::bitor = bitor,
    BitXor::bitxor = bitxor
);

impl Not for Bytes {
    type Output = Bytes;

    fn not(self) -> Bytes {
        Bytes(self.0.map(u8::not))
    }
}

impl Bytes {
    fn lanes_where(self, lanes: u64, other: Bytes, holds: impl Fn(u8, u8) -> bool) -> u64 {
        let holds_in = |&lane: &u8| holds(self.0[usize::from(lane)], other.0[usize::from(lane)]);
        bits(lanes).filter(holds_in).map(|lane| 1 << lane).sum()
    }
}

impl DenseVector for Bytes {
    fn times(self, matrices: Bytes) -> Bytes {
        Bytes(from_fn(|lane| {
            let parity = |row: &u8| (row & self.0[lane]).count_ones() as u8 % 2;
            matrices.0[lane / 8 * 8..][..8]
                .iter()
                .fold(0, |product, row| product << 1 | parity(row))
        }))
    }

    fn permute(table: [Bytes; 2], indices: Bytes) -> Bytes {
        Bytes(
            indices
                .0
                .map(usize::from)
                .map(|index| table[index / DENSE_LANES % 2].0[index % DENSE_LANES]),
        )
    }

    fn shuffle(self, indices: Bytes) -> Bytes {
        Bytes(from_fn(|lane| match indices.0[lane] {
            index @ ..0x80 => self.0[lane / 16 * 16 + usize::from(index % 16)],
            _ => 0,
        }))
    }

    fn equals_in(self, lanes: u64, other: Bytes) -> u64 {
        self.lanes_where(lanes, other, |own, other| own == other)
    }

    fn overlaps_in(self, lanes: u64, other: Bytes) -> u64 {
        self.lanes_where(lanes, other, |own, other| own & other != 0)
    }

    fn replaced_in(self, lanes: u64, other: Bytes) -> Bytes {
        Bytes(from_fn(|lane| if lanes >> lane & 1 == 1 { other.0[lane] } else { self.0[lane] }))
    }

    fn only_words(self, words: u8) -> Bytes {
        Bytes(from_fn(|lane| self.0[lane] * (words >> (lane / 8) & 1)))
    }

    fn packed(self, lanes: u64, mut filling: Bytes) -> Bytes {
        for (byte, lane) in filling.0.iter_mut().zip(bits(lanes)) {
            *byte = self.0[usize::from(lane)];
        }
        filling
    }

    fn store(self, bytes: &mut [u8]) {
        bytes[..DENSE_LANES].copy_from_slice(&self.0);
    }
}

#[test]
fn the_matrices_do_what_their_names_say() {
    use super::{MIRROR, SAME, matrix};

    for byte in 0..=u8::MAX {
        for (matrix, product) in [
            (SAME, byte),
            (MIRROR, byte.reverse_bits()),
            (SAME << 8, byte >> 1),
            (matrix([2, 4, 8, 16, 32, 64, 128, 1]), byte.rotate_left(1)),
        ] {
            let products = Portable.splat(byte).times(Portable.words([matrix; 8]));
            assert_eq!(products.equals_in(u64::MAX, Portable.splat(product)), u64::MAX);
        }
    }
}
