//! The settings for generated boards, and the check that some board can meet them.

use std::ops::RangeInclusive;
use std::{error, fmt};

use super::plan::Wish;
use super::walls::wall_counts;
use super::{Demands, Distinct, Generated, Plan};
use crate::bulk::parallel;
use crate::puzzle::Size;

/// Makes seeded boards, as the command `generate` does.
///
/// Within one version, the same seed and settings give the same boards on any machine and any
/// number of threads. Another seed, size, range of walls or range of tilts gives independent ones.
///
/// ```
/// use marble_escape::{Generator, Limit, Size, Solver};
///
/// let generator = Generator::new(7).with_size(Size::new(6, 6)?).with_tilts(11..=12).even();
/// let boards: Vec<_> = generator.boards()?.take(4).collect();
///
/// let answers = Solver::new().with_limit(Limit::None).fewest_tilts_each(&boards);
/// assert_eq!(answers, [Some(11), Some(12), Some(11), Some(12)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    /// `None` for any.
    size: Option<Size>,
    walls: Option<RangeInclusive<usize>>,
    wish: Wish,
    is_even: bool,
    demands: Demands,
    distinct: Option<Distinct>,
    threads: usize,
}

impl Generator {
    /// Random 10x10 boards, with any answer, on all cores.
    pub fn new(seed: u64) -> Generator {
        let size = Some(Size::LARGEST);
        Generator {
            seed,
            size,
            walls: None,
            wish: Wish::Any,
            is_even: false,
            demands: Demands::default(),
            distinct: None,
            threads: 0,
        }
    }

    /// Sets the size.
    pub fn with_size(self, size: Size) -> Generator {
        Generator { size: Some(size), ..self }
    }

    /// Draws each board's size from all that have room.
    pub fn with_any_size(self) -> Generator {
        Generator { size: None, ..self }
    }

