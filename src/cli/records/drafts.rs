//! Output that the solving threads write only in part. A record's index, an error's line and
//! whether a board is a repeat depend on the chunks before, and are settled in order.

/// A chunk's text, cut into one item for each board, valid or damaged.
pub struct Drafts<Note = ()> {
    pub text: Vec<u8>,
    items: Vec<(usize, Note)>,
}

impl<Note> Default for Drafts<Note> {
    fn default() -> Self {
        Drafts { text: Vec::new(), items: Vec::new() }
    }
}

impl<Note> Drafts<Note> {
    /// Ends an item with the text so far.
    #[inline]
    pub fn end_item(&mut self, note: Note) {
        self.items.push((self.text.len(), note));
    }

    /// Hands over each item's text and note, and is then empty.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(&[u8], Note)) {
        let mut start = 0;
        for (end, note) in self.items.drain(..) {
            take(&self.text[std::mem::replace(&mut start, end)..end], note);
        }
        self.text.clear();
    }
}
