use super::Cell;

/// A set of cells of a 10x10 board: bit `row * 10 + column` of a `u128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard(u128);

impl Bitboard {
    const ALL: u128 = (1 << Cell::COUNT) - 1;

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    #[inline(always)]
    pub const fn complement(self) -> Bitboard {
        Bitboard(self.0 ^ Bitboard::ALL)
    }

    /// The cells of an [inner mask](super::inner). Rows 1 to 4 go to the low half, and 5 to 8
    /// start at bit 51.
    #[inline(always)]
    pub const fn from_inner(mask: u64) -> Bitboard {
        let (top, bottom) = (widen_rows(mask & 0xFFFF_FFFF), widen_rows(mask >> 32));
        Bitboard((top << 11) as u128 | (bottom as u128) << 51)
    }

    /// The inverse of [`Bitboard::from_inner`], for a set with nothing on the 10x10 border.
    #[inline(always)]
    pub const fn to_inner(self) -> u64 {
        narrow_rows(self.0 as u64 >> 11) | narrow_rows((self.0 >> 51) as u64) << 32
    }
}

/// Moves four rows from 8 bits apart to 10 bits apart. `pdep` would do it in one instruction,
/// but takes hundreds of cycles on AMD processors before Zen 3.
#[inline(always)]
const fn widen_rows(rows: u64) -> u64 {
    let pairs = rows & 0xFFFF | (rows & 0xFFFF_0000) << 4;
    pairs & 0x0FF0_00FF | (pairs & 0xF_F000_FF00) << 2
}

#[inline(always)]
const fn narrow_rows(rows: u64) -> u64 {
    let pairs = rows & 0x0FF0_00FF | rows >> 2 & 0xF_F000_FF00;
    pairs & 0xFFFF | pairs >> 4 & 0xFFFF_0000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_inner_bit_lands_on_its_cell_and_comes_back() {
        for bit in 0..64 {
            let cell = Cell::new(usize::from(bit / 8 + 1), usize::from(bit % 8 + 1));
            assert_eq!((Cell::from_inner(bit), cell.to_inner()), (cell, bit));
            assert_eq!(Bitboard::from_inner(1 << bit), Bitboard(1 << cell.index()));
            assert_eq!(Bitboard::from_inner(!(1 << bit)).to_inner(), !(1 << bit));
        }
    }
}
