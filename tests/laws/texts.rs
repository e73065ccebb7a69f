//! The laws for boards in text.

use bstr::ByteSlice;
use marble_escape::Board;

use super::dice::{Dice, Outcome, accident, all_but, rows_of};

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
fn spell(spelling: Spelling, board: &Board, remark: Option<(usize, &str)>) -> String {
    let [head, margin, between, end, separator, tail] = spelling;
    let row = |(index, row): (usize, &String)| {
        let cells: Vec<_> = row.chars().map(String::from).collect();
        let remark = remark.filter(|&(at, _)| at == index).map_or("", |(_, remark)| remark);
        format!("{margin}{}{end}{remark}", cells.join(between))
    };
    let rows: Vec<_> = rows_of(board).iter().enumerate().map(row).collect();
    let size = format!("{} {}", board.rows(), board.columns());
    format!("{}{}{tail}", head.replace("{size}", &size), rows.join(separator))
}

fn file(spelling: Spelling, boards: &[Board], index: usize, changed: &[u8]) -> Vec<u8> {
    let mut parts: Vec<_> =
        boards.iter().map(|board| spell(spelling, board, None).into_bytes()).collect();
    parts[index] = changed.to_vec();
    parts.concat()
}

pub fn in_any_spelling(boards: &[Board], dice: &mut Dice<'_>) -> Vec<u8> {
    let spelling = dice.pick(&[IN_LINES, IN_ONE_PIECE, SIDE_BY_SIDE].concat());
    boards.iter().flat_map(|board| spell(spelling, board, None).into_bytes()).collect()
}

/// Status 0 means that no answer has moved.
pub fn an_accident_moves_no_answer_in_silence(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let spelling = dice.pick(&[IN_LINES, IN_ONE_PIECE].concat());
    let own = spell(spelling, &boards[index], None);
    let is_list = spelling == IN_ONE_PIECE[0];
    let changed = match is_list && dice.below(4) == 0 {
        true => format!("{}\n", dice.pick(&["null", "NA", "None", "\\N"])).into_bytes(),
        false => accident(&own, dice),
    };
    let text = file(spelling, boards, index, &changed);
    let read = Outcome::of(&text);
    if !read.is_clean() || read.boards.len() == boards.len() {
        return;
    }
    let clean = Outcome::of(&file(spelling, boards, index, own.as_bytes()));
    // A board with no size may be damaged until it reads as a note, which gets only a warning.
    let has_size = spelling[0].contains("{size}") && spelling[4].contains('\n');
    let is_note = read.notes > clean.notes && !has_size && !(is_list && index > 0);
    // What has no piece left outside a comment may pass for more rows of its neighbour.
    let marks = |text: &[u8]| ["//", "/*", "# "].map(|mark| text.find_iter(mark).count());
    let has_piece = changed.windows(2).any(|pair| b"RBO".contains(&pair[0]) && pair[1] != b'\n');
    let is_hollow =
        (!has_piece || marks(&changed) != marks(own.as_bytes())) && !has_size && !is_list;
    assert!(is_note || is_hollow, "{read:?} in\n{}", String::from_utf8_lossy(&text));
}

/// Where boards have sizes or a line each, a wrong cell costs only its own board's answer.
pub fn a_wrong_cell_stays_put(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let spelling = dice.pick(&[&IN_LINES[..4], &IN_ONE_PIECE[..1], SIDE_BY_SIDE].concat());
    let own = spell(spelling, &boards[index], None);
    let changed =
        own.replacen(dice.pick(&['R', 'B', 'O']), dice.pick(&["X", "?", "..", "#", "é"]), 1);
    let text = file(spelling, boards, index, changed.as_bytes());
    assert_eq!(Outcome::of(&text).boards, all_but(boards, Some(index)), "in\n{changed}");
}

/// With one cell changed into another, a board is read just if its cells are a valid array. It
/// stands between sound copies of itself, so the fast path meets it first.
pub fn only_the_rules_decide_what_is_valid(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let (board, mut cells) = (boards[index], Vec::new());
    board.append_cells(board.size(), &mut cells).unwrap();
    let (cell, content) = (dice.below(cells.len()), dice.below(5));
    cells[cell] = content as u8;

    let own = spell(dice.pick(&[&IN_LINES[..4], &IN_ONE_PIECE[..1]].concat()), &board, None);
    let (at, _) = own.match_indices(['.', '#', 'R', 'B', 'O']).nth(cell).unwrap();
    let changed = [&own[..at], &".#RBO"[content..=content], &own[at + 1..]].concat();
    let text = [own.repeat(2), changed, own, "\n".repeat(144)].concat();
    let expected =
        [Some(board), Some(board), Board::from_cells(board.size(), &cells).ok(), Some(board)];
    assert_eq!(Outcome::of(text.as_bytes()).boards, expected, "in\n{}", text.trim_end());
}

pub fn remarks_change_nothing(boards: &[Board], index: usize, dice: &mut Dice<'_>) {
    let (board, other) = (&boards[index], dice.pick(boards));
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
    // Behind spaced cells, a `#` is one more cell.
    let is_code = is_code || (spelling[2] == " " && remark.trim_start().starts_with('#'));
    let changed = spell(spelling, board, (!is_code).then_some((at, &remark)));
    let title =
        dice.pick(&["", "Week 3\n", "Board, week 3\n", "## Boards\n\n", "############\n\n\n"]);
    let text = [title.as_bytes(), &file(spelling, boards, index, changed.as_bytes())].concat();
    assert_eq!(Outcome::of(&text).boards, all_but(boards, None), "in\n{title}{changed}");
}
