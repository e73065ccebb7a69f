//! From which cells red could reach the hole in a given number of tilts, at best ([`Runs`]).

use crate::engine::lanes::lines::{Flight, IN_ROW, in_column};
use crate::engine::lanes::{FLIGHT, MAX_TILTS, OPENING_TILTS};
use crate::engine::runs::Runs;
use crate::simd::{Block, Simd, Vector, block, block_of_words};

/// How many tilts can be left after the first that is pruned.
const MOST_TILTS_LEFT: usize = MAX_TILTS - OPENING_TILTS - 1;

/// For each number of tilts left and each board, two inner masks in one block. The first has the
/// hopeful cells if the next tilt is vertical, and the second if it is horizontal. With no tilts
/// left, both are empty.
pub struct Hope([[Block; FLIGHT]; MOST_TILTS_LEFT + 1]);

impl Hope {
    pub fn new() -> Hope {
        Hope([[[0; _]; _]; _])
    }

    /// Works out the sets of these boards of the flight. A board's *slot* is its index in `boards`.
    /// The sets grow backwards from the hole by the same few shifts for every board, in loops that
    /// the compiler turns into vector code.
    #[inline(always)]
    pub fn within_limit(&mut self, flight: &Flight, boards: &[u8]) {
        let (open, holes, slots) = gather(flight, boards);
        for slot in 0..slots {
            let (runs, mut sets) = (Runs::of(open[slot]), [0; 2]);
            for hope in &mut self.0[1..] {
                sets = runs.one_tilt_before(sets, holes[slot]);
                hope[slot] = block_of_words(sets);
            }
        }
    }

    #[inline(always)]
    pub fn with_tilts_left(&self, tilts_left: usize) -> &[Block; FLIGHT] {
        &self.0[tilts_left]
    }
}

/// Copies each board's open cells and hole to its slot. Also returns the number of slots, rounded
/// up to whole vectors.
#[inline(always)]
fn gather(flight: &Flight, boards: &[u8]) -> ([u64; FLIGHT], [u64; FLIGHT], usize) {
    let (mut open, mut holes) = ([0; FLIGHT], [0; FLIGHT]);
    for (slot, &board) in boards.iter().take(FLIGHT).enumerate() {
        let board = usize::from(board) % FLIGHT;
        (open[slot], holes[slot]) = (flight.open[board], flight.holes[board]);
    }
    (open, holes, boards.len().next_multiple_of(4).min(FLIGHT))
}

/// The lanes in which a tilt has taken red to a cell that is not in its block's set for the next.
///
/// The cell's row and column are the low nibbles of red's spots before and after the tilt:
///
/// ```text
///                  before      after       byte of the sets    bit of that byte
/// along a column   column      8 + row     8 + row             column
/// along a row      8 + row     column      row                 column
/// ```
#[inline(always)]
pub fn is_hopeless<S: Simd>(
    simd: S,
    sets: S::Vector,
    before: S::Vector,
    after: S::Vector,
) -> S::Vector {
    let (was_in_column, line) = (in_column(simd, before), before ^ simd.splat(IN_ROW));
    let byte = sets.shuffle(was_in_column.select(after, line));
    let bit =
        simd.repeat(block!(|column| 1 << (column % 8))).shuffle(was_in_column.select(line, after));
    (byte & bit).equals(simd.splat(0))
}
