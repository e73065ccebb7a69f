//! Where a CSV record ends, and its fields.

use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::{memchr, memchr3};

pub const DELIMITERS: [u8; 3] = *b",;\t";

/// How far a record goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// This many bytes, without its line end.
    Whole(usize),
    /// The quote at this offset is not closed within the text.
    Open(usize),
    /// The quote at this offset is closed in the middle of a field.
    Broken(usize),
}

/// csv-core never objects, so one lost quote would join two records, and shift all later answers.
/// This notices it, and is fast enough to cut a file into chunks.
#[inline]
pub fn extent(text: &[u8], delimiter: u8) -> Extent {
    let mut at = 0;
    loop {
        let Some(found) = memchr3(b'"', b'\n', b'\r', &text[at..]).map(|offset| at + offset) else {
            return Extent::Whole(text.len());
        };
        if text[found] != b'"' {
            return Extent::Whole(found);
        }
        at = found + 1;
        if found > 0 && text[found - 1] != delimiter {
            continue;
        }
        loop {
            let Some(offset) = memchr(b'"', &text[at..]) else { return Extent::Open(found) };
            at += offset + 1;
            match text[at..]
                .iter()
                .position(|&byte| byte != b' ')
                .map(|blanks| (blanks, text[at + blanks]))
            {
                Some((0, b'"')) => at += 1,
                None | Some((_, b'\n' | b'\r')) => break,
                Some((_, next)) if next == delimiter => break,
                Some(_) => return Extent::Broken(found),
            }
        }
    }
}

/// The fields of one record after another.
pub struct Fields {
    reader: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Fields {
    pub fn new(delimiter: u8) -> Fields {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Fields { reader, text: Vec::new(), ends: Vec::new(), count: 0 }
    }

    pub fn split(&mut self, record: &[u8]) -> &Fields {
        if self.text.len() <= record.len() {
            self.text.resize(record.len() + 1, 0);
            self.ends.resize(record.len() + 2, 0);
        }
        self.reader.reset();
        let (_, _, written, ended) =
            self.reader.read_record(record, &mut self.text, &mut self.ends);
        // No more input ends the record.
        let (result, _, _, more) =
            self.reader.read_record(&[], &mut self.text[written..], &mut self.ends[ended..]);
        self.count = if result == ReadRecordResult::Record { ended + more } else { ended };
        self
    }

    /// Trimmed, and empty past the last.
    pub fn get(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends[..self.count].get(index) else { return &[] };
        self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..end].trim_ascii()
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.count).map(|index| self.get(index))
    }
}
