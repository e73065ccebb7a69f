use serde_json::{Value, json};

use crate::*;

/// Verifies four boards, whose answers are 2, -1, 17 and damage.
fn verify(options: &str, claims: &str) -> Outcome {
    let boards = [WIN_IN_TWO, NO_WIN, WIN_IN_17, NO_HOLE].concat();
    script(&format!("echo '{boards}' > boards; me verify {options} boards -"), claims)
}

#[test]
fn text_has_a_line_for_each_claim_that_is_not_right() {
    assert_eq!(
        verify("", "right, down\nL\n17\n1\n")
            .fails(1, "1 right, 0 longer, 2 wrong, 0 unreadable, 1 invalid")
            .stdout,
        "board 2: wrong: blue drops on tilt 1\n\
         board 3: wrong: a win on tilt 17 is over the limit; try --max-tilts none\n\
         board 4: invalid: line 8, column 1 of boards: the board has no hole (O)\n"
    );
}

#[test]
fn each_problem_has_its_own_claims() {
    for (options, right, wrong) in [
        ("--problem 13459", "1\n0\n0\n0", "2\n-1\n1\n0"),
        ("--problem 15644", "2\nRD\n-1\n-1\n0", "2\n1\nL\n0\n0"),
        ("--problem 15653", "2\n-1\n17\n0", "-1\n0\n-1\n0"),
    ] {
        verify(options, right).fails(1, "3 right");
        verify(options, wrong).fails(1, "3 wrong");
    }
}

#[test]
fn claims_stay_text_in_records() {
    let claims = "=1+1\n-1\n\x1b[2J\u{9b}\n\"\n";
    let csv = verify("--format csv", claims).stdout;
    assert!(csv.contains(",\"'=1+1\",unreadable") && csv.contains(",\"-1\",right,\n"), "{csv}");
    let jsonl = verify("--format jsonl", claims).stdout;
    assert!(![&csv, &jsonl].iter().any(|text| text.contains(['\x1b', '\u{9b}'])));
    let records: Vec<Value> =
        jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(records.iter().map(|record| record["claim"].as_str().unwrap()).eq(claims.lines()));
    assert_eq!(
        records[1],
        json!({"index": 2, "board": NO_WIN.trim(), "tilts": -1, "claim": "-1", "verdict": "right", "detail": null})
    );
}

#[test]
fn a_wrong_number_of_claims_gets_its_likely_cause() {
    verify("", "Results\n2\n-1\n-1\n0\n")
        .fails(1, "5 claims for 4 boards: its first line looks like a title");
    verify("", "2\n\n-1\n\n-1\n\n0\n\n").fails(1, "7 claims for 4 boards: each of its blank lines");
    verify("", "2\nRD\n-1\n-1\n0\n").fails(1, "--problem 15644");
    verify("", "2\n").fails(1, "only one board");
    run("verify - -", "").fails(2, "only one of");
    run("verify -", NO_WIN).fails(2, "give a file of CLAIMS");
}

#[test]
fn claims_come_from_tables_and_folders_too() {
    let board = "#######/#R...B#/####O##/#######";
    run("verify -", format!("board,moves,tilts\n{board},,2.0\n{board},RD,\n{board},LRD,3\n"))
        .fails(1, "2 right, 1 longer");
    let replies =
        ["", ", \"reply\": 2", ", \"reply\": [\"right\", \"down\"]", ", \"reply\": \"\\ud800\""];
    let table = replies.map(|reply| format!("{{\"board\": \"{board}\"{reply}}}\n")).concat();
    run("verify - --claim reply", &table).fails(1, "2 right, 0 longer, 0 wrong, 2 unreadable");
    run("verify - --claim answer", &table).fails(2, "'board', 'reply'");
    let commands =
        "tee 1.in 2.in 3.in > notes.txt; echo 2 | tee 1.out > 2.ans; echo 3 > 1.ans; me verify .";
    assert_eq!(
        script(commands, board).fails(1, "2 right").stdout,
        "./3.in:board 3: unreadable: the claim is missing\n"
    );
}

#[test]
fn test_data_is_never_passed_over_in_silence() {
    let commands = "tee 1.in > 3.in.gz; touch 2.in; echo 2 | tee 1.out > 2.out; me verify .";
    script(commands, WIN_IN_TWO).fails(1, "1 claim for 0 boards").fails(1, "not 1 other file");
}

#[test]
fn a_report_replaces_no_answers_of_test_data() {
    let commands = "cat > 1.in; echo 2 | tee 1.out > 1.ans; me verify . -o 1.ans";
    script(commands, WIN_IN_TWO).fails(2, "also an input");
}

