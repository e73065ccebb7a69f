use std::fmt::{self, Write};
use std::str::FromStr;

use super::ParseValueError;

/// A direction in which the board is tilted. Tilts display and sort as their initials, and
/// `as u8` gives the initial's ASCII code. They parse from their initials or names, in any case.
///
/// ```
/// use marble_escape::{Board, Tilt};
///
/// let board: Board = "
///     ######
///     ##ROB#
///     ######"
///     .parse()?;
///
/// assert!(board.tilt(board.start(), "right".parse::<Tilt>()?).is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Tilt {
    /// `D`: towards the last row.
    Down = b'D',
    /// `L`: towards the first column.
    Left = b'L',
    /// `R`: towards the last column.
    Right = b'R',
    /// `U`: towards the first row.
    Up = b'U',
}

impl Tilt {
    /// The four tilts, in the order of the alphabet.
    pub const ALL: [Tilt; 4] = [Tilt::Down, Tilt::Left, Tilt::Right, Tilt::Up];

    /// The tilt with this initial, in either case.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Tilt> {
        // A table, since branches on the letters of a solution cannot be predicted.
        static ASCII: [Option<Tilt>; 128] = {
            let (mut table, mut index) = ([None; 128], 0);
            while index < Tilt::ALL.len() {
                let tilt = Tilt::ALL[index];
                table[tilt as usize] = Some(tilt);
                table[(tilt as u8).to_ascii_lowercase() as usize] = Some(tilt);
                index += 1;
            }
            table
        };
        *ASCII.get(letter as usize)?
    }

    /// A sequence of tilts: initials or names, in any case, with blanks or commas between them.
    /// The quotes and square brackets of a list are passed over.
    ///
    /// # Errors
    ///
    /// If some word is neither.
    ///
    /// ```
    /// use marble_escape::Tilt;
    ///
    /// assert_eq!(Tilt::parse_all("Ld, up")?, [Tilt::Left, Tilt::Down, Tilt::Up]);
    /// # Ok::<(), marble_escape::ParseValueError>(())
    /// ```
    pub fn parse_all(text: &str) -> Result<Vec<Tilt>, ParseValueError> {
        let mut tilts = Vec::new();
        Tilt::words(text).try_for_each(|word| Tilt::append(word, &mut tilts)).map(|()| tilts)
    }

    #[inline]
    pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
        // A list in a CSV field is saved as `['L', 'D']`.
        text.split(|c: char| matches!(c, ',' | '[' | ']' | '\'' | '"') || c.is_whitespace())
            .filter(|word| !word.is_empty())
    }

    /// Adds the tilts of one of [`Tilt::words`].
    #[inline]
    pub(crate) fn append(word: &str, tilts: &mut Vec<Tilt>) -> Result<(), ParseValueError> {
        let before = tilts.len();
        tilts.extend(word.bytes().map_while(|letter| Tilt::from_letter(letter.into())));
        if tilts.len() - before < word.len() {
            tilts.truncate(before);
            tilts.push(word.parse()?);
        }
        Ok(())
    }

    /// The initial: `D`, `L`, `R` or `U`.
    pub const fn letter(self) -> char {
        self as u8 as char
    }

    pub(crate) const fn word(self) -> &'static str {
        match self {
            Tilt::Down => "down",
            Tilt::Left => "left",
            Tilt::Right => "right",
            Tilt::Up => "up",
        }
    }

    pub(crate) const fn axis(self) -> Axis {
        match self {
            Tilt::Left | Tilt::Right => Axis::Horizontal,
            Tilt::Down | Tilt::Up => Axis::Vertical,
        }
    }

    /// What rolling one cell adds to a cell's index.
    pub(crate) const fn step(self) -> i8 {
        match self {
            Tilt::Down => 10,
            Tilt::Left => -1,
            Tilt::Right => 1,
            Tilt::Up => -10,
        }
    }
}

impl fmt::Display for Tilt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl FromStr for Tilt {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Tilt, ParseValueError> {
        let is_named = |tilt: &Tilt| {
            [tilt.word(), &tilt.word()[..1]].iter().any(|name| text.eq_ignore_ascii_case(name))
        };
        let tilt = Tilt::ALL.into_iter().find(is_named);
        tilt.ok_or(ParseValueError("D, L, R or U, or down, left, right or up"))
    }
}

/// Up and down, or left and right. A shortest solution changes axis with every tilt: left then right ends where right alone does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Vertical, Axis::Horizontal];

    pub const fn other(self) -> Axis {
        match self {
            Axis::Vertical => Axis::Horizontal,
            Axis::Horizontal => Axis::Vertical,
        }
    }

    /// The axis's two tilts, in the order of the alphabet.
    pub const fn tilts(self) -> [Tilt; 2] {
        match self {
            Axis::Vertical => [Tilt::Down, Tilt::Up],
            Axis::Horizontal => [Tilt::Left, Tilt::Right],
        }
    }
}
