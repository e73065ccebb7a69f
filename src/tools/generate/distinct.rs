//! Telling repeats from new boards.

use std::collections::HashSet;
use std::str::FromStr;

use crate::puzzle::{Board, Inner, ParseValueError, Size, Symmetry};

/// What no two boards of a set may share. It parses from `boards` and `layouts`.
///
/// ```
/// use marble_escape::{Distinct, Generator, Size};
///
/// // Of all boards of this size, three differ even when turned or mirrored, and all have one layout.
/// let generator = Generator::new(1).with_size(Size::new(3, 5)?);
/// assert_eq!(generator.clone().distinct(Distinct::Boards).boards()?.take(3).count(), 3);
/// assert_eq!(generator.distinct(Distinct::Layouts).boards()?.count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distinct {
    /// No two are the same, even turned or mirrored.
    Boards,
    /// No two have the same walls, even turned or mirrored.
    Layouts,
}

impl FromStr for Distinct {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Distinct, ParseValueError> {
        match text {
            "boards" => Ok(Distinct::Boards),
            "layouts" => Ok(Distinct::Layouts),
            _ => Err(ParseValueError("boards or layouts")),
        }
    }
}

/// Equal for the boards that count as the same. A hash set of them takes at most 45 bytes a key:
/// 13 for a slot, with seven eighths in use, and both tables while it doubles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u8; 12]);

pub type Seen = HashSet<Key>;

impl Key {
    /// With no `distinct`, only the very same board gets the same key.
    pub fn of(board: &Board, distinct: Option<Distinct>) -> Key {
        let (size, inner) = (board.size(), board.inner());
        match distinct {
            None => Key::new(size, inner),
            Some(Distinct::Boards) => Key::of(&board.canonical().0, None),
            Some(Distinct::Layouts) => {
                let walls = |symmetry: Symmetry| Inner {
                    open: symmetry.mask(size, inner.open),
                    red: 0,
                    blue: 0,
                    hole: 0,
                };
                let keys =
                    Symmetry::ALL.map(|symmetry| Key::new(symmetry.size(size), walls(symmetry)).0);
                Key(keys.into_iter().fold([u8::MAX; _], Ord::min))
            }
        }
    }

    fn new(size: Size, Inner { open, red, blue, hole }: Inner) -> Key {
        let mut key = [0; 12];
        key[..8].copy_from_slice(&open.to_le_bytes());
        key[8..].copy_from_slice(&[red, blue, hole, (size.rows() << 4 | size.columns()) as u8]);
        Key(key)
    }
}

/// The boards that must stay out of a set, and all that are alike to one.
pub struct Excluded {
    alike: Distinct,
    keys: HashSet<Key>,
}

impl Excluded {
    /// Boards are alike in the sense of the set's `distinct`, or else if they are the same when turned
    /// or mirrored.
    pub fn new(distinct: Option<Distinct>) -> Excluded {
        Excluded { alike: distinct.unwrap_or(Distinct::Boards), keys: HashSet::new() }
    }

    pub fn add(&mut self, board: &Board) {
        self.keys.insert(Key::of(board, Some(self.alike)));
    }

    #[inline]
    pub fn holds(&self, board: &Board) -> bool {
        !self.keys.is_empty() && self.keys.contains(&Key::of(board, Some(self.alike)))
    }
}
