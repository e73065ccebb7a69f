//! The positions that are still being searched, in halves of vectors.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::super::FLIGHT;
use super::super::route::Route;
use super::group::{self, BOARDS, Flight, GROUPS, Lines};
use super::route_bits::RouteBits;
use super::tilt::{IDLE, IN_ROW, Marbles, Tilted, offsets_at, tilt};
use crate::puzzle::inner::FIRST_COLUMN;
use crate::simd::dense::{DENSE_LANES, DenseSimd, DenseVector, MIRROR, matrix};

const HALF: usize = DENSE_LANES / 2;
/// Takes bits 3 to 5 of a byte, which are a cell's row, or a line's board.
const MIDDLE_BITS: u64 = matrix([0, 0, 0, 1, 2, 4, 0, 0]);

// A lane has a byte in each *plane*: both marbles, and for moves the two parts of its route.
const RED_LINE: usize = 0;
const BLUE_LINE: usize = 1;
const OFFSETS: usize = 2;
const OPENING: usize = 3;
const LATER: usize = 4;
pub const WITHOUT_MOVES: usize = 3;
pub const WITH_MOVES: usize = 5;

/// What half a vector of parents leads to.
#[derive(Clone, Copy)]
struct Children<S: DenseSimd, const PLANES: usize> {
    planes: [S::Vector; PLANES],
    alive: u64,
    wins: u64,
    group: u8,
}

/// A group's halves are neighbours, and its last one is filled up with idle lanes.
pub struct Frontier<S: DenseSimd, const PLANES: usize> {
    planes: [Vec<[u8; HALF]>; PLANES],
    /// The group that each half belongs to.
    groups: Vec<u8>,
    halves: usize,
    children: Vec<Children<S, PLANES>>,
}

impl<S: DenseSimd, const PLANES: usize> Frontier<S, PLANES> {
    pub fn new() -> Self {
        Frontier {
            planes: from_fn(|_| Vec::new()),
            groups: Vec::new(),
            halves: 0,
            children: Vec::new(),
        }
    }

    /// A store may reach three halves past those in use.
    #[inline(always)]
    fn make_room(&mut self, simd: S, halves: usize) {
        if self.groups.len() < halves + 4 {
            self.grow(
                2 * halves + 4,
                Children { planes: [simd.splat(0); _], alive: 0, wins: 0, group: 0 },
            );
        }
    }

    #[inline(never)]
    fn grow(&mut self, halves: usize, blank: Children<S, PLANES>) {
        self.planes.iter_mut().for_each(|plane| plane.resize(halves, [0; _]));
        self.groups.resize(halves, 0);
        self.children.resize(halves, blank);
    }

    /// Gives each board two lanes, eight apart. The first will start with a vertical tilt, and the
    /// second with a horizontal one.
    #[inline(always)]
    pub fn start(&mut self, simd: S, flight: &Flight<S>) {
        // Each board's word has red's line in its first byte, and blue's in its second.
        const FIRST_BYTES: u64 = 0x3830_2820_1810_0800;
        let across = simd.splat(IN_ROW);
        let (first_bytes, axes) = (simd.words([FIRST_BYTES; 8]), [0, FIRST_COLUMN * IN_ROW as u64]);
        let red = first_bytes | simd.words(from_fn(|word| axes[word % 2]));
        let blue = red + simd.splat(1);
        self.halves = flight.groups().len();
        self.make_room(simd, self.halves);
        let boards = simd.words(from_fn(|board| FIRST_COLUMN * 8 * board as u64));
        for (index, group) in flight.groups().iter().enumerate() {
            let rows = group.marbles.times(simd.words([MIDDLE_BITS; 8])) | across;
            let lines = [group.marbles & simd.splat(7) | boards, rows | boards];
            let crossing =
                [S::Vector::permute(lines, red ^ across), S::Vector::permute(lines, blue ^ across)];
            let offsets = offsets_at(simd, crossing[0], crossing[1]);
            let mut lanes = [simd.splat(0); WITH_MOVES];
            lanes[RED_LINE] = S::Vector::permute(lines, red);
            lanes[BLUE_LINE] = S::Vector::permute(lines, blue);
            lanes[OFFSETS] = offsets.replaced_in(!0xFFFF, simd.splat(IDLE));
            for (halves, lanes) in self.planes.iter_mut().zip(lanes) {
                lanes.store(halves[index..].as_flattened_mut());
            }
            self.groups[index] = index as u8;
        }
    }

