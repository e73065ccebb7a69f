//! The proof of a size's longest puzzle: every pattern of walls, and every hole in it.
//! `docs/records.md` says why the patterns that are skipped cannot matter.

use std::ops::Range;

use super::{Effort, Findings};
use crate::puzzle::{Maze, Size, Symmetry, inner};
use crate::tools::analysis::Distances;

const MOST_PATTERNS: u128 = 1 << 40;
const PATTERNS_IN_TASK: u128 = 1 << 15;

/// Shard `number` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which shard.
    pub number: u64,
    /// How many there are.
    pub of: u64,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };
}

/// A shard is too large ever to finish.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "{size} has 2^{} layouts, and a shard may have at most 2^40: use --shard I/N with an N of {} or more",
    size.inner_cells(),
    (1u128 << size.inner_cells()) / MOST_PATTERNS
)]
pub struct TooManyLayouts {
    size: Size,
}

/// One shard of the patterns of walls of a size.
#[derive(Clone, Debug)]
pub struct Proof {
    size: Size,
    numbers: Range<u128>,
}

impl Proof {
    /// Shards are consecutive ranges of the patterns' numbers.
    pub fn new(size: Size, shard: Shard) -> Result<Proof, TooManyLayouts> {
        let patterns = 1u128 << size.inner_cells();
        if patterns.div_ceil(shard.of.into()) > MOST_PATTERNS {
            return Err(TooManyLayouts { size });
        }
        let start_of = |number: u64| patterns * u128::from(number) / u128::from(shard.of);
        Ok(Proof { size, numbers: start_of(shard.number - 1)..start_of(shard.number) })
    }

    /// How many patterns of walls the shard has.
    pub fn patterns(&self) -> u64 {
        (self.numbers.end - self.numbers.start) as u64
    }

    /// Goes through the shard. [`Findings::layouts`] counts patterns.
    pub fn run(&self, effort: Effort<'_>) -> Findings {
        let starts = self.numbers.clone().step_by(PATTERNS_IN_TASK as usize);
        effort.search(starts, |start| {
            self.search(start..self.numbers.end.min(start + PATTERNS_IN_TASK))
        })
    }

    fn search(&self, numbers: Range<u128>) -> Findings {
        let mut distances = Distances::new();
        let mut findings = Findings { best: None, layouts: (numbers.end - numbers.start) as u64 };
        for_each_maze(self.size, numbers, |maze| findings.consider(distances.search(maze)));
        findings
    }
}

/// Goes through the layouts that can matter, on the patterns with these numbers.
pub(super) fn for_each_maze(size: Size, numbers: Range<u128>, mut visit: impl FnMut(Maze)) {
    let symmetries: Vec<_> =
        Symmetry::ALL.into_iter().skip(1).filter(|symmetry| symmetry.size(size) == size).collect();
    for number in numbers {
        let region = size.spread(scrambled(number as u64, size.inner_cells()));
        if symmetries.iter().any(|symmetry| symmetry.mask(size, region) < region)
            || flood(lowest_bit(region), region) != region
        {
            continue;
        }
        // One cell apart from the region stands for all floor that is cut off from the hole.
        let pocket = lowest_bit(size.inner_mask() & !inner::with_neighbours(region));
        inner::bits(region).for_each(|hole| visit(Maze { size, open: region | pocket, hole }));
    }
}

/// Maps the numbers of `bits` bits onto themselves, one to one. Without it, a range of numbers
/// would fix the last rows' walls, and shards would differ in work a thousandfold.
pub(super) fn scrambled(mut number: u64, bits: usize) -> u64 {
    for odd in [0x9E37_79B9_7F4A_7C15, 0xBF58_476D_1CE4_E5B9] {
        number = number.wrapping_mul(odd) & u64::MAX >> (64 - bits);
        number ^= number >> bits.div_ceil(2);
    }
    number
}

/// The open cells that are joined to `seed` through open cells.
pub(super) fn flood(seed: u64, open: u64) -> u64 {
    let mut reached = seed;
    loop {
        let wider = inner::with_neighbours(reached) & open;
        if wider == reached {
            return reached;
        }
        reached = wider;
    }
}

fn lowest_bit(mask: u64) -> u64 {
    mask & mask.wrapping_neg()
}
