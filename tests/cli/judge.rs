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
    let outcome = judge_flawed("--time 0.001", "").fails(0, "Passed: 1,000 runs");
    assert_eq!(outcome.fails(0, "--runs 1000 tries all these boards again").stdout, "");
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
fn only_a_time_out_is_forgiven_on_a_second_try() {
    let once = |failure| format!("if mkdir once; then {failure}; fi; \"$ME\"");
    judge_shell("--runs 3 --timeout 1", &once("sleep 100")).fails(0, "Passed: 3 runs");
    for (failure, headline) in
        [("exit 1", "Crash"), ("echo 77", "Wrong answer"), ("yes", "Too much")]
    {
        for batch in ["", "--batch --runs 1"] {
            judge_shell(batch, &once(failure)).fails(1, headline).fails(1, "not steady");
        }
    }
}

#[test]
fn output_that_we_stopped_waiting_for_is_not_held_against_a_program() {
    if script("setsid true", "").status != Some(0) {
        return eprintln!("skipped: there is no setsid here");
    }
    let late = "a=$(\"$ME\"); rm -f gone; mkfifo gone; setsid sh -c \"echo > gone; sleep 0.4; echo $a\" & read _ < gone";
    judge_shell("--runs 1", late).fails(0, "Passed");
}

#[test]
fn standard_input_is_a_regular_file() {
    judge_shell("--runs 3", "test -f /dev/stdin && \"$ME\" /dev/stdin").fails(0, "Passed");
    // This leaves the file's position at its start, and has read it all the same.
    let outcome = judge_shell("--no-shrink", "\"$ME\" /dev/stdin; exit 1").fails(1, "Crash");
    assert!(!outcome.stderr.contains("never read"), "{}", outcome.stderr);
}

#[test]
fn nothing_to_try_and_too_many_runs_at_once_are_refused() {
    run("judge --runs 0 -- true", "").fails(2, "no board to try");
    script("ulimit -n 40; me judge -j 100 -- sh -c 'sleep 1; \"$ME\"'", "").fails(2, "a lower -j");
}

#[test]
fn an_endless_file_of_boards_is_judged_as_it_comes() {
    script("yes '#####/#ROB#/#####' | me judge --boards - -- echo -1", "")
        .fails(1, "Found in run 1.");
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
        ("wrong-marble-steps-back", "where the two meet, when tilting up"),
        ("blue-may-drop", "the game went on after blue has dropped"),
        ("depth-first-one-tilt-too-few", "the limit were 9"),
        ("depth-first-leaves-a-mark", "left a position marked when it returns on a win"),
        ("depth-first-prunes-too-much", "beats its best answer by one tilt"),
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
        ("a b.cpp", "for g++, so leave out the --:\n  marble-escape judge 'a b.cpp'"),
        ("-a.py", "marble-escape judge ./-a.py"),
    ] {
        script(&format!("touch -- '{source}'; me judge -- '{source}'"), "").fails(2, command);
    }
}

#[test]
fn a_solution_of_another_problem_is_told_of_the_option() {
    for (judged, solved) in
        [("13460", "15644"), ("13460", "13459"), ("15644", "13460"), ("13460", "15653")]
    {
        let outcome = judge_shell(
            &format!("--no-shrink --problem {judged}"),
            &format!("\"$ME\" --problem {solved}"),
        );
        let stderr = outcome.fails(1, &format!("give --problem {solved}")).stderr;
        assert!(!stderr.contains("debug lines"), "{stderr}");
    }
    assert!(
        !judge_flawed("--no-shrink", "one-tilt-too-many")
            .fails(1, "Wrong")
            .stderr
            .contains("--problem")
    );
}

#[test]
fn no_shrink_prints_the_board_as_it_was_found() {
    let outcome = script("me judge --no-shrink --boards - -- echo -1", WIN_IN_TWO);
    assert_eq!(outcome.fails(1, "Found in run 1.").stdout, WIN_IN_TWO);
}

#[test]
fn a_right_bulk_solver_passes_in_a_few_runs() {
    for problem in ["13460", "15644"] {
        let solver = format!("sh -c 'echo run >> runs; \"$ME\" --problem {problem}'");
        let commands =
            format!("me judge --batch --runs 200 --problem {problem} -- {solver}; cat runs");
        assert_eq!(script(&commands, "").fails(0, "Passed: 200 boards").stdout, "run\n".repeat(3));
    }
}

#[test]
fn a_board_that_spoils_the_next_is_printed_with_it() {
    judge_flawed("--runs 50", "keeps-visited").fails(0, "Passed");
    let input = judge_flawed("--batch", "keeps-visited").fails(1, "passes on its own").stdout;
    assert_eq!(run("", &input).ok().lines().count(), 2);
    assert!(input.len() < 60, "{input}");
    assert_ne!(
        finish(Command::new(&*FLAWED).arg("keeps-visited"), &input).stdout,
        run("", &input).ok()
    );
}

#[test]
fn a_bulk_solvers_failure_is_narrowed_to_the_boards_that_it_needs() {
    let boards = |outcome: Outcome| run("", outcome.stdout).ok().lines().count();
    assert_eq!(
        boards(judge_flawed("--batch", "wrong-marble-steps-back").fails(1, "tilting up")),
        1
    );
    assert_eq!(boards(judge_shell("--batch", "\"$ME\" | head -n 1").fails(1, "only the first")), 2);
    let crashes_at_fifth = "test $(\"$ME\" | tee answers | wc -l) -lt 5 && cat answers";
    assert_eq!(boards(judge_shell("--batch --no-shrink", crashes_at_fifth).fails(1, "Crash")), 5);
}

#[test]
fn keep_going_counts_the_same_failures_in_batches() {
    let [single, batch] = ["", "--batch"].map(|batch| {
        report(&format!("--keep-going --no-shrink --runs 60 {batch}"), "wrong-marble-steps-back")
    });
    assert!(single["failed"].as_u64() > Some(1), "{single}");
    assert_eq!(single, batch);
}

#[test]
fn as_process_1_it_adopts_and_reaps_what_a_solution_leaves() {
    let first = "unshare --user --map-root-user --pid --fork --kill-child --mount-proc";
    if script(&format!("{first} true"), "").status != Some(0) {
        return eprintln!("skipped: there are no namespaces here");
    }
    let few_processes = "test $(ls -d /proc/[0-9]* | wc -l) -lt 15";
    let solution = format!("sleep 9 > /dev/null 2>&1 & {few_processes} && exec \"$ME\"");
    script(&format!("{first} \"$ME\" judge -j 1 --runs 30 -- sh -c '{solution}'"), "")
        .fails(0, "Passed");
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
