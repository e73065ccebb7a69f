//! The fast readers and the writer against their plain twins.

use proptest::prelude::*;

use super::*;
use crate::testing::{any_board, report_skipped_sets, seeded};

/// The plain twin of `write_board`.
fn rows(board: &Board) -> Vec<String> {
    let pieces = [(board.red(), 'R'), (board.blue(), 'B'), (board.hole(), 'O')];
    let letter = |row, column| match pieces
        .iter()
        .find(|(cell, _)| (cell.row(), cell.column()) == (row, column))
    {
        Some(&(_, letter)) => letter,
        None if board.is_wall(row, column) => '#',
        None => '.',
    };
    (0..board.rows())
        .map(|row| (0..board.columns()).map(|column| letter(row, column)).collect())
        .collect()
}

type Edits = Vec<(proptest::sample::Index, u8, i32)>;

fn edits() -> impl Strategy<Value = Edits> {
    let new_bytes = proptest::sample::select(&b"##..RBOrx01 5/\n\n\r\0\xa3"[..]);
    proptest::collection::vec((any::<proptest::sample::Index>(), new_bytes, 0..3), 0..4)
}

/// Each edit inserts, changes or drops a byte.
fn edited(mut text: Vec<u8>, edits: Edits) -> Vec<u8> {
    for (index, byte, kind) in edits {
        let at = index.index(text.len());
        text.splice(at..at + usize::from(kind > 0), (kind < 2).then_some(byte));
    }
    text
}

/// Exact boards in one form, with a few bytes changed or cut off. Each comes several times, so that
/// its template is used.
pub fn nearly_exact_text() -> impl Strategy<Value = Vec<u8>> {
    let styles = (
        any::<bool>(),
        proptest::sample::select(&["\n", "\r\n"]),
        proptest::sample::select(&["", "\n"]),
    );
    (proptest::collection::vec(any_board(), 1..5), styles, edits(), 0..130usize).prop_map(
        |(boards, (one_line, line_end, gap), edits, cut)| {
            let spell = |board: &Board| {
                if one_line { format!("{board}\n{gap}") } else { format!("{board:#}\n{gap}") }
            };
            let text =
                boards.iter().map(spell).collect::<String>().repeat(4).replace('\n', line_end);
            let mut text = edited(text.into_bytes(), edits);
            text.truncate(text.len().saturating_sub(cut));
            text
        },
    )
}

