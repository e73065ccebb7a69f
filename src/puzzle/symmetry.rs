use super::{Board, Inner, Size, inner};

/// One of the eight ways to mirror and turn a board. None of them changes its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    const UPSIDE_DOWN: u8 = 1;
    const MIRRORED: u8 = 2;
    const TRANSPOSED: u8 = 4;

    /// Swaps rows and columns.
    pub const TRANSPOSE: Symmetry = Symmetry(Symmetry::TRANSPOSED);

    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..8).map(Symmetry)
    }

    /// What becomes of a size.
    pub fn size(self, size: Size) -> Size {
        if self.has(Symmetry::TRANSPOSED) { size.transposed() } else { size }
    }

    /// What becomes of an inner mask on a board of this size.
    pub fn mask(self, size: Size, mut mask: u64) -> u64 {
        if self.has(Symmetry::UPSIDE_DOWN) {
            mask = mask.swap_bytes() >> (8 * (10 - size.rows()));
        }
        if self.has(Symmetry::MIRRORED) {
            mask = mask.reverse_bits().swap_bytes() >> (10 - size.columns());
        }
        if self.has(Symmetry::TRANSPOSED) { inner::transpose(mask) } else { mask }
    }

    /// What becomes of a board.
    pub fn board(self, board: &Board) -> Board {
        let (size, Inner { open, red, blue, hole }) = (board.size(), board.inner());
        let [red, blue, hole] =
            [red, blue, hole].map(|bit| self.mask(size, 1 << bit).trailing_zeros() as u8);
        Board::new(self.size(size), Inner { open: self.mask(size, open), red, blue, hole })
            .expect("a symmetry moves walls and pieces alike")
    }

    fn has(self, part: u8) -> bool {
        self.0 & part != 0
    }
}
