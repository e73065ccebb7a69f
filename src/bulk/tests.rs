use std::io::{Cursor, Write};
use std::num::NonZeroUsize;

use proptest::prelude::*;
use tempfile::NamedTempFile;

use super::*;
use crate::bulk::parallel::OUTPUTS_PER_THREAD;
use crate::engine::{Limit, Solver};
use crate::read::source::{Decoding, MayMap, Source};
use crate::read::table::Columns;
use crate::read::text::tests::twins::{nearly_exact_text, nearly_regular_text};
use crate::read::{FileError, Input, Origin, Reading};
use crate::testing::seeded;
use crate::tools::generate::Workload;
use crate::write::AnswerLines;

/// The output, the messages, and how it ended.
type Transcript = (String, Vec<String>, Result<Summary, String>);

fn transcript(pipeline: &Pipeline, input: Input<'_>, lines: AnswerLines) -> Transcript {
    let (mut output, mut messages, mut summary) = (Vec::new(), Vec::new(), Summary::default());
    let outcome = pipeline.solve(
        input,
        |_, solved, text| lines.write(solved, text),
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
    (
        String::from_utf8(output).unwrap(),
        messages,
        outcome.map(|()| summary).map_err(|error| error.to_string()),
    )
}

fn file_with(text: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text).unwrap();
    file
}

#[allow(unsafe_code)]
fn mapping() -> Reading {
    // SAFETY: no other program knows the tests' files.
    Reading { may_map: Some(unsafe { MayMap::promise() }), ..Reading::default() }
}

fn mapped(reading: &Reading, pipeline: &Pipeline, text: &[u8], lines: AnswerLines) -> Transcript {
    let (file, reading) =
        (file_with(text), Reading { may_map: mapping().may_map, ..reading.clone() });
    transcript(pipeline, reading.of(Origin::Path(file.path().to_owned())), lines)
}

/// Boards, and between them lines that tempt a reader to lose its place.
fn untidy_text() -> impl Strategy<Value = Vec<u8>> {
    let lines = [
        "\n",
        "\r",
        "\r\r\n",
        "4\n",
        "a note\n",
        "12 5\n",
        "3 5\n",
        "#####\n",
        "s = \"3 5\\n\"\n",
        "b = [\"#####\",\n",
        "##### title\n",
        "#RBO#\n",
        "##/#.#\n",
        "#####\n#RBO#\n#####\n",
    ];
    let line = proptest::sample::select(lines.to_vec()).prop_map(|line| line.as_bytes().to_vec());
    proptest::collection::vec(
        prop_oneof![1 => nearly_exact_text(), 1 => nearly_regular_text(), 12 => line],
        0..30,
    )
    .prop_map(|parts| parts.concat())
}

