use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::*;

/// `examples/flawed.rs`, which needs nothing but the standard library.
static FLAWED: LazyLock<PathBuf> = LazyLock::new(|| {
    let program =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("flawed-{}", std::process::id()));
    let rustc = Command::new("rustc")
        .args(["--edition=2024", "examples/flawed.rs", "-o"])
        .arg(&program)
        .status();
    assert!(rustc.unwrap().success());
    program
});

fn judge_flawed(options: &str, mistake: &str) -> Outcome {
    finish(
        Command::new(PROGRAM)
            .arg("judge")
            .args(options.split_whitespace())
            .arg("--")
            .arg(&*FLAWED)
            .arg(mistake),
        "",
    )
}

fn judge_shell(options: &str, solution: &str) -> Outcome {
    script(&format!("me judge {options} -- sh -c '{solution}'"), "")
}

#[test]
fn a_right_solution_passes() {
    assert_eq!(judge_flawed("", "").fails(0, "Passed: 1,000 runs").stdout, "");
    for problem in ["13459", "15644", "15653"] {
        judge_shell(
            &format!("--runs 50 --problem {problem}"),
            &format!("\"$ME\" --problem {problem}"),
        )
        .fails(0, "Passed");
    }
}

#[test]
fn each_mistake_is_caught_with_a_small_board_that_shows_it() {
    for (mistake, most_cells) in [
        ("one-tilt-too-many", 36),
        ("wrong-marble-steps-back", 25),
        ("blue-cannot-drop", 18),
        ("rolls-at-most-six-cells", 30),
        ("small-queue", 100),
    ] {
        let board = judge_flawed("", mistake).fails(1, "Wrong answer").stdout;
        assert_ne!(
            finish(Command::new(&*FLAWED).arg(mistake), &board).stdout,
            run("", &board).ok()
        );
        assert!(
            board.lines().skip(1).map(str::len).sum::<usize>() <= most_cells,
            "{mistake}:\n{board}"
        );
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let [one, many] =
        ["-j 1", "-j 6"].map(|threads| judge_flawed(threads, "wrong-marble-steps-back"));
    assert_eq!((one.stdout, one.stderr), (many.stdout, many.stderr));
}

#[test]
fn the_users_boards_come_first() {
    script("me judge --boards - -- echo -1", [NO_WIN, WIN_IN_TWO].concat())
        .fails(1, "run 2, and shrunk from 4x7");
}

#[test]
fn every_way_to_fail_gets_its_verdict() {
    judge_shell("", "printf \"\\033[2J\" >&2; exit 3")
        .fails(1, "exit status: 3")
        .fails(1, "stderr:   \\u{1b}[2J");
    judge_shell("", "printf \"\\tat Main\" >&2; exit 1").fails(1, "stderr:       at Main");
    judge_shell("", "kill -SEGV $$").fails(1, "SIGSEGV");
    judge_shell("", "yes").fails(1, "Too much output");
    judge_shell("", "true").fails(1, "printed:  (nothing)");
    judge_shell("--timeout 0.1", "yes >&2").fails(1, "Time-out");
    judge_shell("--problem 15644", "\"$ME\" --problem 15644 | tr UD DU").fails(1, "Wrong path");
    run("judge -- ./absent", "").fails(2, "cannot run ./absent");
}

#[test]
fn a_failure_that_does_not_recur_does_not_count() {
    for failure in ["sleep 100", "exit 1", "echo 77"] {
        judge_shell("--runs 3 --timeout 1", &format!("if mkdir once; then {failure}; fi; \"$ME\""))
            .fails(0, "Passed: 3 runs");
    }
}

#[test]
fn nothing_to_try_and_too_many_runs_at_once_are_refused() {
    run("judge --runs 0 -- true", "").fails(2, "no board to try");
    script("ulimit -n 40; me judge -j 100 -- sh -c 'sleep 1; \"$ME\"'", "").fails(2, "a lower -j");
}

#[test]
fn an_endless_file_of_boards_is_judged_as_it_comes() {
    script("yes '#####/#ROB#/#####' | me judge --boards - -- echo -1", "").fails(1, "run 1,");
}

#[test]
fn a_time_out_or_a_signal_ends_the_commands_children() {
    // Reading the pipe ends only when every process that holds it open has.
    let solution = "sh -c 'touch started; sleep 1000 & wait' 3> held";
    let signalled = ["INT", "QUIT", "XCPU", "XFSZ"].map(|signal| {
        format!(
            "set -m; ulimit -c 0; \"$ME\" judge --timeout 1000 -- {solution} &
            until test -e started; do sleep 0.01; done; kill -{signal} $!"
        )
    });
    for commands in signalled.into_iter().chain([format!("me judge --timeout 0.1 -- {solution}")]) {
        let commands =
            format!("mkfifo held; {{ {commands}; }} > /dev/null & cat held; echo all gone");
        assert_eq!(script(&commands, "").ok(), "all gone\n");
    }
}

fn report(options: &str, mistake: &str) -> Value {
    serde_json::from_str(&judge_flawed(&format!("--format json {options}"), mistake).stdout)
        .unwrap()
}

#[test]
fn a_known_mistake_is_named_and_an_odd_one_is_not() {
    for (mistake, words) in [
        ("one-tilt-too-many", "the limit were 11"),
        ("wrong-marble-steps-back", "stepped back, when tilting up"),
    ] {
        let failure = &report("", mistake)["failures"][0];
        assert!(
            failure["likely_mistake"].as_str().is_some_and(|text| text.contains(words)),
            "{failure}"
        );
    }
    // It has the first of those mistakes, and another.
    let two = format!("{} one-tilt-too-many | sed s/^9/8/", FLAWED.display());
    assert!(!judge_shell("", &two).fails(1, "Wrong answer").stderr.contains("Likely"));
}

#[test]
fn json_counts_runs_and_keep_going_has_a_failure_of_each_kind() {
    assert_eq!(
        report("--runs 9", ""),
        json!({"passed": true, "runs": 9, "failed": 0, "failures": []})
    );
    let solution = "case $(\"$ME\") in 1) exit 3;; -1) echo 0;; *) echo 10;; esac";
    let outcome = judge_shell("--keep-going --runs 40 --format json", solution)
        .fails(1, "won in exactly 10 tilts");
    let graded: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let verdicts: Vec<_> = graded["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| failure["verdict"].as_str().unwrap())
        .collect();
    assert!(
        graded["runs"] == 40 && (2..40).contains(&graded["failed"].as_u64().unwrap()),
        "{graded}"
    );
    assert!(
        verdicts.len() == 2 && verdicts.contains(&"crash") && verdicts.contains(&"wrong-answer")
    );
}

#[test]
fn a_failure_beyond_the_runs_says_how_to_repeat_it() {
    let stderr =
        judge_flawed("--runs 1 --time 1000", "one-tilt-too-many").fails(1, "finds it again").stderr;
    let runs: u64 =
        stderr.split("--runs ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    let passed = [runs - 1, runs]
        .map(|runs| report(&format!("--runs {runs}"), "one-tilt-too-many")["passed"].clone());
    assert_eq!(passed, [true, false]);
}

#[test]
fn a_wrong_set_up_is_pointed_out() {
    judge_shell("", "echo 3").fails(1, "never read its input");
    judge_shell("--timeout 0.2", "sleep 9").fails(1, "never read its input").fails(1, "cut short");
    judge_shell("", "cat > /dev/null; echo 3").fails(1, "the same for every board");
    judge_shell("", "echo searching; \"$ME\"; echo done").fails(1, "debug lines");
    for (source, command) in [
        ("a b.cpp", "g++ -O2 -o solution 'a b.cpp' &&"),
        ("Main.java", "-- java -cp classes Main"),
        ("a.py", "-- python3 a.py"),
    ] {
        script(&format!("touch '{source}'; me judge -- '{source}'"), "").fails(2, command);
    }
}

#[test]
fn exported_data_is_strict_and_verifies() {
    let commands =
        "me judge --export data --runs 30 --problem 15644 && me --strict data > /dev/null
        ls data | tail -n 1; me verify --problem 15644 data && me judge --export data";
    assert_eq!(
        script(commands, "").fails(2, "30 right").fails(2, "holds files already").stdout,
        "0030.in\n"
    );
}
