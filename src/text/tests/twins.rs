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

/// Exact boards in one form, with a few bytes changed or cut off.
pub fn nearly_exact_text() -> impl Strategy<Value = Vec<u8>> {
    let styles = (
        any::<bool>(),
        proptest::sample::select(&["\n", "\r\n"]),
        proptest::sample::select(&["", "\n"]),
    );
    let new_bytes = proptest::sample::select(&b"#.RBOrx01 5/\n\r\0\xa3"[..]);
    let edits =
        proptest::collection::vec((any::<proptest::sample::Index>(), new_bytes, 0..3), 0..4);
    (proptest::collection::vec(any_board(), 1..12), styles, edits, 0..130usize).prop_map(
        |(boards, (one_line, line_end, gap), edits, cut)| {
            let spell = |board: &Board| {
                if one_line { format!("{board}\n{gap}") } else { format!("{board:#}\n{gap}") }
            };
            let mut text =
                boards.iter().map(spell).collect::<String>().replace('\n', line_end).into_bytes();
            for (place, byte, kind) in edits {
                let place = place.index(text.len());
                text.splice(place..place + usize::from(kind > 0), (kind < 2).then_some(byte));
            }
            text.truncate(text.len().saturating_sub(cut));
            text
        },
    )
}

/// The same in one of the spellings that [`pattern`] reads.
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
fn a_pattern_takes_boards_of_any_size_in_a_forgiven_spelling() {
    let mut patterns = pattern::Patterns::default();
    for board in crate::generate::Workload::Mixed.boards(200) {
        for (margin, between) in [("", ""), ("# ", ""), (" * ", " ")] {
            let spell = |row: &String| {
                format!(
                    "{margin}{} \r\n",
                    row.to_lowercase().chars().map(String::from).collect::<Vec<_>>().join(between)
                )
            };
            let text: String = rows(&board).iter().map(spell).collect();
            let padded = text.clone() + &"\n".repeat(200);
            assert_eq!(
                patterns.read(padded.as_bytes(), None, InstructionSet::chosen()),
                Some((board, text.len()))
            );
        }
    }
}

#[test]
fn the_fast_reader_agrees_with_the_plain_one() {
    report_skipped_sets("text");
    proptest!(seeded(8000), |(text in prop_oneof![nearly_exact_text(), nearly_regular_text()], strict in proptest::bool::weighted(0.2))| {
        for instructions in InstructionSet::available() {
            prop_assert_eq!(read(&text, Some(instructions), strict), read(&text, None, strict));
        }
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

        for (form, text) in [(Form::Judge, judge), (Form::OneLine, board.to_string())] {
            let text = format!("{text}\n").repeat(20).replace('\n', if crlf { "\r\n" } else { "\n" });
            for instructions in InstructionSet::available() {
                let mut boards = Vec::new();
                let run = fast::Run { text: text.as_bytes(), form, crlf, skips_blank_lines: false, room: 5, boards: &mut boards };
                run.read(instructions);
                prop_assert_eq!(boards, [board; 5]);
            }
        }
    }
}

#[test]
fn the_lexers_shortcuts_agree_with_its_full_rules() {
    let parts = [
        "#", "#", "##", ".", "R", "b", "0", "3 5", "10", " ", "\t", "x", "[", "]", ",", "\"", "\\",
        "é",
    ];
    let parts = proptest::collection::vec(proptest::sample::select(parts.to_vec()), 0..7);
    proptest!(seeded(20_000), |(parts in parts)| {
        let (line, mut tokens) = (parts.concat().into_bytes(), Vec::new());
        lexer::lex_in_full(&line, &mut tokens);
        prop_assert_eq!(lexer::tokens_of(&line), tokens);
        let span = spelling::Span { line: &line, start: 0, end: line.len() };
        prop_assert_eq!(span.tally(), span.plain_tally());
    });
}
