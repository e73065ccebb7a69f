//! The positions that a search with no limit has seen, without which it would never end.

use super::BATCH;

/// By place and red's [spot](super::lines), a bit for each of blue's cells.
pub struct Visited(Vec<[u64; 128]>);

impl Visited {
    pub fn new() -> Visited {
        Visited(Vec::new())
    }

    pub fn clear(&mut self, places: usize) {
        self.0.clear();
        self.0.resize(places.min(BATCH), [0; _]);
    }

    /// Returns whether it was seen before.
    #[inline(always)]
    pub fn visit(&mut self, place: u8, red: u8, blue: u8) -> bool {
        // Red's spot says which axis it is.
        let (word, bit) =
            (&mut self.0[usize::from(place)][usize::from(red % 128)], blue >> 1 & 0x38 | blue & 7);
        std::mem::replace(word, *word | 1 << bit) >> bit & 1 == 1
    }
}
