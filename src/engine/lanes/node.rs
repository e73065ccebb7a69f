//! One tilt, played in every lane of a vector.

use super::tables::{DROPS, LineTables, STOP};
use crate::puzzle::Axis;
use crate::simd::{Simd, Vector};

/// One marble in every lane, seen along the axis of that lane's next tilt.
#[derive(Clone, Copy)]
struct Marble<V> {
    line: V,
    offset: V,
}

/// A position in every lane.
#[derive(Clone, Copy)]
pub struct Node<S: Simd> {
    red: Marble<S::Vector>,
    blue: Marble<S::Vector>,
    /// [`DROPS`] in the lanes that may still be a shortest solution, and 0 in the others. So it
    /// also picks that bit out of a table entry.
    alive: S::Vector,
}

/// The table entries under both marbles.
#[derive(Clone, Copy)]
pub struct Slides<S: Simd> {
    red: S::Vector,
    blue: S::Vector,
}

/// What a tilt leads to.
pub struct Tilted<S: Simd> {
    pub node: Node<S>,
    /// Not zero in the lanes where the tilt wins.
    pub wins: S::Vector,
}

impl<S: Simd> Node<S> {
    /// The starting position in every lane: about to tilt vertically in the first half, and
    /// horizontally in the second.
    #[inline(always)]
    pub fn start(simd: S, red: u8, blue: u8) -> Node<S> {
        Node { red: Marble::at(simd, red), blue: Marble::at(simd, blue), alive: simd.splat(DROPS) }
    }

    /// Looks up both marbles. The first half's next tilt is along `axis`.
    #[inline(always)]
    pub fn slides(&self, simd: S, tables: &LineTables, axis: Axis) -> Slides<S> {
        let tables = simd.tables(tables.along(axis), tables.along(axis.other()));
        Slides {
            red: simd.look_up(tables, self.red.line, self.red.offset),
            blue: simd.look_up(tables, self.blue.line, self.blue.offset),
        }
    }

    /// Tilts forward in the lanes where `forward` is `0xFF`, and backward where it is 0.
    #[inline(always)]
    pub fn tilt(&self, simd: S, slides: Slides<S>, forward: S::Vector) -> Tilted<S> {
        let Node { red, blue, alive } = *self;
        let red_slide = forward.select(slides.red.high_nibbles(), slides.red);
        let blue_slide = forward.select(slides.blue.high_nibbles(), slides.blue);
        let (red_stop, blue_stop) = (red_slide & simd.splat(STOP), blue_slide & simd.splat(STOP));

        // Marbles that stop on one cell met, and the one that started behind steps back:
        // by -1 after a forward tilt, and by +1 after a backward one.
        let met = red.line.equals(blue.line) & red_stop.equals(blue_stop);
        let back = met & (forward | simd.splat(1));
        let blue_is_behind = red.offset.less_than(blue.offset) ^ forward;
        let red_stop = red_stop + back.without(blue_is_behind);
        let blue_stop = blue_stop + (back & blue_is_behind);

        let blue_stays = alive.without(blue_slide);
        let nothing_moved = red_stop.equals(red.offset) & blue_stop.equals(blue.offset);
        // The next tilt crosses this one, so lines and offsets change places.
        let node = Node {
            red: Marble { line: red_stop, offset: red.line },
            blue: Marble { line: blue_stop, offset: blue.line },
            alive: blue_stays.without(nothing_moved),
        };
        Tilted { node, wins: blue_stays & red_slide }
    }

    /// Whether red stands on one of the cells in some live lane. Each half has its own set, with
    /// a byte for each line.
    #[inline(always)]
    pub fn has_red_on(&self, simd: S, cells: [u64; 2]) -> bool {
        simd.any_in(cells, self.red.line, self.red.offset, self.alive)
    }
}

impl<V> Marble<V> {
    #[inline(always)]
    fn at<S: Simd<Vector = V>>(simd: S, cell: u8) -> Marble<V> {
        let (row, column) = (cell / 8, cell % 8);
        Marble { line: simd.halves(column, row), offset: simd.halves(row, column) }
    }
}