/// The same for a table.
fn untidy_table() -> impl Strategy<Value = Vec<u8>> {
    let heads = [
        "a title\nid,board\n",
        "board\n",
        "board\tid\n",
        "{\"board\": null}\n",
        "[\"#####/#RBO#/#####\",",
        "[{\"board\": 1},",
    ];
    let parts = [
        "\n",
        "\r",
        ",",
        "\"",
        "1,",
        "\t",
        "]",
        "null,",
        "#####",
        "\n2,\"#####/#RBO#/#####\"\n",
        "{\"board\": \"#####/#RBO#/#####\"},",
        "#####/#RBO#/#####",
        "1,\"#####\n#RBO#\n#####\"\n",
        "{\"board\": \"#####/#RBO#/#####\"}\n",
    ];
    let parts = proptest::collection::vec(proptest::sample::select(parts.to_vec()), 0..40);
    (proptest::sample::select(heads.to_vec()), parts)
        .prop_map(|(head, parts)| (head.to_owned() + &parts.concat()).into_bytes())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn results_never_depend_on_chunks_threads_or_mapping(text in prop_oneof![untidy_text(), untidy_table()], bytes in prop_oneof![1..400usize, 1000..5000usize], threads in 1..4usize, strict in proptest::bool::weighted(0.2), is_named in proptest::bool::weighted(0.2), head_bytes in proptest::option::of(4..100usize)) {
        let lines = AnswerLines::CountAndMoves(b' ');
        let whole = Pipeline { moves: true, ..Pipeline::new(Solver::new()) };
        let reading = Reading { strict, head_bytes, columns: Columns { board: is_named.then(|| "board".to_owned()), ..Columns::default() }, ..Reading::default() };
        let expected = mapped(&reading, &whole, &text, lines);

        let cut = Pipeline { chunk_bytes: NonZeroUsize::new(bytes), threads: NonZeroUsize::new(threads).unwrap(), ..whole.clone() };
        prop_assert_eq!(&mapped(&reading, &cut, &text, lines), &expected);
        prop_assert_eq!(&transcript(&cut, reading.of(Origin::Reader(Box::new(&text[..]))), lines), &expected);
    }

    #[test]
    fn a_range_gives_those_lines_of_the_whole_output(text in prop_oneof![untidy_text(), untidy_table()], bytes in 1..900usize, start in 0..20u64, length in 1..20u64) {
        let pipeline = Pipeline { chunk_bytes: NonZeroUsize::new(bytes), ..Pipeline::new(Solver::new()) };
        let output = |range| transcript(&pipeline, Reading { range, ..Reading::default() }.of(Origin::Reader(Box::new(&text[..]))), AnswerLines::Count).0;
        prop_assert!(output(Some(start..start + length)).lines().eq(output(None).lines().skip(start as usize).take(length as usize)));
    }
}

#[test]
fn a_file_without_sizes_is_cut_only_where_nothing_above_matters() {
    let board = "#####\n#RBO#\n#####\n\n";
    let text =
        format!("{}9999 5\n{}4 5\n\n{}", board.repeat(300), board.repeat(300), board.repeat(300));
    let whole = Pipeline::new(Solver::new());
    let expected = mapped(&Reading::default(), &whole, text.as_bytes(), AnswerLines::Count);
    for bytes in (1500..6000).step_by(97) {
        let cut = Pipeline { chunk_bytes: NonZeroUsize::new(bytes), ..whole.clone() };
        assert_eq!(
            mapped(&Reading::default(), &cut, text.as_bytes(), AnswerLines::Count),
            expected
        );
    }
}

#[test]
fn a_cut_changes_nothing_behind_a_row_with_a_slash_or_within_a_character() {
    let slash =
        [&Workload::Full.text(36)[..], b"#####\n##/#.#\n", &[b'\n'; 110], b"#RBO#\n#####\n"];
    let half_a_character = b"\xFF\xFEt".to_vec();
    for text in [slash.concat(), half_a_character] {
        let read = |bytes| {
            let pipeline =
                Pipeline { chunk_bytes: NonZeroUsize::new(bytes), ..Pipeline::new(Solver::new()) };
            transcript(&pipeline, Input::reader(&text[..]), AnswerLines::Count)
        };
        for bytes in text.len().saturating_sub(130)..text.len() {
            assert_eq!(read(bytes), read(0), "{bytes} bytes a chunk");
        }
    }
}

#[test]
fn answers_are_written_as_plain_formatting_would() {
    // The longest record takes over 99 tilts, which keeps its batch from the fast writer.
    let records: Vec<_> =
        crate::boards(include_str!("../../boards/records.txt")).flatten().collect();
    let boards = [&records[..records.len() - 1], &Workload::Mixed.boards(1500), &records].concat();
    let text: String = boards.iter().map(|board| format!("{board}\n")).collect();
    let mut solver = Solver::new().with_limit(Limit::None);
    let (pipeline, solutions) =
        (Pipeline { moves: true, ..Pipeline::new(solver.clone()) }, solver.solve_each(&boards));
    for lines in [AnswerLines::Count, AnswerLines::Solvable, AnswerLines::CountAndMoves(b' ')] {
        let expected = solutions.iter().map(|solution| match (lines, solution) {
            (AnswerLines::Solvable, _) => format!("{}\n", u8::from(solution.is_some())),
            (_, None) => "-1\n".to_owned(),
            (AnswerLines::Count, Some(solution)) => format!("{}\n", solution.tilts().len()),
            (_, Some(solution)) => format!("{} {solution}\n", solution.tilts().len()),
        });
        assert_eq!(
            mapped(&Reading::default(), &pipeline, text.as_bytes(), lines).0,
            expected.collect::<String>()
        );
    }
}

