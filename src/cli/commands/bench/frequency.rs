//! The frequency at which the CPU runs just now. Heat and the load on other cores can move it by a
//! fifth, for longer than a run lasts.

use std::hint::black_box;
use std::time::Instant;

/// About 15 µs of work, which is long beside a reading of the time and is seldom interrupted.
const STEPS: u32 = 25_000;
const CYCLES_IN_STEP: u32 = 2;

/// Times a chain of additions and rotations. Each takes one cycle, and waits for the one before.
pub fn gigahertz() -> f64 {
    let chain = || {
        let started = Instant::now();
        let addend = black_box(1_u64);
        black_box((0..STEPS).fold(addend, |sum, _| sum.wrapping_add(addend).rotate_left(7)));
        started.elapsed().as_nanos().max(1)
    };
    f64::from(STEPS * CYCLES_IN_STEP) / chain().min(chain()) as f64
}
