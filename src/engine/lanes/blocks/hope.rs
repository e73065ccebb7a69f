//! From which cells red could reach the hole in a given number of tilts, at best ([`Runs`]).

use crate::engine::lanes::lines::{Batch, IN_ROW, in_column};
use crate::engine::lanes::{BATCH, MAX_TILTS, OPENING_TILTS};
use crate::engine::runs::{Haunts, Runs};
use crate::puzzle::{Board, Inner};
use crate::simd::{Block, Simd, Vector, block, block_of_words};

/// How many tilts can be left after the first that is pruned.
const MOST_TILTS_LEFT: usize = MAX_TILTS - OPENING_TILTS - 1;

/// By tilts left and place, two inner masks: the cells if the next tilt is vertical, and if it is
/// horizontal. With no tilts left they stay empty.
pub struct Hope([[Block; BATCH]; MOST_TILTS_LEFT + 1]);

impl Hope {
    pub fn new() -> Hope {
        Hope([[[0; _]; _]; _])
    }

    /// A board's *place* is its index in `boards`. The sets grow backwards from the hole by the
    /// same few shifts for every board, in loops that the compiler turns into vector code.
    #[inline(always)]
    pub fn within_limit(&mut self, batch: &Batch, boards: &[u8]) {
        let (open, holes, places) = gather(batch, boards);
        for place in 0..places {
            let (runs, mut sets) = (Runs::of(open[place]), [0; 2]);
            for hope in &mut self.0[1..] {
                sets = runs.one_tilt_before(sets, holes[place]);
                hope[place] = block_of_words(sets);
            }
        }
    }

    #[inline(always)]
    pub fn with_tilts_left(&self, tilts_left: usize) -> &[Block; BATCH] {
        &self.0[tilts_left]
    }
}

/// For each of at most a batch of boards, whether red may reach the hole at all ([`Haunts`]).
#[inline(always)]
pub fn is_worth_searching<'a>(boards: impl ExactSizeIterator<Item = &'a Board>) -> [bool; BATCH] {
    /// Enough to keep two vectors in flight. With more, a board that is slow to settle holds up many.
    const TOGETHER: usize = 8;

    let count = boards.len();
    let [mut opens, mut holes, mut reds, mut blues] = [[0; BATCH]; 4];
    for (place, board) in boards.take(BATCH).enumerate() {
        let Inner { open, red, blue, hole } = board.inner();
        (opens[place], holes[place]) = (open, 1 << (hole % 64));
        (reds[place], blues[place]) = (1 << (red % 64), 1 << (blue % 64));
    }
    for few in 0..count.min(BATCH).div_ceil(TOGETHER) {
        loop {
            let mut growth = 0;
            for place in TOGETHER * few..TOGETHER * (few + 1) {
                let old = Haunts { red: reds[place], blue: blues[place] };
                let new = old.grown(opens[place], holes[place]);
                (reds[place], blues[place]) = (new.red, new.blue);
                let is_open = u64::from(new.red & holes[place] == 0).wrapping_neg();
                growth |= is_open & (old.red ^ new.red | old.blue ^ new.blue);
            }
            if growth == 0 {
                break;
            }
        }
    }
    std::array::from_fn(|place| reds[place] & holes[place] != 0)
}

/// By place, the open cells and the hole; and as many places as fill whole vectors.
#[inline(always)]
fn gather(batch: &Batch, boards: &[u8]) -> ([u64; BATCH], [u64; BATCH], usize) {
    let (mut open, mut holes) = ([0; BATCH], [0; BATCH]);
    for (place, &board) in boards.iter().take(BATCH).enumerate() {
        let board = usize::from(board) % BATCH;
        (open[place], holes[place]) = (batch.open[board], batch.holes[board]);
    }
    (open, holes, boards.len().next_multiple_of(4).min(BATCH))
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
    let byte = sets.look_up(was_in_column.select(after, line));
    let bit =
        simd.repeat(block!(|column| 1 << (column % 8))).look_up(was_in_column.select(line, after));
    (byte & bit).equals(simd.splat(0))
}
