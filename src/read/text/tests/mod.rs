//! What is read, and what is said of it.

pub mod twins;

use super::*;
use crate::puzzle::Board;
use crate::simd::InstructionSet;

const BOARD: &str = "######/#R..B#/#.O#.#/######";
const JUDGE: &str = "4 6\n######\n#R..B#\n#.O#.#\n######\n";

fn read(
    mut text: &[u8],
    fast: Option<InstructionSet>,
    strict: bool,
) -> (Found, Result<(), ParseError>) {
    let (mut reader, mut found) = (Reader::new(strict), Found::default());
    let mut templates = fast.map(|instructions| Templates::new(instructions, strict));
    let outcome = reader.read(&mut text, &mut found, usize::MAX, templates.as_mut());
    reader.end_chunk(Ending::End, &mut found);
    (found, outcome)
}

/// Each board on one line, or its message.
fn outcomes(text: impl AsRef<[u8]>) -> Vec<String> {
    boards(&text)
        .map(|board| board.map_or_else(|error| error.to_string(), |board| board.to_string()))
        .collect()
}

fn strict_messages(text: &str) -> Vec<String> {
    read(text.as_bytes(), None, true).0.faults.iter().map(|fault| fault.error.to_string()).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn forgiven_spellings_give_the_same_board() {
    let between = |mark: &str| {
        each_line(JUDGE, |line| {
            line.replace(' ', "").chars().map(|c| format!("{c}{mark}")).collect()
        })
    };
    let spellings = [
        JUDGE.replace('\n', " \r\n"),
        JUDGE.replace('\n', "\r"),
        JUDGE.replace('\n', "\r\r\n"),
        JUDGE.replace('\n', "\n\n"),
        JUDGE.replace('\n', " "),
        JUDGE.replace('\n', "/").replacen('/', " ", 1),
        JUDGE.replace('O', "0"),
        JUDGE.replace(' ', "x"),
        JUDGE.replace(' ', " × "),
        JUDGE.to_lowercase(),
        JUDGE[4..].to_owned(),
        format!("# {JUDGE}"),
        format!("\u{FEFF}{JUDGE}"),
        format!("/* {} */", JUDGE.trim_end()),
        JUDGE[4..].replace('\n', "\n\n"),
        JUDGE.replace('\n', "<br>"),
        BOARD.replace('/', " / "),
        JUDGE.replace('#', "\\#"),
        BOARD.replace('/', "\\/"),
        format!("The board is **{BOARD}**, or so."),
        format!("The board is {BOARD}."),
        format!("#### Board\u{A0}number one\n##########\n{JUDGE}ans : 3\n2\n"),
        each_line(JUDGE, |line| format!("\u{A0}\t{line} \t")),
        each_line(JUDGE, |line| format!(" * {line}")),
        each_line(JUDGE, |line| format!("/// {line}")),
        between(" "),
        between("\t"),
        between(","),
        between(";"),
        format!("// \"{}\"", BOARD.to_lowercase()),
    ];
    for spelling in spellings {
        assert_eq!(outcomes(format!("{spelling}\n\n{spelling}")), [BOARD; 2], "{spelling:?}");
        assert!(!strict_messages(&spelling).is_empty(), "{spelling:?}");
    }
}

#[test]
fn boards_in_source_code_are_read_whole_and_apart() {
    // Rows of wall at its top and bottom tempt a reader to end it early.
    const THICK: &str = "#####/#####/#R.B#/#####/#.O.#/#####/#####";
    let each = |board: &str, row: &dyn Fn(&str) -> String, between: &str| {
        board.split('/').map(row).collect::<Vec<_>>().join(between)
    };
    for board in [BOARD, THICK] {
        let size = board.parse::<Board>().unwrap().size().to_string().replace('x', " ");
        let quoted = |between| each(board, &|row| format!("\"{row}\""), between);
        let characters =
            |between| each(board, &|row| format!("{:?}", row.chars().collect::<Vec<_>>()), between);
        let lines = |row: &dyn Fn(&str) -> String| each(board, row, "\n");
        let spellings = [
            format!("solve(3, 5, [{}]) == 7", quoted(", ")),
            format!("b = [{}]", quoted(",\n     ")),
            format!("vector<string> b{{{}}};", quoted(", ").replacen(", ", ",\n", 1)),
            format!("solve(\n{},\n[\n{},\n])", size.replace(' ', ", "), quoted(",\n")),
            format!("[[{}], [{}]]", quoted(","), quoted(",")),
            format!("b = [{}]", characters(",\n")),
            format!("[{}]", characters(", ")),
            format!(
                "b = [{}]",
                each(board, &|row| format!("'{}'", row.replace("", " ").trim()), ", ")
            ),
            format!("[{}]", characters(", ").replace('\'', "")),
            format!("check(\"{size}\\n{}\\n\", -1);", board.replace('/', "\\r\\n")),
            format!("\"{}\",", board.replace('/', "\\n")),
            format!("check('{size} {}')", board.replace('/', " ")),
            format!("s = \"{size}\\n\"\n{};", lines(&|row| format!("  + \"{row}\\n\""))),
            format!("\"\"\"{}\"\"\": 1,", board.replace('/', "\n")),
            format!("let b = r#\"{}\"#;", board.replace('/', "\n")),
            format!("{}\n{}", "#".repeat(20), lines(&|row| format!("b.add(\"{row}\");"))),
            format!("run(`{size}\n{}`)", board.replace('/', "\n")),
            format!("b.clear();\n{}", lines(&|row| format!("b.add(\"{row}\");"))),
            format!("assert Board(\"{board}\").rows == 4  # see #ROB#"),
            format!("{board}  <- hard"),
            format!("#\n{}", lines(&|row| format!("# {row}"))),
            format!("### Example\n{}", lines(&|row| format!("> {row}"))),
            format!(
                "\n{}",
                lines(&|row| if row.contains('R') {
                    format!("{row} # red, 빨강")
                } else {
                    row.to_owned()
                })
            ),
        ];
        for spelling in spellings {
            let copies = 1 + usize::from(spelling.starts_with("[[\""));
            assert_eq!(
                outcomes(format!("{spelling}\n{spelling}")),
                [board].repeat(2 * copies),
                "{spelling}"
            );
        }
    }
    assert_eq!(
        outcomes("##### <- top\n# R O B #  (red first)\n##### # bottom"),
        ["#####/#ROB#/#####"]
    );
    assert_eq!(
        outcomes(format!("[(\"{BOARD}\", 1), (\"{BOARD}\", \"see (x)\"), (\"{BOARD}\", 3)]")),
        [BOARD; 3]
    );
}

#[test]
fn spellings_that_would_need_a_guess_are_damage() {
    for text in [
        "3 5 # # # # # # R O B # # # # # #",
        "#####/#ROB#/#####/#####/#ORB#/#####",
        "#####\n#ROB#\n##### bottom",
    ] {
        assert!(matches!(boards(text).collect::<Vec<_>>()[..], [Err(_)]), "{text}");
    }
}

#[test]
fn in_a_list_a_lost_board_gets_an_answer() {
    for lost in [
        "NA",
        "null",
        "None",
        "\\N",
        "\"\"",
        "#",
        "##",
        "######",
        "##########/",
        "######/#r..",
        "xxx/xxx/xxx",
    ] {
        let sound: Vec<_> =
            boards(&format!("{BOARD}\n{lost}\n{BOARD}\n")).map(|board| board.is_ok()).collect();
        assert_eq!(sound, [true, false, true], "{lost}");
    }
    assert_eq!(outcomes(format!("puzzle\nNA\n{BOARD}\n")).len(), 2);
    assert_eq!(outcomes(format!("{JUDGE}None\n# {BOARD}\n#\n# {BOARD}\n")), [BOARD; 3]);
}

#[test]
fn what_is_left_of_a_row_parts_the_walls_round_it() {
    let text = r######"f("#####\n#ROB#\n#####\n");
                  f("#####\n#R]B#\n#####\n");"######;
    assert_eq!(outcomes(text), ["#####/#ROB#/#####"]);
}

#[test]
fn a_nul_damages_a_board_and_is_no_text_anywhere_else() {
    for damaged in [
        JUDGE.replace("R..", "\0\0\0"),
        JUDGE.replace("######\n#R", "\0"),
        BOARD.replace('.', "\0") + "\n",
    ] {
        assert_eq!(outcomes(format!("{damaged}{JUDGE}"))[1..], [BOARD]);
    }
    for text in [format!("{JUDGE}\0\n{JUDGE}"), format!("{BOARD}\na \0 note\n{JUDGE}")] {
        assert!(
            matches!(&outcomes(text)[..], [board, error] if board == BOARD && error.contains("binary"))
        );
    }
}

#[test]
fn boards_that_stand_on_each_other_are_read_apart() {
    const THICK: &str = "###/###/#R#/###/###/#B#/#O#/###";
    let stacked = [BOARD, BOARD, THICK, BOARD].join("/");
    for between in ["\n", "\n\n", " "] {
        assert_eq!(outcomes(stacked.replace('/', between)), [BOARD, BOARD, THICK, BOARD]);
    }
    assert_eq!(outcomes(format!("{JUDGE}{}", &JUDGE[4..])), [BOARD; 2]);
}

#[test]
fn a_number_behind_a_comment_mark_is_no_count() {
    assert_eq!(read(b"; 0\n", None, false).0.remarks.count, None);
    assert_eq!(read(b" 4,,\n", None, false).0.remarks.count, Some(4));
}

#[test]
fn prose_headings_and_code_stay_notes() {
    let notes = [
        "###### Board 1",
        "##### Board 1 #####",
        "##########\n### main ###\n##########\n",
        "The row #R..B# has both marbles, and `#.O#.#` the hole.",
        "See `#.O#.#` for the hole.",
        "#row count\n#door #000 issue #100",
        "if (a[r][c] == '#' || row == \"#R#\") print(\"########\");",
        "for c in ['#', '.', 'R', 'B', 'O']:",
        "print(\"3 5\")\n",
        "#------#",
        "### 1",
        "### (2)",
        "let pattern = r#\"(a+)$\"#;",
        "0, 0, 0, 0,  # 00 - 07",
    ];
    for note in notes {
        let (unsized_board, gap) = (&JUDGE[4..], if note.ends_with('\n') { "\n" } else { "" });
        let text = format!("{note}\n{unsized_board}{gap}{note}\n{JUDGE}{gap}{note}");
        assert_eq!(outcomes(text), [BOARD; 2], "{note}");
    }
}

#[test]
fn utf16_with_a_byte_order_mark_is_decoded() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<u8> = format!("\u{FEFF}{JUDGE}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(outcomes(text), [BOARD]);
    }
}

