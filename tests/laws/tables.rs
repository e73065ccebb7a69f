//! The laws for tables.

use marble_escape::Board;
use serde_json::{Value, json};

use super::dice::{Dice, all_but, places, rows_of};

#[derive(Clone, Copy, PartialEq)]
enum Table {
    /// With its delimiter, and whether the board is the first field.
    Csv(char, bool),
    JsonLines,
    /// With what stands between two items, and whether they are records or bare boards.
    Array(&'static str, bool),
}

const TABLES: &[Table] = &[
    Table::Csv(',', false),
    Table::Csv(',', true),
    Table::Csv(';', false),
    Table::Csv('\t', true),
    Table::JsonLines,
    Table::Array(",", true),
    Table::Array(",\n  ", true),
    Table::Array(", ", false),
];

impl Table {
    fn record(self, board: &Value) -> String {
        match self {
            Table::Csv(delimiter, is_first) => {
                let text = board.as_str().map_or(board.to_string(), str::to_owned);
                let needs_quotes = text.contains(['"', '\n', '\r', delimiter]);
                let field =
                    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text };
                if is_first {
                    format!("{field}{delimiter}7")
                } else {
                    format!("7{delimiter}{field}")
                }
            }
            Table::Array(_, false) => board.to_string(),
            _ => json!({"id": 7, "board": board}).to_string(),
        }
    }

    fn file(self, records: &[String], dice: &mut Dice<'_>) -> String {
        let title =
            dice.pick(&["", "", "Week 3, board list\n", "Board, week 3\n\n", "\u{FEFF}", "```\n"]);
        match self {
            Table::Csv(delimiter, true) => {
                format!("{title}board{delimiter}id\n{}\n", records.join("\n"))
            }
            Table::Csv(delimiter, false) => {
                format!("{title}id{delimiter}Board\r\n{}", records.join("\r\n"))
            }
            Table::JsonLines => format!("{title}{}\n", records.join("\n")),
            Table::Array(between, _) => format!("{title}[{}]\n", records.join(between)),
        }
    }
}

fn records(table: Table, boards: &[Board], dice: &mut Dice<'_>) -> Vec<String> {
    let spell = dice.pick::<fn(&Board) -> Value>(&[
        |board| json!(board.to_string()),
        |board| json!(format!("{board:#}")),
        |board| json!(rows_of(board).join("\n")),
        |board| json!(rows_of(board)),
    ]);
    boards.iter().map(|board| table.record(&spell(board))).collect()
}

pub fn a_record_is_one_place(boards: &[Board], place: usize, dice: &mut Dice<'_>) {
    let (table, board) = (dice.pick(TABLES), boards[place].to_string());
    let signs =
        ["\"", ",", ";", "\n", "\r", "[", "}", "\\", "#", "/", "R", " ", "7", "board", "null"];
    let noise: String = (0..dice.below(12)).map(|_| dice.pick(&signs)).collect();
    let field = dice.pick(&[
        json!(null),
        json!(7),
        json!(""),
        json!("NA"),
        json!("#####"),
        json!("3 5\n#####"),
        json!({"grid": 1}),
        json!(board.replace('R', ".")),
        json!(format!("{board} {board}")),
        json!(noise),
    ]);
    let mut records = records(table, boards, dice);
    records[place] = table.record(&field);
    let (mut expected, other) = (all_but(boards, Some(place)), dice.below(boards.len()));
    records.swap(place, other);
    expected.swap(place, other);
    let text = table.file(&records, dice);
    let (found, refusal) = places(text.as_bytes());
    assert!(refusal.is_none() && found == expected, "{found:?} {refusal:?} in\n{text}");
}

pub fn broken_syntax_shifts_nothing(boards: &[Board], place: usize, dice: &mut Dice<'_>) {
    let table = dice.pick(&TABLES[..TABLES.len() - 1]);
    let mut records = records(table, boards, dice);
    let signs: Vec<_> =
        records[place].match_indices(['"', '{', '}', ':', ',']).map(|(at, _)| at).collect();
    if !signs.is_empty() {
        records[place].remove(dice.pick(&signs));
    }
    let text = table.file(&records, dice);
    let (mut found, refusal) = places(text.as_bytes());
    // Some of them leave the board whole.
    if let Some(read) = found.get_mut(place).filter(|read| **read == Some(boards[place])) {
        *read = None;
    }
    let expected = all_but(boards, Some(place));
    let may_stop = matches!(table, Table::Array(..) | Table::Csv('\t', _)) && refusal.is_some();
    assert!(
        found == expected || (may_stop && found == expected[..place]),
        "{found:?} {refusal:?} in\n{text}"
    );
}
