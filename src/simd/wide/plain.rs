//! The primitives a byte at a time, so that the search over them is tested on any CPU.

use std::array::from_fn;

use super::{Register, Simd, Vector};
use crate::simd::checks::lanes_where;
use crate::simd::stage::Stage;
use crate::simd::{Portable, Scan};

#[derive(Clone, Copy)]
pub struct Plain;

#[derive(Clone, Copy)]
pub struct Bytes([u8; 64]);

fn has(set: u64, bit: usize) -> bool {
    set >> bit & 1 == 1
}

impl Scan for Plain {
    fn enable<S: Stage, R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn find(self, words: [u64; 8], byte: u8) -> u64 {
        Portable.find(words, byte)
    }

    fn matches(self, text: &[u8; 128], pattern: &[u8; 128]) -> bool {
        Portable.matches(text, pattern)
    }
}

impl Simd for Plain {
    const LANES: usize = 64;
    const SECOND_HALF_INDEX: u8 = 64;
    type Vector = Bytes;
    type Mask = u64;
    type Tables = [[u8; 64]; 2];

    fn splat(self, byte: u8) -> Bytes {
        Bytes([byte; _])
    }

    fn halves(self, first: u8, second: u8) -> Bytes {
        Bytes(from_fn(|lane| [first, second][lane / 32]))
    }

    fn load(self, bytes: &[u8]) -> Bytes {
        Bytes(from_fn(|lane| bytes[lane]))
    }

    fn mask(self, lanes: u64) -> u64 {
        lanes
    }

    fn bytes_of(self, word: u64, places: Bytes) -> Bytes {
        Bytes(places.0.map(|place| word.to_le_bytes()[usize::from(place)]))
    }

    fn tables(self, first: &[u8; 64], second: &[u8; 64]) -> Self::Tables {
        [*first, *second]
    }

    fn look_up(self, tables: Self::Tables, index: Bytes) -> Bytes {
        Bytes(index.0.map(|index| tables.as_flattened()[usize::from(index % 128)]))
    }

    fn nibbles(self, bytes: Bytes, high: u64, starts: [u8; 2]) -> Bytes {
        Bytes(from_fn(|lane| bytes.0[lane] >> (4 * u8::from(has(high, lane))) << starts[lane / 32]))
    }

    fn lanes_in(self, sets: [u64; 2], index: Bytes, among: u64) -> u64 {
        among & lanes_where(64, |lane| has(sets[lane / 32], usize::from(index.0[lane] % 64)))
    }

    fn pack_twice(self, vector: Bytes, chosen: u64) -> Bytes {
        let halves =
            [0..32, 32..64].map(|half| half.filter(|&lane| has(chosen, lane)).collect::<Vec<_>>());
        Bytes(from_fn(|lane| {
            halves[lane / 32].get(lane % 16).map_or(0, |&source| vector.0[source])
        }))
    }
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl std::ops::$operator for Bytes {
            type Output = Bytes;

            fn $method(self, other: Bytes) -> Bytes {
                Bytes(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Register for Bytes {}

impl Vector for Bytes {
    type Mask = u64;

    fn equals(self, other: Bytes) -> u64 {
        lanes_where(64, |lane| self.0[lane] == other.0[lane])
    }

    fn differs(self, other: Bytes) -> u64 {
        !self.equals(other)
    }

    fn equals_in(self, lanes: u64, other: Bytes) -> u64 {
        lanes & self.equals(other)
    }

    fn differs_in(self, lanes: u64, other: Bytes) -> u64 {
        lanes & self.differs(other)
    }

    fn less_than(self, other: Bytes) -> u64 {
        lanes_where(64, |lane| self.0[lane].cast_signed() < other.0[lane].cast_signed())
    }

    fn outer_bits(self, other: Bytes) -> Bytes {
        let (length, zeros) =
            (self.0.map(|byte| 8 - byte.leading_zeros()), other.0.map(u8::trailing_zeros));
        Bytes(from_fn(|lane| (length[lane] + 16 * zeros[lane].min(7)) as u8))
    }

    fn add_in(self, lanes: u64, other: Bytes) -> Bytes {
        self.replace_in(lanes, Bytes(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane]))))
    }

    fn replace_in(self, lanes: u64, other: Bytes) -> Bytes {
        Bytes(from_fn(|lane| if has(lanes, lane) { other.0[lane] } else { self.0[lane] }))
    }

    fn store(self, bytes: &mut [u8]) {
        bytes[..64].copy_from_slice(&self.0);
    }
}
