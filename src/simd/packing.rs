//! Packing a block's chosen lanes, with no instruction that compresses.

use super::{Block, LANES};

/// A shuffle's sources, in two parts that are to be anded. `FF` stands for nothing: it changes
/// nothing in the other part, and shuffles to zero.
///
/// ```text
/// chosen     lanes 1, 4 | 9, 14, 15
/// low        01 04 FF FF FF FF FF ...
/// high       FF FF 09 0E 0F FF FF ...     read two bytes early
/// ```
#[derive(Clone, Copy)]
pub struct Packer {
    pub(super) low: &'static Block,
    pub(super) high: &'static Block,
}

#[repr(align(64))]
struct Sources<const WIDTH: usize>([[u8; WIDTH]; 256]);

static LOW: Sources<LANES> = Sources::from_lane(0);
static HIGH: Sources<{ 2 * LANES }> = Sources::from_lane(8);

impl<const WIDTH: usize> Sources<WIDTH> {
    /// For each pattern of eight lanes from `first` on, their numbers, from byte `first` on.
    const fn from_lane(first: usize) -> Self {
        let (mut table, mut entry) = ([[0xFF; WIDTH]; 256], 0usize);
        while entry < 256 * 8 {
            let (chosen, lane) = (entry / 8, entry % 8);
            if chosen >> lane & 1 == 1 {
                let before = (chosen % (1 << lane)).count_ones() as usize;
                table[chosen][first + before] = (first + lane) as u8;
            }
            entry += 1;
        }
        Sources(table)
    }
}

impl Packer {
    /// `chosen` has a bit for each lane.
    #[inline(always)]
    pub fn of(chosen: u16) -> Packer {
        let [low, high] = chosen.to_le_bytes();
        let high = &HIGH.0[usize::from(high)][8 - low.count_ones() as usize..];
        Packer { low: &LOW.0[usize::from(low)], high: high.first_chunk().expect("a row has room") }
    }
}
