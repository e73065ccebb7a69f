//! The whole graph of a board: how far each position is from a win, and counts.

mod by_first;
mod counts;
mod distances;
mod segments;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::OnceLock;

use self::counts::Counts;
pub use self::distances::Distances;
use crate::puzzle::{Board, Maze, Position, Tilt};

/// What there is to know about a board besides one solution. It knows no limit on the tilts.
///
/// ```
/// use marble_escape::{Board, Tilt};
///
/// let board: Board = "
///     ########
///     ##..O#B#
///     ##.#.###
///     ##R..###
///     ########"
///     .parse()?;
/// let analysis = board.analyse();
///
/// assert_eq!(analysis.fewest_tilts(), Some(2));
/// assert_eq!(analysis.solutions(), 2);
/// assert_eq!(analysis.first_tilts(), [Tilt::Right, Tilt::Up]);
/// assert_eq!(analysis.positions(), 3);
///
/// // A hint for a game that is under way.
/// let position = board.tilt(board.start(), Tilt::Up);
/// assert_eq!(analysis.fewest_tilts_from(position), Some(1));
/// assert_eq!(analysis.first_tilts_from(position), [Tilt::Right]);
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Analysis {
    board: Board,
    counts: Counts,
    /// Worked out on first use, since it takes far more room than all else.
    distances: OnceLock<Box<Distances>>,
}

impl Board {
    /// Goes through every position that can be reached, in some microseconds.
    pub fn analyse(&self) -> Analysis {
        Analysis { board: *self, counts: Counts::of(self), distances: OnceLock::new() }
    }
}

impl Analysis {
    /// The fewest tilts that win, or `None` if no number does.
    pub fn fewest_tilts(&self) -> Option<u16> {
        self.counts.fewest_tilts
    }

    /// How many shortest sequences of tilts win.
    pub fn solutions(&self) -> u64 {
        self.counts.solutions
    }

    /// The tilts that begin one of them, in the order of the alphabet.
    pub fn first_tilts(&self) -> &[Tilt] {
        &self.counts.first_tilts
    }

    /// How many positions with both marbles on the board can be reached, the start included.
    pub fn positions(&self) -> usize {
        self.counts.positions
    }

    /// The fewest tilts that win from any position on this board, even one that the start cannot
    /// reach: 0 once it is won. `None` if no number does, or if a marble is not on the floor.
    ///
    /// The first call answers all positions, and later ones only look theirs up.
    pub fn fewest_tilts_from(&self, position: Position) -> Option<u16> {
        if position.is_won() {
            return Some(0);
        }
        let marbles = self.board.with_position(position).ok()?.inner();
        let distances = self.distances.get_or_init(|| {
            let mut distances = Distances::new();
            distances.search(Maze::of(&self.board));
            distances
        });
        distances.fewest_tilts(marbles.red, marbles.blue)
    }

    /// The tilts that begin a shortest solution from a position, in the order of the alphabet.
    pub fn first_tilts_from(&self, position: Position) -> Vec<Tilt> {
        let Some(to_go @ 1..) = self.fewest_tilts_from(position) else { return Vec::new() };
        let leads_on = |&tilt: &Tilt| {
            self.fewest_tilts_from(self.board.tilt(position, tilt)) == Some(to_go - 1)
        };
        Tilt::ALL.into_iter().filter(leads_on).collect()
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Analysis").field(&self.board).field(&self.counts).finish()
    }
}
