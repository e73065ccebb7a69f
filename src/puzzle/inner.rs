//! The cells inside the border, where all movement happens.
//!
//! There are at most 8x8 of them, so a set is a `u64`, called an *inner mask*: a byte for each
//! row, and bit `(row - 1) * 8 + (column - 1)` for a cell.

/// The leftmost inner cell of every row.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
/// The rightmost inner cell of every row.
pub const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// The inside of a board. Unlike a [`Board`](super::Board), it is not known to be valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inner {
    /// The cells that are not walls. Those of the marbles and the hole are among them.
    pub open: u64,
    /// The red marble's bit.
    pub red: u8,
    /// The blue marble's bit.
    pub blue: u8,
    /// The hole's bit.
    pub hole: u8,
}

impl Inner {
    /// Whether the pieces stand on three different open cells.
    #[inline(always)]
    pub fn has_its_pieces(self) -> bool {
        let Inner { open, red, blue, hole } = self;
        let pieces: u64 = 1 << (red % 64) | 1 << (blue % 64) | 1 << (hole % 64);
        ((red | blue | hole) < 64) & ((pieces & open).count_ones() == 3)
    }
}

/// Swaps rows and columns.
#[inline(always)]
pub const fn transpose(mask: u64) -> u64 {
    #[inline(always)]
    const fn swap_bits(mask: u64, lower: u64, distance: u32) -> u64 {
        let differing = (mask ^ mask >> distance) & lower;
        mask ^ differing ^ differing << distance
    }
    let mask = swap_bits(mask, 0x00AA_00AA_00AA_00AA, 7);
    let mask = swap_bits(mask, 0x0000_CCCC_0000_CCCC, 14);
    swap_bits(mask, 0x0000_0000_F0F0_F0F0, 28)
}

/// The cells, and all that share a side with one of them.
pub const fn with_neighbours(mask: u64) -> u64 {
    mask | mask << 8 | mask >> 8 | (mask & !LAST_COLUMN) << 1 | (mask & !FIRST_COLUMN) >> 1
}

/// The numbers of the set bits, rising.
pub fn bits(mut mask: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// A row's eight bits as eight bytes, `0xFF` for each set bit.
#[inline(always)]
pub const fn row_as_bytes(row: u8) -> u64 {
    const BYTES: [u64; 256] = {
        let (mut table, mut row) = ([0; 256], 1);
        while row < 256 {
            table[row] = table[row >> 1] << 8 | ((row as u64 & 1) * 0xFF);
            row += 1;
        }
        table
    };
    BYTES[row as usize]
}

/// The first and last bit of the run of set bits around `bit`, which itself counts as set.
pub const fn run_around(row: u8, bit: u8) -> (u8, u8) {
    let row = row | 1 << bit;
    let (below, above) = ((row << (7 - bit)).leading_ones(), (row >> bit).trailing_ones());
    (bit + 1 - below as u8, bit + above as u8 - 1)
}
