//! The positions that are still being searched after the opening.
//!
//! Each tilt takes two steps. [`Frontier::expand`] tilts every block both ways, which gives its
//! children. [`Frontier::pack`] then makes the children that may still win the next blocks.

use std::hint::select_unpredictable;

use super::hope::is_hopeless;
use super::opening::Opening;
use super::positions::Positions;
use crate::engine::lanes::FLIGHT;
use crate::engine::lanes::lines::{Flight, in_column};
use crate::engine::lanes::route::Route;
use crate::puzzle::inner::bits;
use crate::simd::{Block, LANES, Packer, Simd, Vector, block};

/// The most blocks in a vector. Children are kept in groups of as many.
const GROUP: usize = 2;

// A lane has a byte in each *plane*: red's spot, blue's, and for moves the two parts of its route.
const RED: usize = 0;
const BLUE: usize = 1;
const OPENING: usize = 2;
const LATER: usize = 3;
pub const WITHOUT_MOVES: usize = 2;
pub const WITH_MOVES: usize = 4;

/// The board that a block belongs to.
#[derive(Clone, Copy, Default)]
struct Owner {
    board: u8,
    /// The board's index among those that outlast the opening, by which [`Hope`](super::hope::Hope)
    /// keeps its sets.
    slot: u8,
}

/// What a group of blocks leads to. The last two indices are the way of the tilt, backward or
/// forward, and the block.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Children<const PLANES: usize> {
    planes: [[[Block; GROUP]; 2]; PLANES],
    dropped: [[u16; GROUP]; 2],
    wins: [[u16; GROUP]; 2],
    owners: [Owner; GROUP],
}

/// A board's blocks are neighbours. Past the blocks in use, all lanes are zero, and so dead.
pub struct Frontier<const PLANES: usize> {
    planes: [Vec<Block>; PLANES],
    owners: Vec<Owner>,
    blocks: usize,
    children: Vec<Children<PLANES>>,
}

impl<const PLANES: usize> Frontier<PLANES> {
    pub fn new() -> Self {
        let planes = std::array::from_fn(|_| Vec::new());
        Frontier { planes, owners: Vec::new(), blocks: 0, children: Vec::new() }
    }

    /// Starts with a block for each of the boards.
    #[inline(always)]
    pub fn start(&mut self, opening: &Opening, boards: &[u8]) {
        self.make_room(boards.len());
        self.blocks = boards.len();
        let mut planes = self.planes.each_mut().map(|plane| &mut plane[..boards.len()]);
        for (slot, (&board, owner)) in boards.iter().zip(&mut self.owners).enumerate() {
            let index = usize::from(board) % FLIGHT;
            let start = [opening.red[index], opening.blue[index], block!(|lane| lane), [0; _]];
            for (plane, block) in planes.iter_mut().zip(start) {
                plane[slot] = block;
            }
            *owner = Owner { board, slot: slot as u8 };
        }
    }

    #[inline(never)]
    fn make_room(&mut self, blocks: usize) {
        if self.owners.len() < blocks + 2 * GROUP {
            let blocks = 2 * blocks + 2 * GROUP;
            self.planes.iter_mut().for_each(|plane| plane.resize(blocks, [0; _]));
            self.owners.resize(blocks, Owner::default());
            self.children.resize(blocks / GROUP, Children::BLANK);
        }
    }

