use std::ops::RangeInclusive;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// Random numbers that are the same on every machine.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of a seed's independent streams.
    pub fn new(seed: u64, stream: u64) -> Random {
        let scrambled = SplitMix64::seed_from_u64(seed).next_u64();
        Random(Xoshiro256PlusPlus::seed_from_u64(scrambled ^ stream))
    }

    /// Any number.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number under `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in a range that is not empty.
    pub fn within(&mut self, range: &RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// One of some items.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// The number of one of the mask's set bits. There must be one.
    #[inline]
    pub fn bit_of(&mut self, mask: u64) -> u8 {
        let bound = mask.ilog2() as usize + 1;
        loop {
            let bit = self.below(bound);
            if mask >> bit & 1 == 1 {
                return bit as u8;
            }
        }
    }
}
