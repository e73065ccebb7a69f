use std::str::FromStr;
use std::{error, fmt};

use crate::puzzle::ParseValueError;

/// How many tilts a solution may take. It displays and parses as a number, or `none`.
///
/// ```
/// use marble_escape::{Board, Limit, Solver};
///
/// let board: Board = "
///     ########
///     ##R...B#
///     #####O##
///     ########"
///     .parse()?;
///
/// assert_eq!(Solver::new().with_limit(Limit::Tilts(1)).fewest_tilts(&board), None);
/// assert_eq!(Solver::new().with_limit("none".parse()?).fewest_tilts(&board), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Limit {
    /// At most this many.
    Tilts(u16),
    /// Any number.
    None,
}

impl Limit {
    /// The limit of the Baekjoon problems.
    pub(crate) const JUDGE: u16 = 10;

    /// A board has fewer than 4,096 positions, so no solution comes near `u16::MAX`.
    pub(crate) fn tilts(self) -> u16 {
        match self {
            Limit::Tilts(tilts) => tilts,
            Limit::None => u16::MAX,
        }
    }
}

/// The Baekjoon limit: 10 tilts.
impl Default for Limit {
    fn default() -> Limit {
        Limit::Tilts(Limit::JUDGE)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Tilts(tilts) => tilts.fmt(f),
            Limit::None => f.pad("none"),
        }
    }
}

/// A number past `u16::MAX` is no limit.
impl FromStr for Limit {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Limit, ParseValueError> {
        match text.parse::<u64>() {
            Ok(tilts) => Ok(tilts.try_into().map_or(Limit::None, Limit::Tilts)),
            Err(_) if text.eq_ignore_ascii_case("none") => Ok(Limit::None),
            Err(_) => Err(ParseValueError("a whole number, or none")),
        }
    }
}

/// A way to search. Engines differ in speed only: answers and moves are the same. It displays and
/// parses as its name in lower case.
///
/// ```
/// use marble_escape::{Board, Engine, Solver};
///
/// let board: Board = "
///     ######
///     ##ROB#
///     ######"
///     .parse()?;
///
/// for &engine in Engine::ALL {
///     match Solver::new().with_engine(engine) {
///         Ok(mut solver) => assert_eq!(solver.fewest_tilts(&board), Some(1)),
///         Err(unavailable) => println!("{unavailable}"),
///     }
/// }
/// assert_eq!("bfs".parse(), Ok(Engine::Bfs));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest on this CPU.
    #[default]
    Auto,
    /// Vector code that plays many sequences of tilts at once. It needs AVX-512, AVX2 or NEON.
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
    /// Every engine, also one that this CPU cannot run.
    pub const ALL: &[Engine] =
        &[Engine::Auto, Engine::Lanes, Engine::Bitboard, Engine::Bfs, Engine::Backtrack];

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

impl FromStr for Engine {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Engine, ParseValueError> {
        let engine = Engine::ALL.iter().find(|engine| text.eq_ignore_ascii_case(engine.name()));
        engine.copied().ok_or(ParseValueError("auto, lanes, bitboard, bfs or backtrack"))
    }
}

/// The chosen [`Engine`] cannot run on this CPU.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineUnavailable;

impl fmt::Display for EngineUnavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the lanes engine needs AVX-512, AVX2 or NEON, and none of them is in use here")
    }
}

impl error::Error for EngineUnavailable {}
