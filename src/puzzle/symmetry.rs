use super::{Board, Inner, Size, Tilt, inner};

/// One of the eight ways to turn and mirror a board. None of them changes its answer.
///
/// ```
/// use marble_escape::{Board, Symmetry, Tilt};
///
/// let board: Board = "
///     ######
///     ##ROB#
///     ######"
///     .parse()?;
///
/// assert_eq!(board.transformed(Symmetry::TurnClockwise), "
///     ####
///     ##R#
///     ##O#
///     ##B#
///     ####".parse()?);
/// assert_eq!(Tilt::Right.transformed(Symmetry::TurnClockwise), Tilt::Down);
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
// A variant's number has a bit for each step that it takes, in the order of the constants below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Swaps left and right.
    MirrorLeftRight,
    /// A half turn.
    TurnHalf,
    /// Swaps rows and columns: a mirror through the top left corner.
    Transpose,
    /// A quarter turn that takes the top to the right.
    TurnClockwise,
    /// A quarter turn that takes the top to the left.
    TurnAnticlockwise,
    /// A mirror through the top right corner.
    AntiTranspose,
}

const UPSIDE_DOWN: u8 = 1;
const MIRRORED: u8 = 2;
const TRANSPOSED: u8 = 4;

impl Symmetry {
    /// All eight, starting with the one that changes nothing.
    pub const ALL: [Symmetry; 8] = [
        Symmetry::Identity,
        Symmetry::MirrorTopBottom,
        Symmetry::MirrorLeftRight,
        Symmetry::TurnHalf,
        Symmetry::Transpose,
        Symmetry::TurnClockwise,
        Symmetry::TurnAnticlockwise,
        Symmetry::AntiTranspose,
    ];

    /// The one that undoes this.
    #[must_use]
    pub const fn inverse(self) -> Symmetry {
        match self {
            Symmetry::TurnClockwise => Symmetry::TurnAnticlockwise,
            Symmetry::TurnAnticlockwise => Symmetry::TurnClockwise,
            its_own => its_own,
        }
    }

    /// The size that a board of this size gets.
    pub(crate) fn size(self, size: Size) -> Size {
        if self.has(TRANSPOSED) { size.transposed() } else { size }
    }

    /// Turns and mirrors an inner mask of a board of this size.
    pub(crate) fn mask(self, size: Size, mut mask: u64) -> u64 {
        if self.has(UPSIDE_DOWN) {
            mask = mask.swap_bytes() >> (8 * (10 - size.rows()));
        }
        if self.has(MIRRORED) {
            mask = mask.reverse_bits().swap_bytes() >> (10 - size.columns());
        }
        if self.has(TRANSPOSED) { inner::transpose(mask) } else { mask }
    }

    fn has(self, step: u8) -> bool {
        self as u8 & step != 0
    }
}

impl Board {
    /// The board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Board {
        let (size, Inner { open, red, blue, hole }) = (self.size(), self.inner());
        let [red, blue, hole] =
            [red, blue, hole].map(|bit| symmetry.mask(size, 1 << bit).trailing_zeros() as u8);
        Board::from_inner(
            symmetry.size(size),
            Inner { open: symmetry.mask(size, open), red, blue, hole },
        )
        .expect("a symmetry moves walls and pieces alike")
    }

    /// The one of its eight images that stands for them all, and the symmetry that leads there.
    /// Later releases choose the same image, so it may be stored as a key.
    ///
    /// A shortest solution that is turned along stays one, but may not be the first in the alphabet.
    ///
    /// ```
    /// use marble_escape::{Board, Solver, Tilt};
    ///
    /// let board: Board = "
    ///     ####
    ///     ##B#
    ///     ##O#
    ///     ##R#
    ///     ####"
    ///     .parse()?;
    /// let (canonical, symmetry) = board.canonical();
    /// assert_eq!(canonical.to_string(), "#####/#ROB#/#####");
    ///
    /// // A solution of the one is turned back into a solution of the other.
    /// let tilt = Solver::new().solve(&canonical).unwrap().tilts()[0];
    /// assert_eq!(tilt.transformed(symmetry.inverse()), Tilt::Up);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn canonical(&self) -> (Board, Symmetry) {
        let images =
            Symmetry::ALL.into_iter().map(|symmetry| (self.transformed(symmetry), symmetry));
        let least = images.min_by_key(|(image, _)| {
            let Inner { open, red, blue, hole } = image.inner();
            (image.rows(), open, red, blue, hole)
        });
        least.expect("there are eight")
    }
}

impl Tilt {
    /// The tilt that does the same on a board that was turned or mirrored.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Tilt {
        let mirrored = match self {
            Tilt::Down if symmetry.has(UPSIDE_DOWN) => Tilt::Up,
            Tilt::Up if symmetry.has(UPSIDE_DOWN) => Tilt::Down,
            Tilt::Left if symmetry.has(MIRRORED) => Tilt::Right,
            Tilt::Right if symmetry.has(MIRRORED) => Tilt::Left,
            unchanged => unchanged,
        };
        match mirrored {
            _ if !symmetry.has(TRANSPOSED) => mirrored,
            Tilt::Down => Tilt::Right,
            Tilt::Left => Tilt::Up,
            Tilt::Right => Tilt::Down,
            Tilt::Up => Tilt::Left,
        }
    }
}
