use super::Cell;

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

    /// The cells of an [inner mask](super::inner). `deposit` is the instruction `pdep`, or gives
    /// `None` on a CPU on which shifts are quicker.
    #[inline(always)]
    pub fn from_inner(mask: u64, deposit: impl Fn(u64, u64) -> Option<u64>) -> Bitboard {
        const FOUR_ROWS: u64 = 0xFF | 0xFF << 10 | 0xFF << 20 | 0xFF << 30;
        let (top, bottom) = (mask & 0xFFFF_FFFF, mask >> 32);
        let top = deposit(top, FOUR_ROWS).unwrap_or(widen_rows(top));
        let bottom = deposit(bottom, FOUR_ROWS).unwrap_or(widen_rows(bottom));
        Bitboard((top << 11) as u128 | (bottom as u128) << 51)
    }
}

/// Moves four rows from 8 bits apart to 10 bits apart.
#[inline(always)]
const fn widen_rows(rows: u64) -> u64 {
    // Adding 15 times a part moves it up by four bits, and adding it 3 times by two.
    let pairs = rows + (rows & 0xFFFF_0000) * 15;
    pairs + (pairs & 0xF_F000_FF00) * 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_inner_bit_lands_on_its_cell() {
        for bit in 0..64 {
            let cell = Cell::at(usize::from(bit / 8 + 1), usize::from(bit % 8 + 1));
            assert_eq!((Cell::from_inner(bit), cell.to_inner()), (cell, bit));
            assert_eq!(Bitboard::from_inner(1 << bit, |_, _| None), Bitboard(1 << cell.index()));
            assert_eq!(
                Bitboard::from_inner(!(1 << bit), |_, _| None).0,
                Bitboard::from_inner(!0, |_, _| None).0 ^ 1 << cell.index()
            );
        }
    }
}
