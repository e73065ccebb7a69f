//! `--keep`, and `--line-buffered`.

use std::io::{BufRead, BufReader};

use crate::*;

const WIN: &str = "#####/#ROB#/#####";

#[test]
fn json_values_keep_their_types_and_digits() {
    let table = format!(
        "[{{\"id\": 1180591620717411303424, \"m\": {{\n \"a\": [1.50, \"\u{9b}\"]\n}}, \"board\": \"{WIN}\"}},\n{{\"id\": \"x\"}}]"
    );
    let output = run("--keep id,m,m.a.0 --format jsonl", &table).fails(1, "no board").stdout;
    let kept: Vec<_> =
        output.lines().map(|line| line.split_once(",\"index\"").unwrap().0).collect();
    assert_eq!(
        kept,
        [
            r#"{"id":1180591620717411303424,"m":{"a": [1.50, "\u009b"]},"m.a.0":1.50"#,
            r#"{"id":"x","m":null,"m.a.0":null"#
        ]
    );
}

#[test]
fn text_stays_text_in_csv() {
    for (field, kept) in [
        ("007", "007"),
        ("-1.5e3", "-1.5e3"),
        ("-cmd", "\"'-cmd\""),
        ("=1+1", "\"'=1+1\""),
        ("\"a, \"\"b\"\"\nc\"", "\"a, \"\"b\"\"\nc\""),
        ("น้ำ\x1b[2J", "\"น้ำ\\u001b[2J\""),
    ] {
        let output = run("--keep tilts --format csv", format!("tilts,board\n{field},{WIN}\n")).ok();
        assert_eq!(
            output,
            format!("input_tilts,index,board,tilts,moves,error\n{kept},1,\"{WIN}\",1,,\n")
        );
    }
}

#[test]
fn filter_and_verify_keep_columns_too() {
    let table = format!("id,board,reply\na,{}, 2\nb,{WIN},R\n", NO_WIN.trim_end());
    assert!(
        run("filter --tilts 1 --keep id --format jsonl", &table)
            .ok()
            .starts_with(r#"{"id":"b","index":2,"#)
    );
    let verdicts = run("verify - --claim reply --keep reply,id --format csv", &table)
        .fails(1, "1 right")
        .stdout;
    let starts: Vec<_> = verdicts.lines().map(|line| &line[..8]).collect();
    assert_eq!(starts, ["reply,id", "\" 2\",a,1", "R,b,2,\"#"]);
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let table = format!("id,board\n1,{WIN}\n");
    run("--keep name --format csv", &table).fails(2, "no column 'name'");
    run("--keep id --format csv", WIN).fails(2, "no table");
    run("--keep id", &table).fails(2, "--format");
}

#[test]
fn a_question_is_answered_before_the_next_is_asked() {
    let mut solver = Command::new(PROGRAM)
        .arg("--line-buffered")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut questions, answers) = (solver.stdin.take().unwrap(), solver.stdout.take().unwrap());
    let mut answers = BufReader::new(answers).lines();
    for (board, answer) in [
        ("3 3\n###\n###\n###\n", "invalid"),
        (WIN_IN_TWO, "2"),
        (NO_HOLE, "invalid"),
        (NO_WIN, "-1"),
    ] {
        questions.write_all(board.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert_eq!(solver.wait().unwrap().code(), Some(1));
}
