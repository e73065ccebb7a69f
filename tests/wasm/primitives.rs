//! The primitives of simd128 against their plain meaning. The test harness and its crates do not build
//! for WebAssembly, so `.ci/run web` compiles this file alone and calls it from Node.

#![allow(dead_code, unused_imports, unused_macros)]

#[path = "../../src/simd/checks.rs"]
mod checks;
#[path = "../../src/simd/mod.rs"]
mod simd;

use std::array::from_fn;

use simd::{InstructionSet, Kernel};

/// Returns how many cases it has checked. One that fails traps.
#[unsafe(no_mangle)]
pub extern "C" fn check(cases: u32) -> u32 {
    let Some(InstructionSet::Simd128(simd)) = InstructionSet::available().next() else { return 0 };
    let mut state = 13460u64;
    let mut byte = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        // Half are small, so that equal ones are common.
        (state >> 56) as u8 >> (6 * (state >> 55 & 1))
    };
    for _ in 0..cases {
        let (rows, offset) = ((byte() % 32, byte() % 16), usize::from(byte() % 128));
        let (a, b, text) = (from_fn(|_| byte()), from_fn(|_| byte()), from_fn(|_| byte()));
        (&checks::Scanning { a, b, text, rows, offset }).run(simd);
        let chosen = u16::from_le_bytes([byte(), !byte()]);
        checks::check_blocks(simd, from_fn(|_| byte()), from_fn(|_| byte()), chosen);
    }
    cases
}
