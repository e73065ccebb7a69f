//! The positions that are still being searched, in halves of vectors.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::super::route::Route;
use super::super::{BATCH, OPENING_TILTS};
use super::group::{self, BOARDS, Batch, GROUPS, Lines};
use super::tilt::{BACKWARD_LANES, BOARD, IDLE, IN_ROW, Marble, tilt};
use crate::puzzle::inner::{FIRST_COLUMN, bits};
use crate::simd::dense::{LANES, MIRROR, SAME, Simd, Vector};

const HALF: usize = LANES / 2;

// A lane has a byte in each *plane*: both marbles, and for moves the two parts of its route.
const RED_LINE: usize = 0;
const RED_OFFSET: usize = 1;
const BLUE_LINE: usize = 2;
const BLUE_OFFSET: usize = 3;
const OPENING: usize = 4;
const LATER: usize = 5;
pub const WITHOUT_MOVES: usize = 4;
pub const WITH_MOVES: usize = 6;

/// What half a vector of parents leads to.
#[derive(Clone, Copy)]
struct Children<S: Simd, const PLANES: usize> {
    planes: [S::Vector; PLANES],
    alive: u64,
    wins: u64,
    group: u8,
}

/// A group's halves are neighbours, and its last one is filled up with idle lanes.
pub struct Frontier<S: Simd, const PLANES: usize> {
    planes: [Vec<[u8; HALF]>; PLANES],
    /// For each half, whose it is.
    groups: Vec<u8>,
    halves: usize,
    children: Vec<Children<S, PLANES>>,
}

impl<S: Simd, const PLANES: usize> Frontier<S, PLANES> {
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

    /// Gives each board two lanes: one whose first tilt is vertical, and eight further on the other.
    #[inline(always)]
    pub fn start(&mut self, simd: S, batch: &Batch<S>) {
        const FIRST_LINES: u64 = 0x3830_2820_1810_0800;
        const ACROSS: u64 = FIRST_COLUMN * IN_ROW as u64;
        self.halves = batch.groups().len();
        self.make_room(simd, self.halves);
        let boards = simd.words(from_fn(|board| FIRST_COLUMN * 8 * board as u64));
        for (index, group) in batch.groups().iter().enumerate() {
            let rows = group.marbles.times(simd.words([SAME << 24; 8])) | simd.splat(IN_ROW);
            let lines = [group.marbles & simd.splat(7) | boards, rows | boards];
            for (plane, halves) in self.planes.iter_mut().enumerate() {
                let (marble, is_offset) = (plane as u64 / 2, plane as u64 % 2);
                let own = (FIRST_LINES + marble * FIRST_COLUMN) ^ (is_offset * ACROSS);
                let start = simd.words([own, own ^ ACROSS, 0, 0, 0, 0, 0, 0]).look_up(lines);
                let lanes = if plane < OPENING {
                    start.replaced_in(!0xFFFF, simd.splat(IDLE))
                } else {
                    simd.splat(0)
                };
                lanes.store(halves[index..].as_flattened_mut());
            }
            self.groups[index] = index as u8;
        }
    }

    /// Plays the `number`th tilt both ways. For each group, it returns a bit in any byte for each
    /// board that wins.
    #[inline(always)]
    pub fn expand(&mut self, simd: S, batch: &Batch<S>, number: usize) -> [u64; GROUPS] {
        let (mut wins, halves) = ([0; GROUPS], self.halves);
        let planes = self.planes.each_ref().map(|plane| &plane[..halves]);
        let bit_of_board = simd.words(from_fn(|board| FIRST_COLUMN << board));
        for (half, (children, &group)) in
            self.children[..halves].iter_mut().zip(&self.groups).enumerate()
        {
            let mut lanes = [simd.splat(0); WITH_MOVES];
            for (lanes, plane) in lanes.iter_mut().zip(planes) {
                *lanes = simd.twice(&plane[half]);
            }
            let red = Marble { line: lanes[RED_LINE], offset: lanes[RED_OFFSET] };
            let blue = Marble { line: lanes[BLUE_LINE], offset: lanes[BLUE_OFFSET] };
            let tilted = tilt(simd, batch.group(group), red, blue);
            [lanes[RED_LINE], lanes[RED_OFFSET]] = [tilted.red.line, tilted.red.offset];
            [lanes[BLUE_LINE], lanes[BLUE_OFFSET]] = [tilted.blue.line, tilted.blue.offset];
            if PLANES == WITH_MOVES {
                extend_routes(simd, &mut lanes, red.line, number);
            }
            *children = Children {
                planes: from_fn(|plane| lanes[plane]),
                alive: tilted.alive,
                wins: tilted.wins,
                group,
            };
            let winners =
                simd.splat(0).replaced_in(tilted.wins, red.line.look_up([bit_of_board; 2]));
            wins[usize::from(group) % GROUPS] |= group::by_bit(simd, winners);
        }
        wins
    }

