//! The laws for tables.

use std::num::NonZeroUsize;

use bstr::ByteSlice;
use marble_escape::internals::{Event, Field, Origin, Pipeline, Reading};
use marble_escape::{Board, FileError, Limit, Solver};
use serde_json::{Value, json};

use super::dice::{Dice, Outcome, accident, all_but, rows_of};

/// What comes before the records, before and behind a record's board, between two records and behind
/// them all. `NAME` stands for the name of the board's column.
type Table = [&'static str; 5];

const DELIMITED: &[Table] = &[
    ["id,NAME\r\n", "7,", "", "\r\n", ""],
    ["NAME,id\n", "", ",7", "\n", "\n"],
    ["id;NAME;note\n", "7;", ";x", "\n", "\n"],
    ["NAME\tid\n", "", "\t7", "\n", "\n"],
];

const JSON: &[Table] = &[
    ["", "{\"id\":7,\"NAME\":", "}", "\n", "\n"],
    ["", "{\n  \"NAME\": ", "\n}", "\n", "\n"],
    ["[", "{\"NAME\":", "}", ",", "]\n"],
    ["[\n", "  {\"id\": 7, \"NAME\": ", "}", ",\n", "\n]\n"],
    ["[", "", "", ", ", "]"],
    ["[", "[7,", "]", ",", "]"],
    ["{\"version\": 1, \"data\": [", "{\"NAME\": ", "}", ", ", "]}\n"],
];

fn record(table: Table, board: &Value) -> String {
    let text = board.as_str().map_or(board.to_string(), str::to_owned);
    let field = match DELIMITED.contains(&table) {
        true if text.contains(['"', '\n', '\r', ',', ';']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        true => text,
        false => board.to_string(),
    };
    format!("{}{field}{}", table[1], table[2])
}

fn file([head, .., between, tail]: Table, records: &[Vec<u8>], dice: &mut Dice<'_>) -> Vec<u8> {
    let title = dice.pick(&["", "", "Week 3, board list\n", "Week 3\n\n", "\u{FEFF}", "```\n"]);
    let name = dice.pick(&["board", "Board", "grid"]);
    // A title with as many fields as the header is told from it only by the board's name.
    let title = if name == "grid" && title.contains(',') { "" } else { title };
    let (head, name) = (format!("{title}{}", head.replace("NAME", name)), name.as_bytes());
    [head.as_bytes(), &records.join(between.as_bytes()).replace("NAME", name), tail.as_bytes()]
        .concat()
}

fn records(table: Table, boards: &[Board], dice: &mut Dice<'_>) -> Vec<Vec<u8>> {
    let spell = dice.pick::<fn(&Board) -> Value>(&[
        |board| json!(board.to_string()),
        |board| json!(format!("{board:#}")),
        |board| json!(rows_of(board).join("\n")),
        |board| json!(rows_of(board)),
    ]);
    boards.iter().map(|board| record(table, &spell(board)).into_bytes()).collect()
}

pub fn in_any_format(boards: &[Board], dice: &mut Dice<'_>) -> Vec<u8> {
    let table = dice.pick(&[DELIMITED, JSON].concat());
    file(table, &records(table, boards, dice), dice)
}

/// Text that tempts a reader to end a field or a record.
fn noise(dice: &mut Dice<'_>) -> String {
    let signs =
        ["\"", ",", ";", "\n", "\r", "[", "}", "\\", "#", "/", "R", " ", "7", "boards", "null"];
    (0..dice.below(12)).map(|_| dice.pick(&signs)).collect()
}

/// Wherever the table is cut into chunks, a field beside the board comes back as it was written.
pub fn a_kept_field_keeps_its_text(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let mut notes = vec!["a note".to_owned(); boards.len()];
    notes[index.max(1)] = noise(dice);
    let is_json = dice.below(3) == 0;
    let record = |(board, note): (&Board, &String)| match is_json {
        true => format!("{{\"note\": {}, \"board\": \"{board}\"}}\n", json!(note)),
        false => format!("\"{}\",{board}\n", note.replace('"', "\"\"")),
    };
    let header = if is_json { "" } else { "note,board\n" };
    let text = header.to_owned() + &boards.iter().zip(&notes).map(record).collect::<String>();

    let head_bytes = Some(header.len() + record((&boards[0], &notes[0])).len());
    let mut reading = Reading { head_bytes, ..Reading::default() };
    reading.columns.kept.push("note".to_owned());
    let chunk_bytes = NonZeroUsize::new(1 + dice.below(text.len()));
    let solver = Solver::new().with_limit(Limit::Tilts(0)).with_threads(1);
    let mut read = Vec::new();
    let outcome = Pipeline { chunk_bytes, ..Pipeline::new(solver) }.solve(
        reading.of(Origin::Reader(Box::new(text.as_bytes()))),
        |_, solved, records: &mut Vec<_>| {
            let notes = solved.fields().map(|field| match field {
                Field::Text(note) => note.to_str_lossy().into_owned(),
                Field::Json(note) => serde_json::from_slice(note).unwrap(),
            });
            records.extend(solved.boards().zip(notes));
        },
        |_, event| {
            if let Event::Chunk(chunk) = event {
                read.append(chunk.digest);
            }
            Ok::<(), FileError>(())
        },
    );
    let expected: Vec<_> = all_but(boards, None).into_iter().zip(notes).collect();
    assert!(outcome.is_ok() && read == expected, "{outcome:?} and {read:?} in\n{text}");
}

pub fn a_record_gets_one_answer(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let (table, board) = (dice.pick(&[DELIMITED, JSON].concat()), boards[index].to_string());
    let noise = noise(dice);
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
    records[index] = record(table, &field).into_bytes();
    let (mut expected, other) = (all_but(boards, Some(index)), dice.below(boards.len()));
    records.swap(index, other);
    expected.swap(index, other);
    let text = file(table, &records, dice);
    let read = Outcome::of(&text);
    assert!(read.refusal.is_none() && read.boards == expected, "{read:?} in\n{}", text.as_bstr());
}

/// Status 0 means that no answer has moved, in a table that also has a missing value.
pub fn an_accident_moves_no_answer_in_silence(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let table = dice.pick(&[DELIMITED, JSON].concat());
    let mut records = records(table, boards, dice);
    records.resize(20, records.iter().min_by_key(|record| record.len()).unwrap().clone());
    if dice.below(2) == 0 {
        records[9] = record(table, &json!(null)).into_bytes();
    }
    // The accident may also hit what stands between this record and the next.
    let own = [records.remove(index), table[3].into()].concat();
    let mut changed = accident(&own.to_str_lossy(), dice);
    // That would escape the next quote, and join two strings into valid JSON.
    changed.pop_if(|last| *last == b'\\');
    // A record in a comment is left out on purpose.
    let is_comment =
        table[3].contains('\n') && ["//", "# "].iter().any(|mark| changed.contains_str(mark));
    records[index].splice(..0, changed);
    let text = file(table, &records, dice);
    let read = Outcome::of(&text);
    let is_told = !read.is_clean() || read.boards.len() == 20 || is_comment;
    assert!(is_told, "{read:?} in\n{}", text.as_bstr());
}
