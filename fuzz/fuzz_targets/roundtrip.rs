//! A board written in either form, or in any forgiven spelling, reads back the same.

#![no_main]

use marble_escape::Board;
use marble_escape_fuzz::Choices;
use marble_escape_fuzz::dice::Dice;

libfuzzer_sys::fuzz_target!(|choices: Choices| {
    let board = choices.boards[0];
    // Enough copies for the fast path to take some.
    for text in [format!("{board}\n"), format!("{board:#}\n")].map(|text| text.repeat(4)) {
        assert!(marble_escape::boards(&text).eq(vec![Ok(board); 4]), "{text}");
    }
    let text = choices.with_dice(|dice| misspell(board, dice));
    assert!(marble_escape::boards(&text).eq([Ok(board)]), "{}", text.escape_ascii());
});

fn misspell(board: Board, dice: &mut Dice<'_>) -> Vec<u8> {
    let mut pick = |choices: &[&'static str]| dice.pick(choices);
    let (between, hole) = (pick(&["", " ", "\t", ",", ", "]), pick(&["O", "0"]));
    let spell = |row: &str| {
        row.chars().map(String::from).collect::<Vec<_>>().join(between).replace('O', hole)
    };
    let rows: Vec<String> = board.to_string().split('/').map(spell).collect();
    let (mark, times) = (pick(&["", "# "]), pick(&[" ", "x", ",", " X ", "\t"]));
    let size = format!("{mark}{}{times}{}", board.rows(), board.columns());

    let text = match pick(&[
        "judge",
        "double-spaced",
        "no size",
        "one line",
        "list",
        "escapes",
        "remarks",
        "line ends lost",
    ]) {
        "judge" => format!("{size}\n{}", rows.join("\n")),
        "double-spaced" => format!("{size}\n\n{}", rows.join("\n\n")),
        "no size" => rows.join("\n"),
        "list" => format!("b = ['{}']", rows.join(pick(&["', '", "',\n  '"]))),
        "escapes" => format!("check(\"{}\\n\", 1);", rows.join(pick(&["\\n", "\\n\"\n  + \""]))),
        "remarks" => {
            let remark = |row: &String| {
                if row.contains('R') { format!("{row}  <- red") } else { row.clone() }
            };
            rows.iter().map(remark).collect::<Vec<_>>().join("\n")
        }
        "one line" => rows.join("/"),
        _ => format!("{size} {}", board.to_string().replace('/', " ")),
    };
    let note = pick(&["", "Week 3\n", "정답 = 4\n", "########\n\n"]);
    let (prefix, suffix) = (pick(&["", "\t", " * ", "// "]), pick(&["", " ", ",,"]));
    let lines: Vec<String> =
        format!("{note}{text}").lines().map(|line| format!("{prefix}{line}{suffix}")).collect();
    let text = lines.join(pick(&["\n", "\r\n", "\r"])) + pick(&["\n", "", "\n\nans : 7"]);
    let text = if pick(&["upper", "lower"]) == "lower" { text.to_lowercase() } else { text };

    let marked = format!("\u{FEFF}{text}");
    match pick(&["UTF-8", "UTF-8 with a mark", "UTF-16LE", "UTF-16BE"]) {
        "UTF-8" => text.into_bytes(),
        "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => marked.into_bytes(),
    }
}