#[test]
fn inputs_are_paired_with_outputs() {
    for (input, output) in [
        ("input1.txt", "output1.txt"),
        ("Inputs/1.txt", "Outputs/1.txt"),
        ("input/input1.txt", "output/output1.txt"),
        ("input/1.in", "output/1.ans"),
        ("input-set/input", "input-set/output"),
    ] {
        let commands = format!(
            "mkdir -p input0; cd input0; mkdir -p $(dirname {input} {output})
            cat > {input}; echo 2 > {output}; me verify \"$PWD\""
        );
        let outcome = script(&commands, WIN_IN_TWO).fails(0, "1 right");
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    }
    script("tee input1.txt > input2.txt; echo 2 > output1.txt; me verify .", WIN_IN_TWO)
        .fails(1, "1 right, 0 longer, 0 wrong, 1 unreadable");
}

#[test]
fn a_folder_with_no_pair_is_told_which_names_count() {
    for files in ["cat > 1.in", "cat > question.txt; echo 2 > answer.txt", "true"] {
        script(&format!("{files}; me verify ."), WIN_IN_TWO).fails(2, "input… with output…");
    }
    script("me --format csv -o input.csv; me verify .", WIN_IN_TWO).fails(0, "1 right");
}

#[test]
fn replies_have_no_limit_unless_one_is_given() {
    let moves = run("--moves --max-tilts none", WIN_IN_17).ok();
    for (limit, right, wrong) in
        [("", &*moves, "-1"), ("--max-tilts 10", "-1", &moves), ("--problem 13460", "-1", &moves)]
    {
        let commands = format!("echo '{WIN_IN_17}' > board; me verify --extract {limit} board -");
        script(&commands, right).fails(0, "mean score 1.000");
        script(&commands, wrong).fails(1, "mean score 0.000");
    }
}

#[test]
fn a_tables_own_answers_are_not_scored_as_replies() {
    let table = run("--moves --format jsonl", WIN_IN_TWO).ok();
    assert_eq!(run("verify --extract -", table).fails(2, "--claim").stdout, "");
}

#[test]
fn replies_get_their_marked_answer_and_a_score() {
    let replies = "So <answer>L, U, R, D.</answer>\n**Answer:** −1\n17\n\\boxed{R}\n";
    let outcome = verify("--extract --require-moves --max-tilts none --format jsonl", replies)
        .fails(1, "1 right, 1 longer, 1 wrong, 0 unreadable, 1 invalid; mean score 0.375");
    let records = outcome.stdout.lines().map(|line| line.parse::<Value>().unwrap());
    assert_eq!(
        records.map(|record| json!([record["claim"], record["score"]])).collect::<Value>(),
        json!([["L, U, R, D", 0.5], ["-1", 1.0], ["17", 0.0], ["R", 0.0]])
    );
    verify("--extract --max-tilts none", replies).fails(1, "2 right");
    verify("--require-moves", "2\n-1\n-1\n1").fails(1, "2 right, 0 longer, 1 wrong");
}

#[test]
fn a_reply_may_be_as_long_as_a_record_and_is_never_judged_by_its_start() {
    let reply =
        |bytes| format!("<answer>RD</answer>{}<answer>L</answer>\n-1\n-1\n1\n", " ".repeat(bytes));
    verify("--extract", &reply(900_000)).fails(1, "1 right, 0 longer, 2 wrong, 0 unreadable");
    verify("--extract", &reply(1 << 20)).fails(1, "1 right, 0 longer, 1 wrong, 1 unreadable");
}

#[test]
fn a_solver_that_is_off_by_one_is_not_told_to_drop_the_limit() {
    let table = format!("board,tilts\n{},17\n", WIN_IN_17.trim_end());
    let detail = |limit| run(&format!("verify - --max-tilts {limit}"), &table).stdout;
    assert_eq!(detail(16), "board 1: wrong: a win on tilt 17 is over the limit\n");
    assert!(detail(15).contains("--max-tilts none"));
    let labels = run("--moves --max-tilts none --format csv", WIN_IN_17).ok();
    assert!(run("verify - --max-tilts 16", labels).stdout.contains("--max-tilts none"));
}

#[test]
fn no_moves_may_be_saved_as_r_saves_them() {
    run("verify -", format!("board,tilts,moves\n{},-1,NA\n", NO_WIN.trim_end()))
        .fails(0, "1 right");
}
