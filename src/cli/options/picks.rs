//! A few boards from many, in memory for those few: a fair sample, or the hardest.

use std::collections::BinaryHeap;

use clap::Args;

use super::{Common, values};
use crate::tools::generate::Random;

#[derive(Args)]
pub struct Picking {
    /// Keep N of the boards that pass, each as likely as any other, in their order
    #[arg(long, value_name = "N", value_parser = values::positive)]
    sample: Option<u64>,
    /// The same seed and input give the same sample [default: a fresh one, which is reported]
    #[arg(long, requires = "sample")]
    seed: Option<u64>,
    /// Keep the N boards that need the most tilts, with no limit, the hardest first
    #[arg(long, value_name = "N", value_parser = values::positive, conflicts_with_all = ["sample", "unsolvable"])]
    pub hardest: Option<u64>,
}

/// The boards with the lowest ranks so far. For a sample, the ranks are random.
pub struct Picks {
    most: u64,
    random: Option<Random>,
    /// Each with its rank, its index and what is printed for it.
    kept: BinaryHeap<(u64, u64, Box<[u8]>)>,
}

impl Picking {
    /// `None` if all boards that pass are wanted.
    pub fn picks(&self, common: &Common) -> Option<Picks> {
        let random = self.sample.map(|_| Random::new(common.seed_or_fresh(self.seed), 0));
        Some(Picks { most: self.sample.or(self.hardest)?, random, kept: BinaryHeap::new() })
    }
}

impl Picks {
    /// Offers the next board that passes. `tilts` is 0 if it cannot be won.
    #[inline]
    pub fn offer(&mut self, index: u64, tilts: u16, print: impl FnOnce(&mut Vec<u8>)) {
        let rank = self.random.as_mut().map_or((u16::MAX - tilts).into(), Random::word);
        if self.kept.len() as u64 == self.most {
            if self.kept.peek().is_some_and(|&(worst, ..)| rank >= worst) {
                return;
            }
            self.kept.pop();
        }
        let mut text = Vec::new();
        print(&mut text);
        self.kept.push((rank, index, text.into()));
    }

    /// What is printed for each board, in order.
    pub fn finish(self) -> impl Iterator<Item = Box<[u8]>> {
        let mut kept = self.kept.into_vec();
        kept.sort_unstable_by_key(|&(rank, index, _)| {
            (self.random.is_none().then_some(rank), index)
        });
        kept.into_iter().map(|(.., text)| text)
    }
}
