//! Eight boards as the lines of two vectors, and where red may still win on them.

use super::super::{FLIGHT, MAX_TILTS};
use crate::puzzle::{Board, Inner};
use crate::simd::dense::{DenseSimd, DenseVector, MIRROR, SAME};

/// The boards in a group.
pub const BOARDS: usize = 8;
pub const GROUPS: usize = FLIGHT / BOARDS;

/// A byte for each column, and one for each row. Bit `n` is the cell at offset `n`.
pub type Lines<S> = [<S as DenseSimd>::Vector; 2];

#[derive(Clone, Copy)]
pub struct Group<S: DenseSimd> {
    pub open: Lines<S>,
    pub hole: Lines<S>,
    /// In each board's word, red's cell and then blue's.
    pub marbles: S::Vector,
}

pub struct Flight<S: DenseSimd> {
    pub boards: usize,
    groups: [Group<S>; GROUPS],
    /// For each number of tilts left, the cells from which red could still win at best, as in [`crate::engine::runs`].
    pub hope: [[Lines<S>; GROUPS]; MAX_TILTS],
}

impl<S: DenseSimd> Flight<S> {
    pub fn new(simd: S) -> Flight<S> {
        let (marbles, lines) = (simd.splat(0), [simd.splat(0); 2]);
        Flight {
            boards: 0,
            groups: [Group { open: lines, hole: lines, marbles }; _],
            hope: [[lines; _]; _],
        }
    }

    #[inline(always)]
    pub fn groups(&self) -> &[Group<S>] {
        &self.groups[..self.boards.div_ceil(BOARDS)]
    }

    #[inline(always)]
    pub fn group(&self, index: u8) -> &Group<S> {
        &self.groups[usize::from(index) % GROUPS]
    }

    /// Takes from 1 to [`FLIGHT`] boards, and lays out their lines.
    #[inline(always)]
    pub fn load(&mut self, simd: S, boards: &[Board]) {
        self.boards = boards.len();
        let [mut opens, mut holes, mut marbles] = [[0; FLIGHT]; 3];
        for (index, board) in boards.iter().take(FLIGHT).enumerate() {
            let Inner { open, red, blue, hole } = board.inner();
            (opens[index], holes[index]) = (open, 1 << (hole % 64));
            marbles[index] = u16::from_le_bytes([red, blue]).into();
        }
        for (index, group) in self.groups.iter_mut().enumerate() {
            let (open, hole) =
                (simd.words(opens.as_chunks().0[index]), simd.words(holes.as_chunks().0[index]));
            *group = Group {
                open: [mirrored(simd, turned(simd, open)), open],
                hole: [mirrored(simd, turned(simd, hole)), hole],
                marbles: simd.words(marbles.as_chunks().0[index]),
            };
        }
    }

    #[inline(always)]
    pub fn find_hope(&mut self, simd: S, limit: usize) {
        // Each set waits for the one before, so the groups take turns.
        for first in (0..self.groups().len()).step_by(2) {
            let (a, b) = (&self.groups[first % GROUPS], &self.groups[(first + 1) % GROUPS]);
            let runs = [
                [Runs::new(simd, a, 0), Runs::new(simd, a, 1)],
                [Runs::new(simd, b, 0), Runs::new(simd, b, 1)],
            ];
            let mut cells = [[simd.splat(0); 2]; 2];
            for hope in &mut self.hope[1..limit] {
                for (index, (cells, [columns, rows])) in cells.iter_mut().zip(&runs).enumerate() {
                    *cells = [columns.one_tilt_before(cells[1]), rows.one_tilt_before(cells[0])];
                    hope[(first + index) % GROUPS] = *cells;
                }
            }
        }
    }
}

/// The runs of open cells along one axis. A carry fills a run in one direction only, so half of the
/// work is done in a mirror.
struct Runs<S: DenseSimd> {
    simd: S,
    open: S::Vector,
    mirrored_open: S::Vector,
    mirrored_hole: S::Vector,
    /// The cells at an end of their run, or next to one.
    mirrored_stops: S::Vector,
}

impl<S: DenseSimd> Runs<S> {
    #[inline(always)]
    fn new(simd: S, group: &Group<S>, axis: usize) -> Runs<S> {
        let (open, hole) = (group.open[axis], group.hole[axis]);
        let cells = mirrored(simd, open);
        let mut is_inside = cells;
        for shift in [SAME >> 16, SAME >> 8, SAME << 8, SAME << 16] {
            is_inside = is_inside & cells.times(simd.words([shift; 8]));
        }
        Runs {
            simd,
            open,
            mirrored_open: cells,
            mirrored_hole: mirrored(simd, hole),
            mirrored_stops: cells ^ is_inside,
        }
    }

    /// Takes the hopeful cells for the other axis, and gives those for this axis with one tilt
    /// more.
    #[inline(always)]
    fn one_tilt_before(&self, across: S::Vector) -> S::Vector {
        let goals = turned(self.simd, across) & self.mirrored_stops | self.mirrored_hole;
        filled_upward(self.open, mirrored(self.simd, filled_upward(self.mirrored_open, goals)))
    }
}

/// Adds to each of the cells the rest of its run, towards the high bits. The carry of a sum does
/// that.
#[inline(always)]
fn filled_upward<V: DenseVector>(open: V, cells: V) -> V {
    cells | ((open + cells) ^ open) & open
}

#[inline(always)]
fn mirrored<S: DenseSimd>(simd: S, lines: S::Vector) -> S::Vector {
    lines.times(simd.words([MIRROR; 8]))
}

/// Each word as a square of bits, transposed and mirrored: byte `n` gathers bit `n` of all eight.
#[inline(always)]
fn turned<S: DenseSimd>(simd: S, lines: S::Vector) -> S::Vector {
    simd.words([MIRROR; 8]).times(lines)
}

/// For each word a byte, with the bits that are set in any of the word's bytes.
#[inline(always)]
pub fn by_bit<S: DenseSimd>(simd: S, words: S::Vector) -> u64 {
    let gathered = turned(simd, words);
    gathered.overlaps_in(u64::MAX, gathered)
}