    /// Plays the `number`th tilt both ways. Returns a word for each group, with a bit in any byte for
    /// each board that it wins.
    #[inline(always)]
    pub fn expand(&mut self, simd: S, flight: &Flight<S>, number: usize) -> [u64; GROUPS] {
        let (halves, route_bits) = (self.halves, RouteBits::of_tilt(simd, number));
        let planes = self.planes.each_ref().map(|plane| &plane[..halves]);
        let bit_of_board = simd.words(from_fn(|board| FIRST_COLUMN << board));
        let mut winners = [0; GROUPS];
        for (half, (children, &group)) in
            self.children[..halves].iter_mut().zip(&self.groups).enumerate()
        {
            let mut lanes = [simd.splat(0); WITH_MOVES];
            for (lanes, plane) in lanes.iter_mut().zip(planes) {
                *lanes = simd.twice(&plane[half]);
            }
            let [red_line, blue_line, offsets, opening, later] = lanes;
            let Tilted { marbles, wins, alive } =
                tilt(simd, flight.group(group), Marbles { red_line, blue_line, offsets });
            let [opening, later] = route_bits.added_to([opening, later], red_line);
            let lanes = [marbles.red_line, marbles.blue_line, marbles.offsets, opening, later];
            *children = Children { planes: from_fn(|plane| lanes[plane]), alive, wins, group };
            let boards = S::Vector::permute([bit_of_board; 2], red_line);
            let boards = simd.splat(0).replaced_in(wins, boards);
            winners[usize::from(group) % GROUPS] |= group::by_bit(simd, boards);
        }
        winners
    }

    /// Leaves alive only the hopeful children of the unsolved boards.
    #[inline(always)]
    pub fn sift(&mut self, simd: S, hope: &[Lines<S>; GROUPS], unsolved: &[u8; GROUPS]) {
        for Children { planes, alive, group, .. } in &mut self.children[..self.halves] {
            let group = usize::from(*group) % GROUPS;
            let ([columns, rows], boards) = (hope[group], unsolved[group]);
            let hope = [columns.only_words(boards), rows.only_words(boards)];
            let red = simd.words([MIRROR; 8]).shuffle(planes[OFFSETS]);
            *alive = S::Vector::permute(hope, planes[RED_LINE]).overlaps_in(*alive, red);
        }
    }

    /// Makes the children that are alive the next parents.
    #[inline(always)]
    pub fn pack(&mut self, simd: S) {
        self.make_room(simd, 2 * self.halves);
        let (room, idle) = (self.groups.len(), simd.splat(IDLE));
        let mut planes = self.planes.each_mut().map(|plane| plane[..room].as_flattened_mut());
        let (mut end, mut previous) = (0usize, 0);
        for &Children { planes: ref lanes, alive, group, .. } in &self.children[..self.halves] {
            let (next_half, count) = (end.div_ceil(HALF), alive.count_ones() as usize);
            let start = select_unpredictable(group == previous, end, next_half * HALF);
            for (plane, (bytes, lanes)) in planes.iter_mut().zip(lanes).enumerate() {
                lanes.packed(alive, idle).store(&mut bytes[start..]);
                if plane == OFFSETS {
                    bytes[start + count..][..HALF].fill(IDLE);
                }
            }
            self.groups[next_half..next_half + 2].fill(group);
            (end, previous) = (start + count, group);
        }
        self.halves = end.div_ceil(HALF);
    }

    /// Of the routes that the last tilt has won, keeps for each board the first in the alphabet.
    #[inline(always)]
    pub fn note_routes(&mut self, simd: S, routes: &mut [Route; FLIGHT]) {
        // The parents are done with, so their planes take a list of the winning lanes.
        self.make_room(simd, 2 * self.halves);
        let [boards, openings, laters, ..] = &mut self.planes[..] else { return };
        let (mut list, mut end) =
            ([boards, openings, laters].map(|plane| plane.as_flattened_mut()), 0);
        for Children { planes, wins, group, .. } in &self.children[..self.halves] {
            let board = planes[RED_LINE].times(simd.words([MIDDLE_BITS; 8]))
                | simd.splat(group * BOARDS as u8);
            for (bytes, lanes) in list.iter_mut().zip([board, planes[OPENING], planes[LATER]]) {
                lanes.packed(*wins, lanes).store(&mut bytes[end..]);
            }
            end += wins.count_ones() as usize;
        }
        let [boards, openings, laters] = list.map(|bytes| &bytes[..end]);
        for ((&board, &opening), &later) in boards.iter().zip(openings).zip(laters) {
            let route = &mut routes[usize::from(board) % FLIGHT];
            *route = Route::new(opening, later).min(*route);
        }
    }
}