    /// Sets the percent of inner cells that are walls. It is 10 to 35 by default, and anything
    /// [with tilts](Generator::with_tilts). If no whole number of walls is in the range, the
    /// nearest is taken.
    ///
    /// ```
    /// let board = marble_escape::Generator::new(1).with_walls(0..=0).boards()?.next().unwrap();
    /// assert!((1..9).all(|row| (1..9).all(|column| !board.is_wall(row, column))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_walls(self, percent: RangeInclusive<usize>) -> Generator {
        Generator { walls: Some(percent), ..self }
    }

    /// Makes boards whose answer, with no limit, is in this range, and no board twice. Unless the
    /// spread is [even](Generator::even), long answers lie near the range's low end.
    pub fn with_tilts(self, tilts: RangeInclusive<u16>) -> Generator {
        Generator { wish: Wish::Tilts((*tilts.start()).max(1)..=*tilts.end()), ..self }
    }

    /// Makes boards that no number of tilts wins. It replaces a range of tilts.
    pub fn unsolvable(self) -> Generator {
        Generator { wish: Wish::Unsolvable, ..self }
    }

    /// Goes through the range of tilts again and again, with a board for each answer in turn.
    pub fn even(self) -> Generator {
        Generator { is_even: true, ..self }
    }

    /// Makes only boards with exactly one shortest solution.
    pub fn unique(self) -> Generator {
        let demands = Demands { unique: true, ..self.demands };
        self.with_demands(demands)
    }

    /// Makes only boards that can be won, and on which blue matters: with blue taken off, red would
    /// need another number of tilts, or could not win.
    pub fn needs_blue(self) -> Generator {
        let demands = Demands { needs_blue: true, ..self.demands };
        self.with_demands(demands)
    }

    pub(crate) fn with_demands(self, demands: Demands) -> Generator {
        Generator { demands, ..self }
    }

    /// Leaves out repeats, which takes up to 48 bytes for each board made.
    pub fn distinct(self, distinct: Distinct) -> Generator {
        Generator { distinct: Some(distinct), ..self }
    }

    /// Sets the most threads. 0, the default, stands for all cores.
    pub fn with_threads(self, threads: usize) -> Generator {
        Generator { threads, ..self }
    }

    /// The boards. They end only after two million tries in a row have brought no new one, so
    /// [`take`](Iterator::take) what you need, and see whether it all came.
    ///
    /// # Errors
    ///
    /// If the settings allow no board at all.
    pub fn boards(&self) -> Result<Generated, GenerateError> {
        Ok(Generated::new(self.plan()?, self.distinct, parallel::at_most(self.threads)))
    }

    pub(crate) fn plan(&self) -> Result<Plan, GenerateError> {
        let wish = match (&self.wish, self.is_even) {
            (Wish::Tilts(tilts), _) if tilts.is_empty() => return Err(GenerateError::EmptyTilts),
            (Wish::Tilts(tilts), true) if *tilts.end() < u16::MAX => Wish::Even(tilts.clone()),
            (_, true) => return Err(GenerateError::EvenWithoutRange),
            (wish, false) => wish.clone(),
        };
        self.check_demands(&wish)?;
        if self.walls.as_ref().is_some_and(|percent| percent.is_empty() || *percent.end() > 100) {
            return Err(GenerateError::ImpossibleWalls);
        }
        if self.size.is_some_and(|size| !size.is_playable()) {
            return Err(GenerateError::TooSmall);
        }
        let sizes = Size::playable().filter(|&size| self.size.is_none_or(|wanted| wanted == size));
        let sizes: Vec<_> = sizes.filter_map(|size| Some((size, self.walls_for(size)?))).collect();
        if sizes.is_empty() {
            return Err(GenerateError::TooManyWalls);
        }
        Ok(Plan::new(sizes, wish, self.demands, self.seed))
    }

    fn check_demands(&self, wish: &Wish) -> Result<(), GenerateError> {
        let must_take_one_tilt = match wish {
            Wish::Unsolvable if self.demands.are_made() => return Err(GenerateError::NeverWon),
            Wish::Any | Wish::Unsolvable => false,
            Wish::Tilts(tilts) => *tilts.end() == 1,
            Wish::Even(tilts) => *tilts.start() == 1,
        };
        if must_take_one_tilt && self.demands.needs_blue {
            return Err(GenerateError::BlueNeverNeeded);
        }
        Ok(())
    }

    fn walls_for(&self, size: Size) -> Option<RangeInclusive<usize>> {
        match (&self.walls, &self.wish) {
            (Some(percent), _) => wall_counts(size, percent),
            (None, Wish::Tilts(_)) => wall_counts(size, &(0..=100)),
            // The smallest sizes have no room for a wall.
            (None, _) => wall_counts(size, &(10..=35)).or_else(|| wall_counts(size, &(0..=0))),
        }
    }
}

/// Why a [`Generator`] can make no board.
///
/// ```
/// use marble_escape::{GenerateError, Generator};
///
/// let error = Generator::new(1).with_walls(100..=100).boards().unwrap_err();
/// assert_eq!(error, GenerateError::TooManyWalls);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size has no room for the pieces.
    TooSmall,
    /// The walls leave no room for the pieces.
    TooManyWalls,
    /// The range of walls is empty, or goes past 100 percent.
    ImpossibleWalls,
    /// The range of tilts holds no number from 1 up.
    EmptyTilts,
    /// An even spread was asked for with no range of tilts, or one with no upper end.
    EvenWithoutRange,
    /// Unsolvable boards were asked to have one solution, or to need blue.
    NeverWon,
    /// Boards of one tilt were asked to need blue, and none does.
    BlueNeverNeeded,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            GenerateError::TooSmall => "the size leaves no room for two marbles and a hole",
            GenerateError::TooManyWalls => "the walls leave no room for two marbles and a hole",
            GenerateError::ImpossibleWalls => "the walls need a range within 0 to 100 percent",
            GenerateError::EmptyTilts => "the range of tilts holds no number from 1 up",
            GenerateError::EvenWithoutRange => {
                "an even spread needs a range of tilts with an upper end"
            }
            GenerateError::NeverWon => {
                "an unsolvable board has no solution to be unique or to need blue"
            }
            GenerateError::BlueNeverNeeded => {
                "no board of 1 tilt needs blue: start the range of tilts at 2"
            }
        })
    }
}

impl error::Error for GenerateError {}
