use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::*;

fn three_boards() -> String {
    [WIN_IN_TWO, NO_WIN, WIN_IN_17].concat()
}

#[test]
fn each_problem_has_its_own_output() {
    for (options, output) in [
        ("", "2\n-1\n-1\n"),
        ("--problem 13459", "1\n0\n0\n"),
        ("--problem 15644", "2\nRD\n-1\n-1\n"),
        ("--problem 15653", "2\n-1\n17\n"),
        ("solve --moves -", "2 RD\n-1\n-1\n"),
        ("--max-tilts 1", "-1\n-1\n-1\n"),
        ("--max-tilts 17 --engine bfs -j 3", "2\n-1\n17\n"),
        ("--max-tilts 100000 --engine bitboard", "2\n-1\n17\n"),
    ] {
        assert_eq!(run(options, three_boards()).ok(), output, "{options}");
    }
}

#[test]
fn every_kind_of_file_is_read_in_order() {
    let commands = "cat > stats; mkfifo pipe; cat stats > pipe &
        me ./stats pipe <(cat stats) /dev/stdin < stats; me --no-mmap stats";
    assert_eq!(script(commands, three_boards()).ok(), "2\n-1\n-1\n".repeat(5));
}

#[test]
fn a_file_on_standard_input_is_read_once_and_from_where_it_stands() {
    for name in ["boards.txt", "boards.marbles", "boards.gz"] {
        let commands = format!(
            "me filter -o {name}; {{ echo '#####/#ROB#/#####'; cat {name}; }} > both
            {{ read -r first; me; cat; }} < both"
        );
        assert_eq!(script(&commands, three_boards()).ok(), "2\n-1\n-1\n", "{name}");
    }
}

#[test]
fn wrong_usage_is_status_2() {
    run("--problem 15644 --moves", "").fails(2, "cannot be used with");
    run("--engine backtrack --max-tilts 11", "").fails(2, "at most 10");
    run("--max-tilts -", "").fails(2, "a whole number, or none");
    run("-j 0", "").fails(2, "from 1 to");
    run("-q stats", "").fails(2, "a command must be the first argument");
    script("MARBLE_ESCAPE_SIMD=none me --engine lanes", "").fails(2, "needs AVX-512");
    script("MARBLE_ESCAPE_SIMD=sse me", "").fails(2, "must be one of");
}

#[test]
fn the_version_names_the_instruction_set() {
    assert!(script("MARBLE_ESCAPE_SIMD=none me --version", "").ok().contains("none"));
}

#[test]
fn a_damaged_board_keeps_its_place_and_gets_a_message() {
    let outcome = run("", [NO_WIN, &WIN_IN_TWO.replace("R.", "R\x1b"), WIN_IN_TWO].concat())
        .fails(1, "<stdin>:4:3: ");
    assert_eq!(outcome.stdout, "-1\ninvalid\n2\n");
    assert!(outcome.stderr.contains("4 | #R\\u{1b}..B#\n  |   ^"), "{}", outcome.stderr);
}

#[test]
fn after_20_messages_only_a_count_follows() {
    let outcome = run("", NO_HOLE.repeat(50_000)).fails(1, "and 49,980 more errors");
    assert_eq!(
        (outcome.stdout.lines().count(), outcome.stderr.matches("no hole").count()),
        (50_000, 20)
    );
}

#[test]
fn notes_and_a_wrong_count_are_warnings_unless_strict() {
    let text = format!("5\n{NO_WIN}a note\nanother\n");
    run("", &text)
        .fails(0, "skipped 2 lines of notes, the first at line 3")
        .fails(0, "counts 5 boards, but the file has 1");
    assert_eq!(run("-q", &text).stderr, "");
    run("--strict", format!("2\n{NO_WIN}")).fails(1, "counts 2 boards");
    run("--strict", b"\xff\xfe3\0 \x005\0\n\0").fails(2, "UTF-16");
}

#[test]
fn blank_input_is_fine_and_other_text_without_boards_is_not() {
    assert_eq!(run("", " \n\n").ok(), "");
    run("", "Dear reader\n").fails(2, "no board");
}

#[test]
fn a_board_is_answered_while_the_pipe_stays_open() {
    let mut child =
        Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let with_cr = WIN_IN_TWO.replace('\n', "\r");
    for (board, answer) in
        [(WIN_IN_TWO, "2"), (&with_cr, "2"), (NO_WIN, "-1"), (&WIN_IN_TWO[4..], "2")]
    {
        stdin.write_all(board.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(answers.next().is_none() && child.wait().unwrap().success());
}

#[test]
fn a_pause_within_a_line_end_adds_no_line() {
    let commands = r"{ printf '#####\r'; sleep 0.3; printf '\n#ROB#\r\n#####\r\n'; } | me";
    assert_eq!(script(commands, "").ok(), "1\n");
}

#[test]
fn records_are_numbered_across_files_and_keep_text_as_text() {
    let commands = |format| {
        format!("cat > '=\"a,b'; me --moves --format {format} '=\"a,b' <(echo '{NO_WIN}')")
    };
    let boards = [WIN_IN_TWO, NO_HOLE].concat();
    assert_eq!(
        script(&commands("csv"), &boards).fails(1, "no hole").stdout,
        "index,board,tilts,moves,error\n\
         1,\"#######/#R...B#/####O##/#######\",2,RD,\n\
         2,,,,\"line 6, column 1 of =\"\"a,b: the board has no hole (O)\"\n\
         3,\"#####/#ORB#/#####\",-1,,\n"
    );
    let lines = script(&commands("jsonl"), &boards).stdout;
    let records: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let error = "line 6, column 1 of =\"a,b: the board has no hole (O)";
    assert_eq!(
        records,
        [
            json!({"index": 1, "board": "#######/#R...B#/####O##/#######", "tilts": 2, "moves": "RD", "error": null}),
            json!({"index": 2, "board": null, "tilts": null, "moves": null, "error": error}),
            json!({"index": 3, "board": NO_WIN.trim(), "tilts": -1, "moves": null, "error": null}),
        ]
    );
}