    /// Plays the `tilt`th tilt both ways, and adds the lanes that win to their boards' `wins`.
    #[inline(always)]
    pub fn expand<S: Simd>(
        &mut self,
        simd: S,
        flight: &Flight,
        hope: &[Block; FLIGHT],
        tilt: usize,
        wins: &mut [u16; FLIGHT],
    ) {
        let groups = self.blocks.div_ceil(GROUP);
        let mut planes =
            self.planes.each_mut().map(|plane| &mut plane.as_chunks_mut::<GROUP>().0[..groups]);
        let (owners, children) =
            (&self.owners.as_chunks().0[..groups], &mut self.children[..groups]);
        for group in 0..groups {
            let (owners, children): ([Owner; GROUP], _) = (owners[group], &mut children[group]);
            children.owners = owners;
            for first in simd.vectors(GROUP) {
                let mut parents = [simd.splat(0); WITH_MOVES];
                for (parent, plane) in parents.iter_mut().zip(&mut planes) {
                    *parent = simd.load(&plane[group][first..]);
                    simd.splat(0).store(&mut plane[group][first..]);
                }
                let lines = flight.lines(simd, |block| owners[first + block].board.into());
                let hope =
                    simd.gather(|block| hope[usize::from(owners[first + block].slot) % FLIGHT]);
                let was_in_column = in_column(simd, parents[RED]);
                let both =
                    Positions { red: parents[RED], blue: parents[BLUE] }.tilt_both_ways(&lines);
                // Up is backward, and right is forward.
                let late =
                    simd.splat(if PLANES == WITH_MOVES { Route::later_bit(tilt) } else { 0 });
                let late = [late & was_in_column, late.without(was_in_column)];
                for way in 0..2 {
                    let Positions { red, blue } = both[way].after;
                    let child = [red, blue, parents[OPENING], parents[LATER] | late[way]];
                    for (plane, blocks) in children.planes.iter_mut().enumerate() {
                        child[plane].store(&mut blocks[way][first..]);
                    }
                    let is_dropped = both[way].is_dead | is_hopeless(simd, hope, parents[RED], red);
                    is_dropped.store_lanes(&mut children.dropped[way][first..]);
                    if PLANES == WITH_MOVES {
                        both[way].wins.store_lanes(&mut children.wins[way][first..]);
                    }
                }
                let mut either = [0; GROUP];
                (both[0].wins | both[1].wins).store_lanes(&mut either);
                for block in 0..S::BLOCKS {
                    wins[usize::from(owners[first + block].board) % FLIGHT] |= either[block];
                }
            }
        }
    }

    /// Makes the hopeful children of the unsolved boards the next blocks.
    ///
    /// A whole block is written each time. Its lanes past the hopeful ones are dead, and the next
    /// children of that board overwrite them.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, unsolved: &[u16; FLIGHT]) {
        self.make_room(2 * self.blocks.next_multiple_of(GROUP));
        let (room, owners) = (self.owners.len(), &mut self.owners[..]);
        let mut planes = self.planes.each_mut().map(|plane| plane[..room].as_flattened_mut());
        let (mut lanes, mut previous) = (0, 0);
        for children in &self.children[..self.blocks.div_ceil(GROUP)] {
            for (block, owner) in children.owners.into_iter().enumerate() {
                let next_block = (lanes + LANES - 1) & !(LANES - 1);
                let start = select_unpredictable(owner.board == previous, lanes, next_block);
                owners[next_block / LANES..next_block / LANES + 2].fill(owner);
                let mut windows =
                    planes.each_mut().map(|plane| &mut plane[start..start + 2 * LANES]);
                let mut packed = 0;
                for way in 0..2 {
                    let hopeful =
                        unsolved[usize::from(owner.board) % FLIGHT] & !children.dropped[way][block];
                    let packer = Packer::of(hopeful);
                    for (window, child) in windows.iter_mut().zip(&children.planes) {
                        window[packed..][..LANES]
                            .copy_from_slice(&simd.pack(&child[way][block], packer));
                    }
                    packed += hopeful.count_ones() as usize;
                }
                (lanes, previous) = (start + packed, owner.board);
            }
        }
        self.blocks = lanes.div_ceil(LANES);
    }

    /// Of the routes that the last tilt has won, keeps for each board the first in the alphabet.
    #[inline(always)]
    pub fn note_routes(&self, routes: &mut [Route; FLIGHT]) {
        for children in &self.children[..self.blocks.div_ceil(GROUP)] {
            for child in bits(joined(children.wins)) {
                let (owner, [opening, later]) = children.child(child, [OPENING, LATER]);
                let route = &mut routes[usize::from(owner.board) % FLIGHT];
                *route = Route::new(opening, later).min(*route);
            }
        }
    }
}

impl<const PLANES: usize> Children<PLANES> {
    const BLANK: Self = Children {
        planes: [[[[0; _]; _]; _]; _],
        dropped: [[0; _]; _],
        wins: [[0; _]; _],
        owners: [Owner { board: 0, slot: 0 }; _],
    };

    /// A child's owner, and its bytes in two planes. `number` is its bit in [`joined`].
    #[inline(always)]
    fn child(&self, number: u8, planes: [usize; 2]) -> (Owner, [u8; 2]) {
        let number = usize::from(number) % 64;
        let byte = |plane: usize| self.planes[plane].as_flattened().as_flattened()[number];
        (self.owners[number / LANES % GROUP], [byte(planes[0]), byte(planes[1])])
    }
}

/// A bit for each of a group's 64 children.
#[inline(always)]
fn joined(lanes: [[u16; GROUP]; 2]) -> u64 {
    lanes.as_flattened().iter().rev().fold(0, |all, &lanes| all << LANES | u64::from(lanes))
}
