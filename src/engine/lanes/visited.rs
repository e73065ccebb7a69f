//! The positions that a search with no limit has seen, without which it would never end.

use super::BATCH;
use super::lines::IN_ROW;

/// The bit of each [spot](super::lines)'s cell, whichever axis it is seen along.
static CELLS: [u8; 256] = {
    let (mut cells, mut spot) = ([0; 256], 0u8);
    while spot < 128 {
        let (offset, line) = (spot >> 4, spot % 8);
        cells[spot as usize] =
            if spot & IN_ROW == 0 { offset << 3 | line } else { line << 3 | offset };
        spot += 1;
    }
    cells
};

/// For red's cell, a bit for each of blue's. The axis does not count: from where a tilt has led, the
/// opposite one ends where it would have from before.
#[derive(Clone, Copy)]
pub struct Seen([u64; 64]);

/// By place.
pub struct Visited(Vec<Seen>);

impl Visited {
    pub fn new() -> Visited {
        Visited(Vec::new())
    }

    pub fn clear(&mut self, places: usize) {
        self.0.resize(BATCH, Seen([0; _]));
        self.0[..places].fill(Seen([0; _]));
    }

    #[inline(always)]
    pub fn by_place(&mut self) -> &mut [Seen; BATCH] {
        self.0.first_chunk_mut().expect("it was cleared")
    }
}

impl Seen {
    /// Returns whether it was seen before.
    #[inline(always)]
    pub fn visit(&mut self, red: u8, blue: u8) -> bool {
        let (red, blue) = (CELLS[usize::from(red)], CELLS[usize::from(blue)]);
        let word = &mut self.0[usize::from(red % 64)];
        std::mem::replace(word, *word | 1 << (blue % 64)) >> (blue % 64) & 1 == 1
    }
}
