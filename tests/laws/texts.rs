//! The laws for boards in text.

use marble_escape::{Board, Limit, Solver};

use super::dice::{Dice, all_but, places, rows_of};

/// How a board is spelt: what comes before it, before a row, between cells, behind a row, between
/// rows and behind the board. `{size}` stands for its size.
type Spelling = [&'static str; 6];

/// Each row is on a line of its own, so a remark can follow it.
const IN_LINES: &[Spelling] = &[
    ["{size}\n", "", "", "", "\n", "\n"],
    ["{size}\r\n", "", "", " ", "\r\n", "\r\nans : 3\r\n"],
    ["{size}\n\n", "", "", "", "\n\n", "\n\n"],
    ["{size}\n", "", " ", "", "\n", "\n"],
    ["", "", "", "", "\n", "\n\n"],
    ["", "    ", " ", "", "\n", "\n\n"],
    ["", "", ",", ",,", "\n", "\n,,,\n"],
    ["", "", "", "", "\n\n", "\n\n\n"],
    ["### Example\n", "> ", "", "", "\n", "\n"],
    ["Next:\n", "# ", "", "", "\n", "\n"],
    ["/*\n", " * ", "", "", "\n", "\n */\n"],
    ["let board = [\n", "    \"", "", "\",", "\n", "\n];\n"],
    ["b.clear();\n", "b.add(\"", "", "\");", "\n", "\n"],
    ["s = \"{size}\\n\"\n", "  + \"", "", "\\n\"", "\n", "\ncheck(s);\n"],
    ["b = [\n", "['", "', '", "'],", "\n", "\n]\n"],
];

/// A remark can only follow the board.
const IN_ONE_PIECE: &[Spelling] = &[
    ["", "", "", "", "/", "\n"],
    ["{size} ", "", "", "", " ", "\n"],
    ["assert solve(\"", "", "", "", "/", "\") == 3\n"],
    ["solve([", "'", "", "'", ", ", "])\n"],
    ["b = [", "\"", "", "\"", ",\n     ", "]\n"],
    ["check(\"{size}\\n", "", "", "", "\\n", "\", -1);\n"],
    ["check(\"", "", "", "\\n", "", "\");\n"],
    ["    \"\"\"", "", "", "", "\n", "\"\"\": 1,\n"],
    ["<p>", "", "", "", "<br>", "</p>\n"],
    ["<p>{size}<br />", "", "", "", "<br />\n", "</p>\n"],
];

/// All boards are on one line.
const SIDE_BY_SIDE: &[Spelling] = &[
    ["", "", "", "", "/", " "],
    ["", "", "", "", "/", " and "],
    ["| ", "", "", "", "/", " "],
    ["f(\"", "", "", "", "/", "\", \"see (http://x)\"); "],
    ["f([", "\"", "", "\"", ", ", "]); "],
];

const REMARK_MARKS: [&str; 5] = ["  <- ", " // ", "  # ", " # ", " ("];

/// `remark` goes behind the row of that index.
fn spell(
    spelling: Spelling,
    board: &Board,
    rows: &[String],
    remark: Option<(usize, &str)>,
) -> String {
    let [head, margin, between, end, separator, tail] = spelling;
    let row = |(index, row): (usize, &String)| {
        let cells: Vec<_> = row.chars().map(String::from).collect();
        let remark = remark.filter(|&(at, _)| at == index).map_or("", |(_, remark)| remark);
        format!("{margin}{}{end}{remark}", cells.join(between))
    };
    let rows: Vec<_> = rows.iter().enumerate().map(row).collect();
    let size = format!("{} {}", board.rows(), board.columns());
    format!("{}{}{tail}", head.replace("{size}", &size), rows.join(separator))
}

fn file(spelling: Spelling, boards: &[Board], place: usize, changed: &str) -> String {
    let text = |(index, board)| match index == place {
        true => changed.to_owned(),
        false => spell(spelling, board, &rows_of(board), None),
    };
    boards.iter().enumerate().map(text).collect()
}

pub fn damage_stays_put(boards: &[Board], place: usize, dice: &mut Dice<'_>) {
    let spelling = dice.pick(&[IN_LINES, IN_ONE_PIECE, SIDE_BY_SIDE].concat());
    let mut rows = rows_of(&boards[place]);
    let (row, column) = (dice.below(rows.len()), dice.below(rows[0].len()));
    let cell = &rows[row].clone()[column..=column];
    match dice.below(8) {
        0 => drop(rows.remove(dice.pick(&[0, row, rows.len() - 1]))),
        1 => rows.insert(row, rows[row].clone()),
        2 => rows[row].insert_str(column, cell),
        _ => {
            let others = ["X", "?", "", " ", "R", "B", "O", ".", "#", "_", "é"];
            rows[row].replace_range(column..=column, dice.pick(&others));
        }
    }
    // Walls alone are ruled lines, and a `#` before a blank opens a comment or a remark.
    let has_comment_marks = spelling[1] == "# " || SIDE_BY_SIDE.contains(&spelling);
    let is_split = |row: &String| row.len() < 3 || !row.starts_with('#') || row.contains(' ');
    if rows.concat().chars().all(|cell| cell == '#')
        || (has_comment_marks && rows.iter().any(is_split))
    {
        return;
    }
    // One sign before spaced walls numbers them, and two walls are too few for a row.
    if !spelling[2].is_empty() && rows.iter().any(|row| row.len() <= 4 && is_split(row)) {
        return;
    }
    let text = file(spelling, boards, place, &spell(spelling, &boards[place], &rows, None));
    let (mut found, refusal) = places(text.as_bytes());
    assert!(refusal.is_none() && found.len() == boards.len(), "{found:?} in\n{text}");

    // Some changes leave another board, and a spare wall cannot be told from a ruled line. But no
    // change may give an answer that is neither board's.
    let left = rows.join("/").parse().ok();
    let read = found[place].take();
    let answer = |board| Solver::new().with_limit(Limit::None).fewest_tilts(&board);
    assert!(
        read == left || read.is_none_or(|read| answer(read) == answer(boards[place])),
        "{read:?} in\n{text}"
    );
    assert_eq!(found, all_but(boards, Some(place)), "in\n{text}");
}

pub fn remarks_change_nothing(boards: &[Board], place: usize, dice: &mut Dice<'_>) {
    let (board, other) = (&boards[place], dice.pick(boards));
    let (rows, row) = (rows_of(board), dice.pick(&rows_of(&other)));
    let quoted = [
        format!("not \"{row}\""),
        format!("like '{row}', or [{row}]"),
        format!("was {other}"),
        format!("see \"{}\"", rows_of(&other).join("\\n")),
        "size 3 5".to_owned(),
        "red, blue; hole (it's 빨강)".to_owned(),
    ];
    let remark = format!("{}{}", dice.pick(&REMARK_MARKS), dice.pick(&quoted));
    let spelling = dice.pick(&[IN_LINES, &IN_ONE_PIECE[..2]].concat());
    let at = if IN_LINES.contains(&spelling) { dice.below(rows.len()) } else { rows.len() - 1 };
    // Behind a closing bracket, an opening one is code.
    let is_code = remark.starts_with(" (") && spelling[3].contains([')', ']']);
    let changed = spell(spelling, board, &rows, (!is_code).then_some((at, &remark)));
    let title =
        dice.pick(&["", "Week 3\n", "Board, week 3\n", "## Boards\n\n", "##########\n\n\n"]);
    let text = format!("{title}{}", file(spelling, boards, place, &changed));
    assert_eq!(places(text.as_bytes()).0, all_but(boards, None), "in\n{text}");
}
