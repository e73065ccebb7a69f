use std::fmt;

/// How many tilts a solution may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Limit {
    /// At most this many.
    Tilts(u16),
    /// Any number.
    None,
}

impl Limit {
    /// The limit of the judge's problems.
    pub(crate) const JUDGE: u16 = 10;

    /// A board has fewer than 4,096 positions, so no solution comes near `u16::MAX`.
    pub(crate) fn tilts(self) -> u16 {
        match self {
            Limit::Tilts(tilts) => tilts,
            Limit::None => u16::MAX,
        }
    }
}

/// The judge's limit: 10 tilts.
impl Default for Limit {
    fn default() -> Limit {
        Limit::Tilts(Limit::JUDGE)
    }
}

/// A way to search. Engines differ in speed only: answers and moves are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest on this CPU.
    #[default]
    Auto,
    /// Vector code that plays many sequences of tilts at once. It needs AVX-512 VBMI2, AVX2 or NEON.
    Lanes,
    /// Breadth-first search with slide tables and a bitset, on any CPU.
    Bitboard,
    /// Textbook breadth-first search.
    Bfs,
    /// Textbook depth-first search. Under a limit over 10, `Bitboard` finishes the boards that
    /// are still open.
    Backtrack,
}

impl Engine {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Engine; 5] =
        [Engine::Auto, Engine::Lanes, Engine::Bitboard, Engine::Bfs, Engine::Backtrack];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Engine::Auto => "auto",
            Engine::Lanes => "lanes",
            Engine::Bitboard => "bitboard",
            Engine::Bfs => "bfs",
            Engine::Backtrack => "backtrack",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The chosen [`Engine`] cannot run on this CPU.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lanes engine needs AVX-512 VBMI2, AVX2 or NEON, and none of them is in use here")]
#[non_exhaustive]
pub struct EngineUnavailable;
