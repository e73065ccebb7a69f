//! Any bytes are read without a panic, and the fast reader agrees with the plain one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use marble_escape::ParseError;
use marble_escape::internals::{Ending, Found, InstructionSet, Reader, Templates};

fuzz_target!(|text: &[u8]| {
    // A template needs a board that comes again, and some bytes to spare behind it.
    let padded = [text, text, &[b' '; 300]].concat();
    for (text, strict) in [(text, false), (&padded, false), (&padded, true)] {
        let expected = read(text, None, strict);
        for instructions in InstructionSet::available() {
            assert_eq!(read(text, Some(instructions), strict), expected, "on {instructions}");
        }
    }
    for error in marble_escape::boards(text).filter_map(Result::err) {
        assert!(!error.to_string().contains(char::is_control));
    }
});

fn read(
    mut text: &[u8],
    fast: Option<InstructionSet>,
    strict: bool,
) -> (Found, Result<(), ParseError>) {
    let (mut reader, mut found) = (Reader::new(strict), Found::default());
    let mut templates = fast.map(|instructions| Templates::new(instructions, strict));
    let outcome = reader.read(&mut text, &mut found, usize::MAX, templates.as_mut());
    reader.end_chunk(Ending::End, &mut found);
    (found, outcome)
}