#[test]
fn damage_takes_one_place_and_names_its_cause() {
    let too_large = format!("11 12\n{}", "############\n#RB.......O#\n".repeat(5));
    let cases = [
        (JUDGE.replace("R.", "RX"), "line 3, column 3: 'X' is not a cell"),
        (JUDGE.replace("R.", "R/"), "line 3, column 3: '/' is not a cell"),
        (JUDGE.replace("R.", "R\x1b"), r"line 3, column 3: '\u{1b}' is not a cell"),
        (JUDGE.replace("R.", "R"), "line 3, column 5: row 2 has 5 cells, but the size line says 6"),
        (JUDGE.replace("R.", "RR"), "line 3, column 3: the board has a second red marble"),
        (JUDGE.replace("B#", "B."), "line 3, column 6: the border has a gap"),
        (JUDGE.replace("#.O#.#", "# 0 0 # . #"), "line 4, column 5: the board has a second hole"),
        (JUDGE.replace('O', "."), "line 1, column 1: the board has no hole"),
        (
            JUDGE.replace("4 6", "6 4"),
            "line 1, column 1: the size line has rows and columns swapped",
        ),
        (
            JUDGE.replace("4 6", "5 6"),
            "line 1, column 1: the board has 4 rows, but the size line says 5",
        ),
        (JUDGE.replace("4 6", "3 6"), "line 5, column 1: the board has more rows than the 3"),
        (JUDGE.replace("#R", "oops\n#R"), "line 3, column 3: 'p' is not a cell"),
        (JUDGE.replace("4 6", "4 99999999999999999999999"), "line 1, column 1: impossible size"),
        (too_large.clone(), "line 1, column 1: impossible size"),
        (too_large.replace('\n', "\n\n"), "line 1, column 1: impossible size"),
        (
            "#####    #####\n#ROB# -> #.OB#\n#####    #####\n".to_owned(),
            "line 1, column 6: boards side by side",
        ),
        ("##########\n#R___O__B#\n##########\n".to_owned(), "line 2, column 3: '_' is not a cell"),
        (
            "f(['#####', 'oops', '#ROB#', '#####'])\n".to_owned(),
            "line 1, column 23: the border has a gap",
        ),
        ("f('4 5\\n#####\\n#ROB#\\n#####')\n".to_owned(), "line 1, column 4: the board has 3 rows"),
        ("3 5 ##### xxxxx #ROB# #####\n".to_owned(), "line 1, column 1: the board has 1 row"),
        ("#####\n#RRx\n".repeat(7), "line 11, column 1: the board has more than 10 rows"),
        ("###\n".repeat(11), "line 11, column 1: the board has more than 10 rows"),
        ("#RBO#\n".to_owned(), "line 1, column 2: the border has a gap"),
        ("#####\n#RBO#\n##.##\n".to_owned(), "line 3, column 3: the border has a gap"),
        (
            "######/#R..B\n".to_owned(),
            "line 1, column 12: row 2 has 5 cells, but the first row has 6",
        ),
        ("#####/#xxx#/#xxx#/#xxx#/#####\n".to_owned(), "line 1, column 8: 'x' is not a cell"),
    ];
    for (damaged, message) in cases {
        let outcomes = outcomes(format!("{damaged}{JUDGE}"));
        assert!(
            outcomes.len() == 2 && outcomes[0].starts_with(message),
            "{damaged:?}: {outcomes:?}"
        );
        assert_eq!(outcomes[1], BOARD);
    }
}