#[test]
fn a_file_may_end_on_a_page_boundary_anywhere_in_a_board() {
    let (boards, pipeline) = (Workload::Full.text(50), Pipeline::new(Solver::new()));
    for cut in 0..116 {
        let boards = &boards[..boards.len() - cut];
        let text = [&vec![b'\n'; (64 << 10) - boards.len()], boards].concat();
        let (output, messages, _) =
            mapped(&Reading::default(), &pipeline, &text, AnswerLines::Count);
        // What is left of the last size line may be a note.
        assert_eq!(output.lines().count(), if cut < 113 { 50 } else { 49 });
        assert_eq!(messages.len(), usize::from((2..113).contains(&cut)));
    }
}

#[test]
fn a_file_that_changes_while_it_is_read_is_an_error() {
    type Change = fn(&std::fs::File) -> std::io::Result<()>;
    let changes: [(Change, _); 3] = [
        (|file| file.set_len(116), FileError::Shrank),
        (|mut file| file.write_all(b"\n"), FileError::Changed),
        (|file| file.set_modified(std::time::SystemTime::UNIX_EPOCH), FileError::Changed),
    ];
    for (change, error) in changes {
        let file = file_with(&Workload::Full.text(2000));
        let mut boards = Input::path(&file).boards();
        assert!(boards.next().is_some_and(|first| first.is_ok()));
        change(file.as_file()).unwrap();
        assert_eq!(boards.last().unwrap().unwrap_err().to_string(), error.to_string());
    }
}

#[test]
fn the_library_hands_over_answers_and_errors_in_order_until_told_to_stop() {
    let text = "#####/#BRO#/#####\n#####/#R.O#/#####\n#####/#ROB#/#####\n".repeat(50_000);
    let mut seen = Vec::new();
    let outcome = Solver::new().solve_reader(Cursor::new(text), |answer| {
        seen.push(answer.map(|answer| answer.fewest_tilts).map_err(|error| error.line()));
        if seen.len() < 90_000 { Ok(()) } else { Err(std::io::Error::other("enough")) }
    });
    assert_eq!(outcome.unwrap_err().to_string(), "enough");
    assert!(seen.into_iter().eq((0..30_000).flat_map(|group| [
        Ok(None),
        Err(3 * group + 2),
        Ok(Some(1))
    ])));
}

#[test]
fn a_reader_that_panics_is_not_taken_to_have_ended() {
    struct Panics;
    impl std::io::Read for Panics {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("on purpose")
        }
    }
    assert!(matches!(Solver::new().solve_reader(Panics, |_| Ok(())), Err(FileError::Read(_))));
}

#[test]
fn the_text_in_flight_is_bounded_for_any_number_of_threads() {
    for (threads, faults_kept) in [(2, 0), (64, 0), (1024, 0), (1024, usize::MAX)] {
        let threads = NonZeroUsize::new(threads).unwrap();
        let pipeline = Pipeline { threads, faults_kept, ..Pipeline::new(Solver::new()) };
        let file = file_with(b"\n");
        file.as_file().set_len(1 << 30).unwrap();
        let source =
            Source::file(file.reopen().unwrap(), mapping().may_map, Decoding::Never).unwrap();
        let (threads, bytes) = (
            pipeline.sharing().threads(source.stored()),
            pipeline.sharing().chunk_bytes(source.stored()),
        );
        assert!(threads.get() >= 2 && threads.get() * OUTPUTS_PER_THREAD * bytes <= 24 << 20);
    }
}
