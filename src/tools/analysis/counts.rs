//! One search forwards through all positions, which counts the shortest ways to each.

use crate::puzzle::{Board, Inner, Tilt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    pub fewest_tilts: Option<u16>,
    pub solutions: u64,
    pub first_tilts: Vec<Tilt>,
    pub positions: usize,
}

/// The shortest ways to a position.
#[derive(Clone, Copy)]
struct Ways {
    tilts: u16,
    count: u64,
    /// A bit for each of [`Tilt::ALL`] with which such a way begins.
    first_tilts: u8,
}

impl Ways {
    /// Adds ways that were found later, unless they are longer. They are never shorter.
    fn merge(&mut self, other: Ways) {
        if other.tilts == self.tilts {
            self.count = self.count.saturating_add(other.count);
            self.first_tilts |= other.first_tilts;
        }
    }
}

impl Counts {
    pub fn of(board: &Board) -> Counts {
        let mut queue = vec![(board.inner(), Ways { tilts: 0, count: 1, first_tilts: 0 })];
        // For each position its index in the queue, from 1.
        let mut indices = [[0u16; 64]; 64];
        indices[usize::from(board.inner().red)][usize::from(board.inner().blue)] = 1;
        let (mut next, mut wins) = (0, None::<Ways>);
        while let Some(&(from, so_far)) = queue.get(next) {
            for (number, tilt) in Tilt::ALL.into_iter().enumerate() {
                let first_tilts = if next == 0 { 1 << number } else { so_far.first_tilts };
                let ways = Ways { tilts: so_far.tilts + 1, count: so_far.count, first_tilts };
                match from.marbles_after(tilt) {
                    [_, None] => {}
                    [None, _] => wins.get_or_insert(Ways { count: 0, ..ways }).merge(ways),
                    [Some(red), Some(blue)] => {
                        match &mut indices[usize::from(red)][usize::from(blue)] {
                            index @ 0 => {
                                queue.push((Inner { red, blue, ..from }, ways));
                                *index = queue.len() as u16;
                            }
                            index => queue[usize::from(*index - 1)].1.merge(ways),
                        }
                    }
                }
            }
            next += 1;
        }
        let begins = |number: &usize| wins.is_some_and(|wins| wins.first_tilts >> number & 1 == 1);
        Counts {
            fewest_tilts: wins.map(|wins| wins.tilts),
            solutions: wins.map_or(0, |wins| wins.count),
            first_tilts: (0..4).filter(begins).map(|number| Tilt::ALL[number]).collect(),
            positions: queue.len(),
        }
    }
}
