use super::Cell;
use crate::simd::Scan;

/// A set of cells of a 10x10 board: bit `row * 10 + column` of a `u128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard(u128);

impl Bitboard {
    const ALL: u128 = (1 << Cell::COUNT) - 1;

    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The eight inner cells of a row, as a byte. Row 0 is the first inside the border.
    #[inline(always)]
    pub const fn inner_row(self, row: usize) -> u8 {
        (self.0 >> Cell::at(row + 1, 1).index()) as u8
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    #[inline(always)]
    pub const fn complement(self) -> Bitboard {
        Bitboard(self.0 ^ Bitboard::ALL)
    }

    /// All cells but those of an [inner mask](super::inner).
    #[inline(always)]
    pub fn all_but(inner: u64, scan: impl Scan) -> Bitboard {
        Bitboard(scan.framed(!inner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    #[test]
    fn every_inner_bit_lands_on_its_cell() {
        for bit in 0..64 {
            let cell = Cell::at(usize::from(bit / 8 + 1), usize::from(bit % 8 + 1));
            assert_eq!((Cell::from_inner(bit), cell.to_inner()), (cell, bit));
            assert_eq!(
                Bitboard::all_but(1 << bit, Portable).complement(),
                Bitboard(1 << cell.index())
            );
        }
    }
}
