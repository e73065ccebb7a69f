//! `judge` on source files, one at a time and as a class.

use std::fs;

use serde_json::{Value, json};

use crate::*;

/// These runs have one board, which is won in 2 tilts.
const JUDGE: &str =
    "\"$ME\" judge --runs 0 --boards - --no-shrink --timeout 60 --build-timeout 600";

const RIGHT_IN_C: &str = "#include <stdio.h>\nint main() { getchar(); puts(\"2\"); }";

fn has(tool: &str) -> bool {
    let is_there = script(&format!("command -v {tool}"), "").status == Some(0);
    if !is_there {
        eprintln!("skipped: there is no {tool} here");
    }
    is_there
}

/// Runs the commands in a folder with these files. Nothing may be left there, or among the
/// temporary files.
fn among(files: &[(&str, impl AsRef<[u8]>)], commands: &str) -> Outcome {
    let (folder, temporary) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let count =
        |folder: &tempfile::TempDir| walkdir::WalkDir::new(folder).min_depth(1).into_iter().count();
    let before = count(&folder);
    let set_up = format!("cd {:?}; export TMPDIR={:?}", folder.path(), temporary.path());
    let outcome = script(&format!("{set_up}\n{commands}"), WIN_IN_TWO);
    assert_eq!((count(&folder), count(&temporary)), (before, 0), "{}", outcome.stderr);
    outcome
}

#[test]
fn each_language_is_built_with_online_judge_defined() {
    let java = "package boj.삼성; public class 구슬 { public static void main(String[] a) {
        System.out.println(System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 2); } }";
    for (tool, name, text) in [
        ("gcc", "a.c", "#include <stdio.h>\nint main() { printf(\"%d\", 2 * ONLINE_JUDGE); }"),
        (
            "g++",
            "a.cc",
            "#include <cstdio>\nconsteval int two() { return 2 * ONLINE_JUDGE; }\nint main() { printf(\"%d\", two()); }",
        ),
        ("go", "a_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }"),
        (
            "kotlinc",
            "a.kt",
            "package boj\nfun main() = println(2 * System.getProperty(\"BOJ\").toInt())",
        ),
        ("javac", "13460 answer.java", java),
        ("node", "a.js", "console.log(2 * process.env.ONLINE_JUDGE)"),
        ("python3", "a.PY", "import os\nprint(2 * int(os.environ['ONLINE_JUDGE']))"),
        ("rustc", "1 a.rs", "#[cfg(ONLINE_JUDGE)] fn main() { println!(\"2\") }"),
    ] {
        if has(tool) {
            among(&[(name, text)], &format!("LC_ALL=C {JUDGE} '{name}'")).fails(0, "Passed: 1 run");
        }
    }
}

#[test]
fn what_baekjoon_accepted_passes() {
    let c = |code: &str| format!("#include <stdio.h>\n{code}").into_bytes();
    let cpp = |code: &str| c(&format!("#include <string>\nusing namespace std;\n{code}"));
    for (tool, name, text) in [
        ("g++", "global.cpp", cpp("int data = 2; int main() { printf(\"%d\", data * BOJ); }")),
        ("g++", "gets.cpp", cpp("int main() { char s[99]; auto p = gets(s); puts(\"2\"); }")),
        (
            "gcc",
            "old.c",
            c("typedef int bool; main() { for (int i = 2; i < 3; i++) putchar(48 + abs(i)); }"),
        ),
        (
            "gcc",
            "stack.c",
            c("int main() { volatile char q[50 << 20]; q[0] = '2'; putchar(q[0]); }"),
        ),
        ("node", "a.js", b"console.log(require('fs').readFileSync('dev/stdin')[0] - 50)".into()),
        ("python3", "cp949.py", b"# coding test \xb1\xb8\xbd\xbd\nprint(2)".into()),
        ("python3", "mislabelled.py", b"# coding: utf-8\nprint(2) # \xb1\xb8\xbd\xbd".into()),
        ("python3", "labelled.py", b"# coding: cp949\n\xb1\xb8 = 2\nprint(\xb1\xb8)".into()),
    ] {
        if has(tool) {
            among(&[(name, text)], &format!("{JUDGE} {name}")).fails(0, "Passed: 1 run");
        }
    }
}

#[test]
fn a_slow_language_gets_more_time_unless_a_timeout_is_given() {
    if has("python3") {
        let files = [("a.py", "import time; time.sleep(2.1); print(2)")];
        let judge = "me judge --runs 0 --boards - --no-shrink a.py";
        among(&files, judge).fails(0, "Passed");
        among(&files, &format!("{judge} --timeout 0.1")).fails(1, "after 100ms");
    }
}

#[test]
fn a_launcher_with_no_compiler_behind_it_is_not_the_authors_fault() {
    let files = [("a.rs", "fn main() {}"), ("rustc", "#!/bin/sh\necho no toolchain >&2; exit 1")];
    among(&files, "chmod +x rustc; PATH=$PWD me judge a.rs").fails(2, "no toolchain");
}

