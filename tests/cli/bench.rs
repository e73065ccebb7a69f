use marble_escape::{Engine, Solver};
use serde_json::{Value, json};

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
    let rows = rows(&run("bench --time 0.01 --format json -", WIN_IN_TWO.repeat(3)).ok());
    let mut engines: Vec<_> = rows.iter().map(|row| row["engine"].as_str().unwrap()).collect();
    engines.dedup();
    let has_lanes = Solver::new().with_engine(Engine::Lanes).is_ok();
    assert_eq!(engines, ["lanes", "bitboard", "bfs", "backtrack"][usize::from(!has_lanes)..]);
    let bfs = number(&rows[rows.len() - 2], "ns_per_board");
    for row in &rows {
        let time = number(row, "ns_per_board");
        assert!((number(row, "ratio_to_bfs") * time / bfs - 1.0).abs() < 1e-9, "{row}");
        assert!((number(row, "boards_per_second") * time / 1e9 - 1.0).abs() < 1e-9, "{row}");
        assert!(
            number(row, "cpu_ns_per_board") > 0.0 && number(row, "frequency_ghz") > 0.0,
            "{row}"
        );
    }
}

#[test]
fn chosen_engines_are_set_beside_a_released_result() {
    let compare = |boards: &str, format: &str| {
        let old = "--compare tests/released/files/bench.json";
        run(
            &format!("bench --time 0.01 --engine bitboard {old} --format {format} {boards}"),
            NO_WIN,
        )
        .ok()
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

    let text = compare("tests/released/files/boards.txt", "text");
    assert!(text.contains(&format!(" {old:.1} |")) && text.contains("give the median"), "{text}");
    let other_boards = compare("-", "text");
    assert!(
        other_boards.contains("boards.txt is not compared") && !other_boards.contains("ns before")
    );
}

/// A saved run, from the engine, instructions, time and spread of each row.
fn saved(rows: &[(&str, &str, f64, f64)]) -> String {
    let results = rows.iter().map(|(engine, instructions, time, spread)| {
        json!({"engine": engine, "instructions": instructions, "ns_per_board": time, "spread": spread,
               "cpu_ns_per_board": time, "boards_per_second": 1e9 / time, "ratio_to_bfs": null})
    });
    let table =
        json!({"name": "w", "boards": 1, "hash": "0", "results": results.collect::<Value>()});
    json!({"version": "1", "compiler": "rustc", "cpu": "c", "cores": 1, "threads": 1, "workloads": [table]})
        .to_string()
}

fn compare_saved(old: &str, new: &str, options: &str) -> Outcome {
    let compare = "head -1 both > old; tail -1 both > new; me bench --compare old --compare new";
    script(&format!("cat > both; {compare} {options}"), format!("{old}\n{new}\n"))
}

#[test]
fn a_change_counts_only_beyond_the_floor_and_the_spreads() {
    let old = saved(&[("bfs", "none", 100.0, 0.01)]);
    for (time, spread, change) in [
        (103.0, 0.0, "same"),
        (97.0, 0.0, "same"),
        (115.0, 0.01, "slower"),
        (85.0, 0.01, "faster"),
        (115.0, 0.2, "same"),
    ] {
        let new = saved(&[("bfs", "none", time, spread)]);
        let earlier = &rows(&compare_saved(&old, &new, "--format json").ok())[0]["earlier"];
        assert_eq!(earlier["change"], change);
        assert_eq!(earlier["exceeds_spread"], change != "same");
        assert!(compare_saved(&old, &new, "").ok().ends_with(&format!(" {change} |\n")));
    }
}

#[test]
fn the_gate_fails_only_on_a_sure_slowdown() {
    let gate = |engine, time, spread, percent: &str| {
        let [old, new] =
            [("bfs", "", 100.0, 0.0), (engine, "", time, spread)].map(|row| saved(&[row]));
        compare_saved(&old, &new, &format!("--fail-if-slower={percent}"))
    };
    let failed = gate("bfs", 115.0, 0.01, "10%").fails(1, "bfs on w takes 15% longer");
    assert!(failed.stdout.contains("slower"));
    gate("bfs", 115.0, 0.01, "20").ok();
    gate("bfs", 115.0, 0.08, "10").ok();
    gate("bfs", 103.0, 0.0, "0").ok();
    gate("bfs", 50.0, 0.0, "0").ok();
    gate("lanes", 115.0, 0.0, "10").fails(2, "nothing to judge");
    gate("bfs", 115.0, 0.0, "nan").fails(2, "a number from 0 up");
}

#[test]
fn a_change_of_frequency_is_no_change_on_the_same_cpu() {
    let saved_at = |engine, time, gigahertz: Option<f64>, cpu: &str| {
        let mut run: Value = saved(&[(engine, "none", time, 0.0)]).parse().unwrap();
        run["workloads"][0]["results"][0]["frequency_ghz"] = gigahertz.into();
        run["cpu"] = cpu.into();
        run.to_string()
    };
    let gate = |engine, time, gigahertz, cpu| {
        let old = saved_at(engine, 100.0, Some(4.0), "c");
        compare_saved(&old, &saved_at(engine, time, gigahertz, cpu), "--fail-if-slower 10")
    };
    for engine in ["bfs", "./rival"] {
        let text = gate(engine, 125.0, Some(3.2), "c").ok();
        assert!(text.contains("another frequency") && text.ends_with(" same |\n"), "{text}");
        gate(engine, 150.0, Some(3.2), "c").fails(1, "20% longer");
        gate(engine, 125.0, Some(3.2), "another CPU").fails(1, "25% longer");
        gate(engine, 125.0, None, "c").fails(1, "25% longer");
    }
    gate("bfs", 100.0, Some(5.0), "c").fails(1, "25% longer");
    gate("./rival", 100.0, Some(5.0), "c").ok();
    gate("bfs", 100.0, Some(0.0), "c").fails(2, "a frequency is not above 0");
}

#[test]
fn the_best_of_another_kind_of_cpu_is_the_partner_of_the_best() {
    let x86 = saved(&[("lanes", "avx512", 20.0, 0.0), ("lanes", "avx2", 40.0, 0.0)]);
    let arm = saved(&[("lanes", "neon", 50.0, 0.0)]);
    let older_x86 = saved(&[("lanes", "avx2", 60.0, 0.0)]);
    let partners = |old, new| -> Value {
        let rows = rows(&compare_saved(old, new, "--format json").ok());
        rows.iter().map(|row| row["earlier"]["ns_per_board"].clone()).collect()
    };
    assert_eq!(partners(&x86, &arm), json!([20.0]));
    assert_eq!(partners(&arm, &x86), json!([50.0, null]));
    assert_eq!(partners(&x86, &older_x86), json!([40.0]));
    assert_eq!(partners(&older_x86, &x86), json!([60.0, 60.0]));
    assert!(compare_saved(&arm, &x86, "").ok().contains("(neon) 50.0"));
}

#[test]
fn a_saved_run_opens_however_it_was_stored() {
    let commands =
        "set -e; cat > plain; me bench --compare plain --compare plain --format json -o a.gz
        iconv -t utf-16 plain > b; printf '\\357\\273\\277' | cat - plain > c
        for old in a.gz b c; do me bench --compare $old --compare plain | grep -c same; done";
    assert_eq!(script(commands, saved(&[("lanes", "avx2", 50.0, 0.01)])).ok(), "1\n".repeat(3));
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let sound = saved(&[("bfs", "none", 100.0, 0.0)]);
    for unsound in [WIN_IN_17.trim_end(), "{}", &saved(&[]), &saved(&[("bfs", "none", -1.0, 0.0)])]
    {
        compare_saved(unsound, &sound, "").fails(2, "old is not what `bench --format json` writes");
    }
    compare_saved(&sound, &sound, "--compare old").fails(2, "one saved run, or two");
    compare_saved(&sound, &sound, "--engine bfs").fails(2, "nothing is timed");
    compare_saved(&sound, &sound, "--svg old").fails(2, "also an input");
    compare_saved(&sound, &sound, "--svg -").fails(2, "cannot share");
}

#[test]
fn a_name_stays_text() {
    let report = saved(&[("\u{9b}", "", 100.0, 0.25)]);
    assert!(compare_saved(&report, &report, "--format json").ok().contains(r#""\u009b""#));
    let report = saved(&[("=a|<b>&\"\x1b", "\x1b", 100.0, 0.25)]);
    let show = |options| compare_saved(&report, &report, options).ok();
    assert!(show("").contains(r#"| =a\|\<b\>\&"\\u{1b} | \\u{1b} "#));
    assert!(show("--svg - -o table").contains(r#">=a|&lt;b&gt;&amp;"\u{1b} (\u{1b})</text>"#));
    assert_eq!(
        show("--format csv").lines().collect::<Vec<_>>(),
        [
            "index,workload,boards,hash,engine,instructions,ns_per_board,spread,cpu_ns_per_board,\
             boards_per_second,ratio_to_bfs,earlier_ns_per_board,earlier_spread,earlier_ratio,\
             earlier_instructions,earlier_change",
            r#"1,"w",1,"0","'=a|<b>&""\u{1b}","\u{1b}",100.0,0.25,100.0,10000000.0,,100.0,0.25,1.0,"\u{1b}",same"#
        ]
    );
}

#[test]
fn a_bar_is_as_long_as_its_row_is_fast() {
    let report = saved(&[("lanes", "avx2", 10.0, 0.0), ("bfs", "none", 40.0, 0.0)]);
    let chart = compare_saved(&report, &report, "--svg chart -o table; cat chart").ok();
    let bars = chart.lines().filter(|line| line.contains(r#"class="bar""#));
    let widths = bars.map(|bar| bar.split("width=\"").nth(1).unwrap().split('"').next().unwrap());
    let widths: Vec<f64> = widths.map(|width| width.parse().unwrap()).collect();
    assert_eq!(widths, [4.0 * widths[1], widths[1]]);
    assert!(chart.contains(">100, same<") && chart.contains(">25.0, same<"), "{chart}");
}

#[test]
fn end_to_end_times_both_forms_and_every_rival_and_leaves_no_file() {
    let bench = "mkdir tmp; TMPDIR=tmp me bench --end-to-end -j 1 --time 0.01 --format json - \
                 --rival \"echo '2'\" --rival 'printf 2' -- echo ' 2' && rmdir tmp";
    let rows = rows(&script(bench, WIN_IN_TWO).ok());
    assert_eq!(
        rows.iter().map(|row| row["engine"].as_str().unwrap()).collect::<Vec<_>>(),
        ["line count", "text, 1 thread", "packed, 1 thread", "echo 2", "printf 2", "echo  2"]
    );
    run("bench --rival 'open", "").fails(2, "every quote closed");
}

/// The rival's child holds standard error open, so these scripts end only if it is ended too.
#[test]
fn a_rival_that_hangs_is_ended_with_its_children() {
    let rival = "--rival \"sh -c 'touch started; sleep 1000; true'\"";
    script(&format!("me bench - --timeout 2 {rival}"), NO_WIN)
        .fails(1, "it has not ended after 2.0s");
    let interrupted = format!(
        "cat > board; mkdir tmp; TMPDIR=tmp \"$ME\" bench board --end-to-end {rival} &
         until [ -e started ] || ! kill -0 $!; do sleep 0.05; done
         kill $!; wait $!; echo $?; rmdir tmp"
    );
    assert_eq!(script(&interrupted, NO_WIN).ok(), "143\n");
}

#[test]
fn another_solver_is_timed_only_if_it_is_right() {
    let race = |solver: &str| {
        script(
            &format!("me bench --time 0.01 --format json - -- sh -c '{solver}'"),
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
