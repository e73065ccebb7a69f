use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::decode::read_some;
use super::mapping::Mapping;

/// A stretch of a [`Source`](super::Source): part of its mapping, or bytes in storage that is
/// zeroed once and not before every read.
#[derive(Default)]
pub struct Window {
    pub(super) mapping: Option<Arc<Mapping>>,
    storage: Vec<u8>,
    pub(super) range: Range<usize>,
}

impl Window {
    pub fn bytes(&self) -> &[u8] {
        &self.mapping.as_ref().map_or(&self.storage[..], |mapping| mapping.bytes())
            [self.range.clone()]
    }

    /// Leaves out the first bytes.
    pub fn skip(&mut self, bytes: usize) {
        self.range.start += bytes;
    }

    /// Empties it for the bytes from `offset` of a stream on. They get the offset in a cache line
    /// that they have in the file, without which the kernel's copy is much slower on AMD.
    pub(super) fn restart(&mut self, offset: usize) {
        let start = offset.wrapping_sub(self.storage.as_ptr().addr()) % 64;
        (self.mapping, self.range) = (None, start..start);
        self.spare(0);
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.range.end += bytes.len();
    }

    /// Appends `wanted` bytes, and returns whether there were as many.
    pub(super) fn append_from(
        &mut self,
        input: &mut impl Read,
        mut wanted: usize,
    ) -> io::Result<bool> {
        while wanted > 0 {
            match read_some(input, self.spare(wanted))? {
                0 => return Ok(false),
                bytes => (self.range.end, wanted) = (self.range.end + bytes, wanted - bytes),
            }
        }
        Ok(true)
    }

    fn spare(&mut self, bytes: usize) -> &mut [u8] {
        let end = self.range.end + bytes;
        self.storage.resize(self.storage.len().max(end), 0);
        &mut self.storage[self.range.end..end]
    }
}
