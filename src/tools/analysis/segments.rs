//! A maze as stretches of floor, along which marbles roll without meeting a wall or the hole.
//!
//! ```text
//! row         # . . # . . O . #
//! segments      0 0   1 1   2
//! ```

use crate::puzzle::inner::{self, FIRST_COLUMN, LAST_COLUMN};
use crate::puzzle::{Axis, Maze};

/// The most segments along one axis: four in each of eight lines.
pub const MOST_SEGMENTS: usize = 32;

/// The stretches of floor along one axis, between walls and the hole. Cells are bits of an inner
/// mask, and end 0 of a segment is the one with the lower bit.
#[derive(Clone)]
pub struct Segments {
    /// How many bits apart neighbours are.
    pub step: u8,
    pub count: usize,
    /// For each end and segment, the cell there.
    pub ends: [[u8; MOST_SEGMENTS]; 2],
    /// For each end, the segment that has the hole behind that end, if any.
    pub before_hole: [Option<usize>; 2],
    /// For each cell of the floor, its segment.
    pub of_cell: [u8; 64],
}

impl Segments {
    #[inline]
    pub fn new(maze: Maze, axis: Axis) -> Segments {
        let is_vertical = axis == Axis::Vertical;
        // Columns are found as the rows of the transposed maze.
        let turn = |cell: u8| if is_vertical { cell % 8 * 8 + cell / 8 } else { cell };
        let floor = if is_vertical { inner::transpose(maze.floor()) } else { maze.floor() };
        let firsts = floor & !(floor << 1 & !FIRST_COLUMN);
        let lasts = floor & !(floor >> 1 & !LAST_COLUMN);

        let step = if is_vertical { 8 } else { 1 };
        let mut segments =
            Segments { step, count: 0, ends: [[0; _]; _], before_hole: [None; _], of_cell: [0; _] };
        for cell in inner::bits(floor) {
            segments.count += (firsts >> cell & 1) as usize;
            segments.of_cell[usize::from(turn(cell) % 64)] = segments.count as u8 - 1;
        }
        for (segment, (first, last)) in inner::bits(firsts).zip(inner::bits(lasts)).enumerate() {
            segments.ends[0][segment % MOST_SEGMENTS] = turn(first);
            segments.ends[1][segment % MOST_SEGMENTS] = turn(last);
        }
        let hole = 1u64 << turn(maze.hole);
        segments.before_hole =
            [hole << 1 & !FIRST_COLUMN, hole >> 1 & !LAST_COLUMN].map(|neighbour| {
                let cell = inner::bits(neighbour & floor).next()?;
                Some(segments.of_cell[usize::from(turn(cell))].into())
            });
        segments
    }

    /// The cells of a segment.
    pub fn cells(&self, segment: usize) -> impl Iterator<Item = u8> + Clone {
        (self.ends[0][segment]..=self.ends[1][segment]).step_by(self.step.into())
    }
}
