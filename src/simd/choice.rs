use std::sync::LazyLock;
use std::{env, fmt};

use super::Simd;
#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Token);

#[derive(Clone, Copy, Debug)]
enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    None,
}

/// Code that is written once for all instruction sets.
pub trait Kernel {
    type Output;
    fn vector<S: Simd>(self, simd: S) -> Self::Output;
    fn portable(self) -> Self::Output;
}

impl InstructionSet {
    /// The environment variable that caps [`InstructionSet::chosen`].
    pub const CAP_VARIABLE: &str = "MARBLE_ESCAPE_SIMD";
    /// The names of all sets, the widest first.
    pub const NAMES: [&str; 4] = ["avx512", "avx2", "neon", "none"];
    /// No vector code.
    pub const NONE: InstructionSet = InstructionSet(Token::None);

    /// All that this CPU has, the widest first.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Token::Neon),
            Some(Token::None),
        ];
        detected.into_iter().flatten().map(InstructionSet)
    }

    /// All that the CPU has and the cap allows, the widest first. An unknown cap caps nothing.
    pub fn allowed() -> impl Iterator<Item = InstructionSet> {
        let cap = env::var(Self::CAP_VARIABLE).unwrap_or_default();
        let too_wide = Self::NAMES.iter().position(|&name| name == cap).unwrap_or(0);
        Self::available().filter(move |set| Self::NAMES[too_wide..].contains(&set.name()))
    }

    /// The widest of [`InstructionSet::allowed`].
    pub fn chosen() -> InstructionSet {
        static CHOSEN: LazyLock<InstructionSet> =
            LazyLock::new(|| InstructionSet::allowed().next().unwrap_or(InstructionSet::NONE));
        *CHOSEN
    }

    /// One of [`InstructionSet::NAMES`].
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::None => "none",
        }
    }

    /// Whether this is a real vector instruction set.
    pub fn has_vectors(self) -> bool {
        !matches!(self.0, Token::None)
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(simd) => kernel.vector(simd),
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(simd) => kernel.vector(simd),
            #[cfg(target_arch = "aarch64")]
            Token::Neon(simd) => kernel.vector(simd),
            Token::None => kernel.portable(),
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
