//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::puzzle::{Board, Size};
use crate::simd::InstructionSet;
use crate::tools::generate::{Random, random_board};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(13460),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Any size, with up to half of the room walled.
pub fn any_board() -> impl Strategy<Value = Board> {
    (proptest::sample::select(Size::playable().collect::<Vec<_>>()), 0..=50usize, any::<u64>())
        .prop_map(|(size, percent, seed)| {
            random_board(size, (size.inner_cells() - 3) * percent / 100, &mut Random::new(seed, 0))
        })
}

/// Says which instruction sets a test has to skip on this CPU.
pub fn report_skipped_sets(test: &str) {
    let available: Vec<_> = InstructionSet::available().map(InstructionSet::name).collect();
    let skipped: Vec<_> =
        InstructionSet::NAMES.into_iter().filter(|name| !available.contains(name)).collect();
    // Written directly, since the test harness hides what `eprintln!` prints.
    let line = format!("{test}: skipping {}, which this CPU cannot run\n", skipped.join(", "));
    std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
}