#[test]
fn a_source_may_be_in_utf_16_and_include_its_neighbour() {
    if has("gcc") {
        let main = "\u{FEFF}#include \"all.h\"".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files = [("in here/a.c", main), ("in here/all.h", Vec::from(RIGHT_IN_C))];
        among(&files, &format!("{JUDGE} 'in here/a.c'")).fails(0, "Passed");
    }
}

#[test]
fn a_source_that_does_not_build_gets_the_compilers_words() {
    if !has("gcc") {
        return;
    }
    let files = [("mine.c", "#error \x1b[2J")];
    let outcome = among(&files, &format!("{JUDGE} --format json mine.c"));
    let outcome = outcome.fails(1, "Compile error").fails(1, "mine.c:1:2: error");
    assert!(!outcome.stderr.contains('\x1b'));
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        [&report["passed"], &report["failures"][0]["verdict"]],
        [&json!(false), &json!("compile-error")]
    );

    script("mkfifo never; echo '#include \"never\"' > a.c; me judge --build-timeout 0.5 a.c", "")
        .fails(1, "gcc was still running after 500ms");
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let files = [("a.cpp", ""), ("b.cpp", ""), ("c.rb", ""), ("notes/week.txt", "")];
    for (commands, message) in [
        ("PATH= me judge a.cpp", "a.cpp needs g++, which is not installed"),
        ("me judge absent.py", "cannot read absent.py"),
        ("me judge python3 a.cpp", "write -- before it"),
        ("me judge a.cpp 15653", "write --problem 15653"),
        ("echo 'int main() {}' > a.cpp; me a.cpp", "use the command judge"),
        ("me judge notes", "there is no source file"),
        ("me judge a.cpp b.cpp --format json", "--format jsonl"),
        ("me judge --format csv -- true", "--format json"),
        ("me judge a.cpp -- true", "cannot be used with"),
        ("me judge . -o a.cpp", "also an input"),
        ("me judge a.cpp c.rb -o c.rb", "also an input"),
    ] {
        among(&files, commands).fails(2, message);
    }
}

#[test]
fn a_class_has_a_row_for_each_source_whatever_its_name() {
    if !has("gcc") {
        return;
    }
    let files = [
        ("-o.c", RIGHT_IN_C),
        ("10/@$(touch x).c", "int main() { return 3; }"),
        ("2/풀이.c", "#include <stdio.h>\nint main() { puts(\"=1+\\033\"); }"),
        ("=sum.c", "nonsense"),
        (".hidden/a.c", ""),
        ("notes.txt", ""),
    ];
    let outcome =
        among(&files, &format!("{JUDGE} --format jsonl .")).fails(1, "1 of 4 files passed");
    let outcome = outcome.fails(1, "left out 1 file");
    let rows: Vec<Value> =
        outcome.stdout.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    let verdicts: Vec<_> = rows.iter().map(|row| &row["verdict"]).collect();
    assert_eq!(verdicts, ["passed", "wrong-answer", "crash", "compile-error"]);
    assert_eq!(
        rows[1],
        json!({"file": "./2/풀이.c", "verdict": "wrong-answer", "board": "#######/#R...B#/####O##/#######",
            "expected": "2", "printed": "=1+\u{1b}", "likely_mistake": "it never reads standard input"})
    );

    let csv = among(&files, &format!("{JUDGE} --format csv --keep-going ./-o.c 2")).stdout;
    assert_eq!(
        Vec::from_iter(csv.lines()),
        [
            "file,verdict,board,expected,printed,likely_mistake,runs,failed",
            r#""./-o.c",passed,,,,,1,0"#,
            r########""2/풀이.c",wrong-answer,"#######/#R...B#/####O##/#######","2","'=1+\u{1b}","it never reads standard input",1,1"########,
        ]
    );
    let table = among(&files, &format!("{JUDGE} ./-o.c 2")).stdout;
    assert!(
        table.contains("./-o.c    passed\n2/풀이.c  wrong-answer") && !table.contains('\x1b'),
        "{table}"
    );
}

#[test]
fn one_files_trouble_ends_no_others_run() {
    if has("gcc") {
        let files = [("b.c", RIGHT_IN_C)];
        let outcome = among(&files, &format!("{JUDGE} a.c b.c")).fails(2, "cannot read a.c");
        assert!(outcome.stdout.ends_with("a.c   not-run\nb.c   passed\n"), "{}", outcome.stdout);
        among(&files, &format!("{JUDGE} .")).fails(0, "1 of 1 file passed");
    }
}

#[test]
fn a_signal_leaves_no_build_behind() {
    if has("gcc") {
        let waits = "#include <stdio.h>\n#include <unistd.h>\nint main() { fopen(\"started\", \"w\"); pause(); }";
        let commands = format!(
            "{JUDGE} a.c b.c <&0 &
            until test -e \"$TMPDIR\"/*/started || ! kill -0 $!; do sleep 0.05; done; kill $!; wait $!"
        );
        assert_eq!(among(&[("a.c", waits), ("b.c", RIGHT_IN_C)], &commands).status, Some(128 + 15));
    }
}
