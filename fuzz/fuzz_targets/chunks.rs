//! Output and messages are the same for any chunk size and thread count.

#![no_main]

use std::io::Cursor;
use std::num::NonZeroUsize;

use libfuzzer_sys::fuzz_target;
use marble_escape::internals::{AnswerLines, Pipeline, Source, Summary};
use marble_escape::{FileError, Solver};

fuzz_target!(|text: &[u8]| {
    // The settings come from the text, so that a finding is a file that the program can read too.
    let dice =
        text.iter().fold(0usize, |dice, &byte| dice.wrapping_mul(31).wrapping_add(byte.into()));
    let threads = NonZeroUsize::MIN;
    let whole =
        Pipeline { threads, moves: true, strict: dice % 5 == 0, ..Pipeline::new(Solver::new()) };
    let expected = transcript(&whole, text);

    for (bytes, threads) in [(1 + dice % 17, 1), (1 + dice % 499, 1 + dice % 3)] {
        let threads = NonZeroUsize::new(threads).unwrap();
        let cut = Pipeline { chunk_bytes: NonZeroUsize::new(bytes), threads, ..whole.clone() };
        assert_eq!(transcript(&cut, text), expected, "{bytes} bytes a chunk, {threads} threads");
    }
});

/// The output, the messages, and how it ended.
fn transcript(pipeline: &Pipeline, text: &[u8]) -> (Vec<u8>, Vec<String>, Result<Summary, String>) {
    let (mut output, mut messages) = (Vec::new(), Vec::new());
    let outcome = pipeline.run(
        Source::steady(Cursor::new(text.to_vec())),
        |solved, text| AnswerLines::CountAndMoves(b' ').write(solved, text),
        |piece| {
            output.append(piece.digest);
            messages.extend(piece.faults.iter().map(|fault| fault.error.to_string()));
            Ok::<(), FileError>(())
        },
    );
    (output, messages, outcome.map_err(|error| error.to_string()))
}
