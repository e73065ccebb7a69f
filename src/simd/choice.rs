//! Which instruction sets this CPU has, and how code that is written once runs on one of them.

use std::sync::LazyLock;
use std::{env, fmt};

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(target_feature = "simd128")]
use super::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use super::{Avx2, Avx512};
use super::{Portable, Scan};

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum InstructionSet {
    /// The dense search on the plain twins of its primitives.
    #[cfg(any(test, fuzzing))]
    PlainDense,
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
    None,
}

/// Reading code that is written once for all instruction sets.
pub trait Kernel {
    type Output;
    fn run(self, scan: impl Scan) -> Self::Output;
}

impl InstructionSet {
    /// The environment variable that caps [`InstructionSet::chosen`].
    pub const CAP_VARIABLE: &str = "MARBLE_ESCAPE_SIMD";
    /// The names of all sets, the widest first.
    pub const NAMES: [&str; 5] = ["avx512", "avx2", "neon", "simd128", "none"];

    /// All that this CPU has, the widest first.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(InstructionSet::Neon),
            #[cfg(target_feature = "simd128")]
            Some(InstructionSet::Simd128(Simd128)),
            Some(InstructionSet::None),
        ];
        detected.into_iter().flatten()
    }

    /// All that the CPU has and the cap allows, the widest first.
    pub fn allowed() -> impl Iterator<Item = InstructionSet> {
        let cap = env::var(Self::CAP_VARIABLE).unwrap_or_default();
        let too_wide = Self::NAMES.iter().position(|&name| name == cap).unwrap_or(0);
        Self::available().filter(move |set| Self::NAMES[too_wide..].contains(&set.name()))
    }

    /// The widest of [`InstructionSet::allowed`].
    pub fn chosen() -> InstructionSet {
        static CHOSEN: LazyLock<InstructionSet> =
            LazyLock::new(|| InstructionSet::allowed().next().unwrap_or(InstructionSet::None));
        *CHOSEN
    }

    /// One of [`InstructionSet::NAMES`].
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(any(test, fuzzing))]
            InstructionSet::PlainDense => "plain-dense",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128(_) => "simd128",
            InstructionSet::None => "none",
        }
    }

    /// Whether this is a real vector instruction set.
    pub fn has_vectors(self) -> bool {
        !matches!(self, InstructionSet::None)
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(any(test, fuzzing))]
            InstructionSet::PlainDense => kernel.run(Portable),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(simd) => kernel.run(simd),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(simd) => kernel.run(simd),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(simd) => kernel.run(simd),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128(simd) => kernel.run(simd),
            InstructionSet::None => kernel.run(Portable),
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
