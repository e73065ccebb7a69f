use marble_escape::{Engine, Solver};
use serde_json::Value;

use crate::*;

fn rows(report: &str) -> Vec<Value> {
    let report: Value = serde_json::from_str(report).unwrap();
    assert!(report["compiler"].as_str().unwrap().starts_with("rustc"));
    report["workloads"][0]["results"].as_array().unwrap().clone()
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap()
}

#[test]
fn every_engine_is_timed() {
    let rows = rows(&run("bench --format json -", WIN_IN_TWO.repeat(3)).ok());
    let mut engines: Vec<_> = rows.iter().map(|row| row["engine"].as_str().unwrap()).collect();
    engines.dedup();
    let has_lanes = Solver::new().with_engine(Engine::Lanes).is_ok();
    assert_eq!(engines, ["lanes", "bitboard", "bfs", "backtrack"][usize::from(!has_lanes)..]);
    let bfs = number(&rows[rows.len() - 2], "ns_per_board");
    for row in &rows {
        let time = number(row, "ns_per_board");
        assert!((number(row, "ratio_to_bfs") * time / bfs - 1.0).abs() < 1e-9, "{row}");
        assert!((number(row, "boards_per_second") * time / 1e9 - 1.0).abs() < 1e-9, "{row}");
    }
}

#[test]
fn chosen_engines_are_set_beside_a_released_result() {
    let compare = |boards: &str, format: &str| {
        let old = "--compare tests/released/files/bench.json";
        run(&format!("bench --engine bitboard {old} --format {format} {boards}"), NO_WIN).ok()
    };
    let old = rows(&std::fs::read_to_string("tests/released/files/bench.json").unwrap());
    let old = number(old.iter().find(|row| row["engine"] == "bitboard").unwrap(), "ns_per_board");
    let [row] = &rows(&compare("tests/released/files/one-line.txt", "json"))[..] else { panic!() };
    assert_eq!(
        (number(&row["earlier"], "ns_per_board"), &row["ratio_to_bfs"]),
        (old, &Value::Null)
    );
    assert!(
        (number(&row["earlier"], "ratio") * number(row, "ns_per_board") / old - 1.0).abs() < 1e-9
    );

    assert!(compare("tests/released/files/boards.txt", "text").contains(&format!(" {old:.1} |")));
    let other_boards = compare("-", "text");
    assert!(
        other_boards.contains("boards.txt is not compared") && !other_boards.contains("ns before")
    );
    run("bench --compare boards/sample.txt", "").fails(2, "is not what");
}

#[test]
fn another_solver_is_timed_only_if_it_is_right() {
    let race = |solver: &str| {
        script(
            &format!("me bench --format json - -- sh -c '{solver}'"),
            [NO_WIN, WIN_IN_TWO].concat(),
        )
    };
    let rows = rows(&race("\"$ME\" --strict").ok());
    assert_eq!(
        [&rows[0]["engine"], &rows[1]["engine"]],
        ["marble-escape", "sh -c \"$ME\" --strict"]
    );
    race("echo -1 3").fails(1, "board 2 of - has the answer 2, but it prints 3");
    race("echo -1").fails(1, "answers 1 of the 2 boards");
    race("echo -1 2; yes").fails(1, "prints more");
    race("echo -1 2; exit 3").fails(1, "exit status: 3");
    run("bench - -- ./absent", NO_WIN).fails(2, "cannot run ./absent");
}

#[test]
fn exported_workloads_have_their_released_hashes() {
    let folder = tempfile::tempdir().unwrap();
    run(&format!("bench --export {}/new", folder.path().display()), "").ok();
    let hashes = ["mixed", "full", "deep", "stuck"].map(|name| {
        crc32fast::hash(&std::fs::read(folder.path().join(format!("new/{name}.txt"))).unwrap())
    });
    assert_eq!(hashes, [0xcb40006f, 0xd392e7f1, 0x2a68a044, 0xb8bf56d8]);
}
