//! Any bytes are read without a panic, and the fast reader agrees with the plain one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use marble_escape::ParseError;
use marble_escape::internals::{Ending, Found, InstructionSet, Reader};

fuzz_target!(|text: &[u8]| {
    // The fast reader leaves the last bytes of a text alone, so it is given some to spare as well.
    let padded = [text, &[b' '; 200]].concat();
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
    let (mut reader, mut found) = (Reader::new(fast, strict), Found::default());
    let outcome = reader.read(&mut text, &mut found, usize::MAX);
    reader.end_chunk(Ending::End, &mut found);
    (found, outcome)
}
