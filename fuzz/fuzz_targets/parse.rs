//! Any bytes are read without a panic, and the fast path agrees with the grammar.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use marble_escape::ParseError;
use marble_escape::internals::{Ending, Found, InstructionSet, Reader, Templates};
use marble_escape_fuzz::{Text, lot, mutate_text, texts};

fuzz_target!(|text: Text<'_>| {
    // The fast path needs a board that comes again, and some bytes to spare behind it.
    let (padded, strict) = ([text.0, text.0, b"\n", &[b'x'; 255]].concat(), lot(text.0, 5) == 0);
    let sets: Vec<_> = InstructionSet::available().collect();
    let instructions = sets[lot(text.0, sets.len())];

    let expected = read(&padded, strict, None);
    assert_eq!(read(&padded, strict, Some(instructions)), expected, "on {instructions}");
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
