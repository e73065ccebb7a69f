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
mod blocks;
#[cfg(test)]
mod checks;
mod choice;
#[cfg(any(test, fuzzing, target_arch = "x86_64"))]
pub mod dense;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod intrinsics;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packing;
mod portable;
mod scan;
#[cfg(target_feature = "simd128")]
mod simd128;
pub mod stage;
#[cfg(test)]
mod tests;

pub(crate) use blocks::block;
pub use blocks::{Block, LANES, Simd, Vector, block_of_words};
pub use choice::{InstructionSet, Kernel};
pub use packing::Packer;
pub use portable::Portable;
pub use scan::Scan;
pub(crate) use scan::enabled;
#[cfg(target_arch = "x86_64")]
use {avx2::Avx2, avx512::Avx512};
