//! The boards and the messages are the same wherever the input is cut, and on any number of threads.

#![no_main]

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use marble_escape::internals::{Event, Origin, Pipeline, Reading, Summary, Workload};
use marble_escape::{Board, FileError, Limit, Solver};
use marble_escape_fuzz::{Text, lot, mutate_text, tables, texts};

/// Only in a long chunk does the reader guess its state from the last lines. These are quick to read.
static LEAD: LazyLock<Vec<u8>> = LazyLock::new(|| Workload::Full.text(36));

fuzz_target!(|text: Text<'_>| {
    let lead = if lot(text.0, 4) == 0 { &LEAD[..] } else { &[] };
    let (file, length) = ([lead, text.0].concat(), text.0.len().max(1));
    let head_bytes = (lot(text.0, 3) > 0).then_some(4 + lot(text.0, 99_991) % length);
    let reading = Reading { strict: lot(text.0, 7) == 0, head_bytes, ..Reading::default() };
    let chunk_bytes = lead.len() + 1 + lot(text.0, 100_003) % length;
    let threads = if lot(text.0, 31) == 0 { 3 } else { 1 };
    assert_eq!(
        transcript(&file, reading.clone(), chunk_bytes, threads),
        transcript(&file, reading.clone(), 2 * file.len() + 1, 1),
        "{chunk_bytes} bytes a chunk, with {} bytes of boards before the text, and {reading:?}",
        lead.len()
    );
});

fuzz_mutator!(|text: &mut [u8], length: usize, room: usize, seed: u32| {
    mutate_text(text, length, room.min(256), seed, |boards, dice| {
        dice.pick(&[texts::in_any_spelling, tables::in_any_format])(boards, dice)
    })
});

#[derive(Debug, Default, PartialEq)]
struct Transcript {
    boards: Vec<Option<Board>>,
    messages: Vec<String>,
    summary: Option<Summary>,
}

fn transcript(file: &[u8], reading: Reading, chunk_bytes: usize, threads: usize) -> Transcript {
    let pipeline = Pipeline {
        chunk_bytes: NonZeroUsize::new(chunk_bytes),
        threads: NonZeroUsize::new(threads).unwrap(),
        ..Pipeline::new(Solver::new().with_limit(Limit::Tilts(0)))
    };
    let mut told = Transcript::default();
    let outcome = pipeline.solve(
        reading.of(Origin::Reader(Box::new(file))),
        |_, solved, boards: &mut Vec<_>| boards.extend(solved.boards()),
        |_, event| {
            match event {
                Event::Chunk(chunk) => {
                    told.boards.append(chunk.digest);
                    told.messages.extend(chunk.report.faults.iter().map(|it| it.error.to_string()));
                }
                Event::End(summary) => told.summary = Some(*summary),
            }
            Ok::<(), FileError>(())
        },
    );
    told.messages.extend(outcome.err().map(|error| error.to_string()));
    told
}
