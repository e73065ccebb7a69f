//! The fuzzer's bytes as a text, so that a saved failure is a file that the program can read too.

use std::fmt;

use bstr::ByteSlice;
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use marble_escape::Board;

use crate::dice::Dice;

pub struct Text<'a>(pub &'a [u8]);

impl<'a> Arbitrary<'a> for Text<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Text<'a>> {
        bytes.bytes(bytes.len()).map(Text)
    }
}

/// Line by line, with escapes for what cannot be printed.
impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.split_str("\n").try_for_each(|line| writeln!(f, "{}", line.escape_bytes()))
    }
}

/// Changes a text as the fuzzer would, but now and then turns a byte into a cell, or puts in a sample
/// of boards. The fuzzer would take long to find those by itself. Little `room` keeps a run short.
pub fn mutate_text(
    text: &mut [u8],
    length: usize,
    room: usize,
    seed: u32,
    sample: fn(&[Board], &mut Dice<'_>) -> Vec<u8>,
) -> usize {
    let length = length.min(room);
    let mut random = fastrand::Rng::with_seed(seed.into());
    match random.usize(..16) {
        0 => {}
        1..4 if length > 0 => {
            text[random.usize(..length)] = b"#.RBO"[random.usize(..5)];
            return length;
        }
        _ => return libfuzzer_sys::fuzzer_mutate(text, length, room),
    }
    let bytes = [(); 20].map(|()| random.u8(..));
    let board = Unstructured::new(&bytes).arbitrary().unwrap();
    let dice = &mut Dice(&mut |sides| random.usize(..sides));
    let sample = sample(&[board; 3][dice.below(3)..], dice);
    let at = text[..dice.below(length + 1)].rfind_byte(b'\n').map_or(0, |end| end + 1);
    let changed = [&text[..at], &sample, &text[at..length]].concat();
    let length = changed.len().min(room);
    text[..length].copy_from_slice(&changed[..length]);
    length
}