/// The same in another regular spelling.
pub fn nearly_regular_text() -> impl Strategy<Value = Vec<u8>> {
    let pick = |choices: &[&'static str]| proptest::sample::select(choices.to_vec());
    let dress = (
        pick(&["", "", "  ", "// ", "# ", "\"", "> "]),
        pick(&["", "", " ", ", "]),
        pick(&["", " ", "\",", ",,"]),
    );
    (nearly_exact_text(), dress, pick(&["", "\n", "ans : 3\n", "### 2\n"]), any::<[bool; 2]>())
        .prop_map(|(text, (margin, between, end), gap, [is_lower, has_sizes])| {
            let text = String::from_utf8_lossy(&text);
            let spell = |line: &str| match line.trim_end() {
                size if !size.contains('#') => {
                    format!("{gap}{}", if has_sizes { format!("{size}\n") } else { String::new() })
                }
                row => format!(
                    "{margin}{}{end}\n",
                    row.chars().map(String::from).collect::<Vec<_>>().join(between)
                ),
            };
            let text: String = text.split('\n').map(spell).collect();
            if is_lower { text.to_lowercase() } else { text }.into_bytes()
        })
}

#[test]
fn templates_take_boards_of_any_size_in_any_regular_spelling() {
    // A smaller template may fit the top of a board with an inner wall row, and leave it to the grammar.
    let mut boards = crate::tools::generate::Workload::Mixed.boards(300);
    boards.retain(|board| {
        rows(board).iter().filter(|row| row.bytes().all(|cell| cell == b'#')).count() == 2
    });
    let spellings = [
        ["{size}\n", "", "", "", "\n", "\n"],
        ["{size}\r\n", "", "", "", "\r\n", "\r\n"],
        ["{size}\n\n", "", "", "", "\n\n", "\n\n"],
        ["", "", "", "", "/", "\n"],
        ["", "# ", "", " ", "\n", "\n\n"],
        ["        {size}\n", " * ", " ", "", "\n", "\n"],
        ["", "['", "', '", "'],", "\n", "\n\n"],
        ["check(\"{size}\\n", "", "", "", "\\n", "\");\n"],
    ];
    for [head, margin, between, end, separator, tail] in spellings {
        let spell = |board: &Board| {
            let row = |row: String| {
                format!(
                    "{margin}{}{end}",
                    row.to_lowercase().chars().map(String::from).collect::<Vec<_>>().join(between)
                )
            };
            let rows: Vec<_> = rows(board).into_iter().map(row).collect();
            head.replace("{size}", &format!("{} {}", board.rows(), board.columns()))
                + &rows.join(separator)
                + tail
        };
        let text = boards.iter().map(spell).collect::<String>() + &"\n".repeat(300);
        for instructions in InstructionSet::available() {
            let (mut templates, mut found) =
                (Templates::new(instructions, false), Found::default());
            Reader::new(false)
                .read(&mut text.as_bytes(), &mut found, usize::MAX, Some(&mut templates))
                .unwrap();
            let mut again = Vec::new();
            templates.read(text.as_bytes(), BATCH, &mut again);
            assert!(found.boards == boards && again == boards, "{}", spell(&boards[0]));
        }
    }
}

#[test]
fn the_fast_reader_agrees_with_the_plain_one() {
    report_skipped_sets("text");
    proptest!(seeded(5000), |(text in prop_oneof![nearly_exact_text(), nearly_regular_text()], strict in proptest::bool::weighted(0.2))| {
        for instructions in InstructionSet::available() {
            prop_assert_eq!(read(&text, Some(instructions), strict), read(&text, None, strict));
        }
    });
}

#[test]
fn notes_and_gaps_are_passed_over_as_the_grammar_does() {
    let words = [
        "", "\n", "\r", " ", "// ", "Case", "답", "NA", "null", "-1", "3", "5", "3 5", "x", "/",
        "\"", ">", "`", "\\n", "<br>", "\0", "\t", "#", "#####", "#ROB#",
    ];
    let line = proptest::collection::vec(proptest::sample::select(words.to_vec()), 0..4);
    let lines = proptest::collection::vec(line, 12);
    proptest!(seeded(3000), |(board in any_board(), form in 0..4usize, lines in lines)| {
        let (judge, bare) = (format!("{board:#}"), rows(&board).join("\n"));
        let own = &[judge.replace('\n', "\n\n"), judge, bare, board.to_string()][form];
        let text: String = lines.iter().map(|line| format!("{own}\n{}\n", line.concat())).collect();
        let fast = Some(InstructionSet::chosen());
        prop_assert_eq!(read(text.as_bytes(), fast, false), read(text.as_bytes(), None, false));
    });
}

#[test]
fn a_row_behind_a_board_that_the_fast_reader_took_damages_it() {
    let outcomes = outcomes(format!("{}######\n{}", JUDGE.repeat(3), JUDGE.repeat(9)));
    assert_eq!(outcomes.iter().position(|outcome| outcome != BOARD), Some(2));
    assert_eq!(outcomes.len(), 12);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn boards_are_written_exactly_and_the_fast_reader_takes_them(board in any_board(), crlf: bool) {
        let judge = format!("{} {}\n{}", board.rows(), board.columns(), rows(&board).join("\n"));
        prop_assert_eq!(format!("{board:#}"), judge.clone());
        prop_assert_eq!(board.to_string(), rows(&board).join("/"));

        for text in [judge, board.to_string(), rows(&board).join("\n")] {
            let text = text.to_lowercase().replace('\n', if crlf { "\r\n" } else { "\n" });
            for instructions in InstructionSet::available() {
                prop_assert_eq!(exact::standard_board(text.as_bytes(), instructions), Some(board));
            }
        }
    }

    #[test]
    fn a_board_that_stands_alone_is_read_as_the_grammar_reads_it(board in any_board(), form in 0..3usize, edits in edits()) {
        let text = [format!("{board:#}"), board.to_string(), rows(&board).join("\r\n")][form].clone();
        let text = edited(text.into_bytes(), edits);
        for instructions in InstructionSet::available() {
            prop_assert_eq!(boards::only_board(&text, instructions), boards::only_board_by_grammar(&text));
        }
    }
}
