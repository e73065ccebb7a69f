//! Any bytes are read without a panic, and the fast path agrees with the grammar.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use marble_escape::ParseError;
use marble_escape::internals::{Ending, Found, InstructionSet, Reader, Templates};
use marble_escape_fuzz::{Text, lot, mutate_text, texts};

fuzz_target!(|text: Text<'_>| {
    // The fast path needs a board that comes again, and some bytes to spare behind it. One byte of
    // the copy becomes a cell, which the fast path must notice.
    let mut padded = [text.0, text.0, b"\n", &[b'x'; 255]].concat();
    padded[text.0.len() + lot(text.0, 100_003) % (text.0.len() + 1)] = b"#.RBO"[lot(text.0, 5)];
    let (sets, strict) = (Vec::from_iter(InstructionSet::available()), lot(text.0, 7) == 0);
    let instructions = sets[lot(text.0, sets.len())];

    let (expected, fast) = (read(&padded, strict, None), read(&padded, strict, Some(instructions)));
    assert_eq!(fast, expected, "on {instructions}, strict: {strict}, in\n{:?}", Text(&padded));
    if let Some(fault) = expected.0.faults.last() {
        assert!(!fault.error.to_string().contains(char::is_control));
    }
});

fuzz_mutator!(|text: &mut [u8], length: usize, room: usize, seed: u32| {
    mutate_text(text, length, room.min(256), seed, texts::in_any_spelling)
});

/// With no instruction set, the grammar reads all of it.
fn read(
    mut text: &[u8],
    strict: bool,
    instructions: Option<InstructionSet>,
) -> (Found, Result<(), ParseError>) {
    let (mut reader, mut found) = (Reader::new(strict), Found::default());
    let mut templates = instructions.map(|instructions| Templates::new(instructions, strict));
    let outcome = reader.read(&mut text, &mut found, usize::MAX, templates.as_mut());
    reader.end_chunk(Ending::End, &mut found);
    (found, outcome)
}
