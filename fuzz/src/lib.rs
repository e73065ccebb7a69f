//! What the fuzz targets share.

// The checks of the laws are those of the seeded tests.
#[path = "../../tests/laws/dice.rs"]
pub mod dice;
#[path = "../../tests/laws/tables.rs"]
pub mod tables;
#[path = "../../tests/laws/texts.rs"]
pub mod texts;

use std::num::NonZeroUsize;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use marble_escape::internals::{AnswerLines, Event, Pipeline, Summary};
use marble_escape::{Board, Cell, FileError, Input, Size, Solver};

/// A valid board from any bytes. A byte or a bit decides each part, so that a small change in the
/// bytes is a small change in the board.
pub fn board(bytes: &mut Unstructured<'_>) -> Result<Board> {
    let (rows, columns) = (10 - bytes.int_in_range(0..=7)?, 10 - bytes.int_in_range(0..=7)?);
    let size = Size::new(rows, if rows * columns <= 12 { 5 } else { columns }).unwrap();
    let mut inside = inner_cells(size);
    let mut piece = || Ok(inside.remove(bytes.choose_index(inside.len())?));
    let (red, blue, hole) = (piece()?, piece()?, piece()?);
    // Both words must agree on a wall, since boards that are half wall seldom have long solutions.
    let walls = bytes.arbitrary::<u64>()? & bytes.arbitrary::<u64>()?;
    inside.retain(|cell| walls >> (8 * (cell.row() - 1) + cell.column() - 1) & 1 == 1);
    Ok(Board::new(size, inside, red, blue, hole).unwrap())
}

/// Runs a check of the laws on four boards, with every choice made by the bytes.
pub fn check_law(bytes: &[u8], check: fn(&[Board], usize, &mut dice::Dice<'_>)) {
    let (mut choices, mut cells) =
        (Unstructured::new(bytes), Unstructured::new(bytes.get(32..).unwrap_or(bytes)));
    let boards = [(); 4].map(|()| board(&mut cells).unwrap());
    let dice = &mut dice::Dice(&mut |sides| choices.choose_index(sides).unwrap());
    check(&boards, dice.below(boards.len()), dice);
}

/// The cells inside the border.
pub fn inner_cells(size: Size) -> Vec<Cell> {
    (1..size.rows() - 1)
        .flat_map(|row| (1..size.columns() - 1).flat_map(move |column| Cell::new(row, column)))
        .collect()
}

/// Checks that output and messages are the same for any chunk size and thread count. The settings
/// come from the text, so that a finding is a file that the program can read too.
pub fn check_chunks(text: &[u8]) {
    let dice =
        text.iter().fold(0usize, |dice, &byte| dice.wrapping_mul(31).wrapping_add(byte.into()));
    let input = || if dice % 5 == 0 { Input::reader(text).strict() } else { Input::reader(text) };
    let whole = Pipeline { moves: true, ..Pipeline::new(Solver::new().with_threads(1)) };
    let expected = transcript(&whole, input());
    assert!(!expected.1.concat().contains(char::is_control));

    for (bytes, threads) in [(1 + dice % 17, 1), (1 + dice % 499, 1 + dice % 3)] {
        let threads = NonZeroUsize::new(threads).unwrap();
        let cut = Pipeline { chunk_bytes: NonZeroUsize::new(bytes), threads, ..whole.clone() };
        assert_eq!(transcript(&cut, input()), expected, "{bytes} bytes a chunk, {threads} threads");
    }
}

/// The output, the messages, and how it ended.
fn transcript(
    pipeline: &Pipeline,
    input: Input<'_>,
) -> (Vec<u8>, Vec<String>, std::result::Result<Summary, String>) {
    let (mut output, mut messages, mut summary) = (Vec::new(), Vec::new(), Summary::default());
    let outcome = pipeline.solve(
        input,
        |_, solved, text| AnswerLines::CountAndMoves(b' ').write(solved, text),
        |_, event| {
            match event {
                Event::Chunk(chunk) => {
                    output.append(chunk.digest);
                    messages
                        .extend(chunk.report.faults.iter().map(|fault| fault.error.to_string()));
                }
                Event::End(total) => summary = *total,
            }
            Ok::<(), FileError>(())
        },
    );
    (output, messages, outcome.map(|()| summary).map_err(|error| error.to_string()))
}
