//! The choice of instruction set, and the primitives that the fast paths are written over.
//!
//! Each instruction set has a token type, whose values exist only on a CPU that has the set.
//! Vectors are made only from a token or from other vectors, so holding either one proves that
//! the instructions are safe to run. No `unsafe` leaves this module.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod packing;
mod portable;
mod primitives;
#[cfg(test)]
mod tests;

pub use choice::{InstructionSet, Kernel};
pub use portable::Portable;
pub use primitives::{Mask, Register, Scan, Simd, Vector};