    /// Makes the hopeful children of the unsolved boards the next parents.
    #[inline(always)]
    pub fn pack(&mut self, simd: S, hope: &[Lines<S>; GROUPS], unsolved: &[u8; GROUPS]) {
        self.make_room(simd, 2 * self.halves);
        let (room, idle) = (self.groups.len(), simd.splat(IDLE));
        let mut planes = self.planes.each_mut().map(|plane| plane[..room].as_flattened_mut());
        let (mut end, mut previous) = (0usize, 0);
        for &Children { planes: ref lanes, alive, group, .. } in &self.children[..self.halves] {
            let ([columns, rows], boards) =
                (hope[usize::from(group) % GROUPS], unsolved[usize::from(group) % GROUPS]);
            let hope =
                lanes[RED_LINE].look_up([columns.only_words(boards), rows.only_words(boards)]);
            let hopeful =
                hope.overlaps_in(alive, lanes[RED_OFFSET].look_up_near(simd.words([MIRROR; 8])));
            let (next_half, count) = (end.div_ceil(HALF), hopeful.count_ones() as usize);
            let start = select_unpredictable(group == previous, end, next_half * HALF);
            for (plane, (bytes, lanes)) in planes.iter_mut().zip(lanes).enumerate() {
                lanes.packed(hopeful, idle).store(&mut bytes[start..]);
                if plane == RED_OFFSET || plane == BLUE_OFFSET {
                    bytes[start + count..][..HALF].fill(IDLE);
                }
            }
            self.groups[next_half..next_half + 2].fill(group);
            (end, previous) = (start + count, group);
        }
        self.halves = end.div_ceil(HALF);
    }

    /// Lowers each board's route to the first in the alphabet that the last tilt won.
    #[inline(always)]
    pub fn note_routes(&self, routes: &mut [Route; BATCH]) {
        for children in &self.children[..self.halves] {
            let mut planes = [[0; LANES]; 3];
            for (bytes, plane) in planes.iter_mut().zip([RED_LINE, OPENING, LATER]) {
                children.planes[plane].store(bytes);
            }
            for lane in bits(children.wins) {
                let [line, opening, later] =
                    planes.each_ref().map(|plane| plane[usize::from(lane) % LANES]);
                let board = usize::from(children.group) * BOARDS + usize::from((line & BOARD) >> 3);
                routes[board % BATCH] = Route::new(opening, later).min(routes[board % BATCH]);
            }
        }
    }
}

/// Adds the `number`th tilt, along these lines, to each lane's [`Route`].
#[inline(always)]
fn extend_routes<S: Simd>(
    simd: S,
    lanes: &mut [S::Vector; WITH_MOVES],
    lines: S::Vector,
    number: usize,
) {
    // Up is backward, and right is forward.
    let late = lines.overlaps_in(u64::MAX, simd.splat(IN_ROW)) ^ BACKWARD_LANES;
    let (plane, bit) = match number {
        // The first tilt has two bits, since D, L, R and U are 0 to 3.
        1 => (OPENING, 1 << OPENING_TILTS),
        2..=OPENING_TILTS => (OPENING, 1 << (OPENING_TILTS - number)),
        _ => (LATER, Route::later_bit(number)),
    };
    let backward = if number == 1 { bit / 2 } else { 0 };
    for part in [OPENING, LATER] {
        let [late_bit, backward_bit] = if part == plane { [bit, backward] } else { [0; 2] };
        let route = lanes[part].replaced_in(late, lanes[part] | simd.splat(late_bit));
        lanes[part] = route.replaced_in(BACKWARD_LANES, route | simd.splat(backward_bit));
    }
}