#[test]
fn one_line_boards_that_were_cut_short_keep_their_places() {
    assert_eq!(outcomes("#####/#RB\n#####/#..\n#######/#..#\n").len(), 3);
}

#[test]
fn notes_and_the_count_are_remarked() {
    let (found, _) = read(format!("7\n{JUDGE}\n3\n####\n####\n").as_bytes(), None, false);
    assert_eq!(found.remarks, Remarks { notes: 3, first_note: Some(8), count: Some(7) });
}

#[test]
fn what_is_no_text_ends_the_reading() {
    assert!(outcomes(b"\x1f\x8b\x08\0rest")[0].contains("binary file"));
    let with_line = |bytes| outcomes(format!("{JUDGE}{}\n{JUDGE}", "x".repeat(bytes)));
    assert_eq!(with_line(line::LONGEST), [BOARD; 2]);
    assert!(with_line(line::LONGEST + 1)[1].contains("line 6, column 65537: the line is longer"));
}

#[test]
fn strict_takes_the_exact_forms() {
    let text = format!("3\n{JUDGE}{BOARD}\r\n{}", JUDGE.replace('\n', "\r\n"));
    assert_eq!(strict_messages(&text), [""; 0]);
    assert_eq!(
        strict_messages(BOARD),
        ["line 1, column 28: a strict reading does not allow a last line without a line end"]
    );
    assert_eq!(
        strict_messages(&format!("{JUDGE}\n")),
        ["line 6, column 1: a strict reading does not allow a blank line"]
    );
}

#[test]
fn a_board_parses_only_from_text_with_exactly_one() {
    assert!("a note".parse::<Board>().unwrap_err().to_string().contains("no board"));
    assert!(JUDGE.repeat(2).parse::<Board>().unwrap_err().to_string().contains("more than one"));
}

#[test]
fn a_row_that_comes_after_a_pause_is_reported_and_takes_no_place() {
    let (mut reader, mut found) = (Reader::new(false), Found::default());
    for (text, ending) in
        [(JUDGE, Ending::Pause), ("#RBO.#\n", Ending::Pause), (JUDGE, Ending::End)]
    {
        reader.read(&mut text.as_bytes(), &mut found, usize::MAX, None).unwrap();
        reader.end_chunk(ending, &mut found);
        assert!(!found.boards.is_empty());
    }
    assert_eq!(found.boards.len(), 2);
    assert!(matches!(found.faults[..], [Fault { is_board: false, .. }]));
}
