//! With no unusual option, nothing is lost and nothing is garbled.

use crate::*;

#[test]
fn an_output_in_an_input_folder_never_replaces_boards() {
    for command in ["filter d", "d", "stats d", "generate --seed 1 --exclude d"] {
        for (name, make) in [
            ("all.txt", "filter"),
            ("sub/all.out", "--format csv"),
            (".all.gz", "filter --format packed"),
        ] {
            let commands = format!(
                "mkdir -p d/sub; cat > d/new.txt; me {make} d/new.txt -o d/{name}; cp d/{name} before
                me {command} -o d/{name}; status=$?; cmp before d/{name} && exit $status"
            );
            script(&commands, WIN_IN_TWO).fails(2, "may hold boards");
        }
    }
    let twice = "mkdir d; cat > d/new.txt; me d --moves -o d/answers.txt; me d -o d/answers.txt; cat d/answers.txt";
    assert_eq!(script(twice, WIN_IN_TWO).ok(), "2\n");
}

#[test]
fn a_picture_in_an_input_folder_never_replaces_boards() {
    for command in ["show d", "bench d --time 0.1"] {
        let commands = format!(
            "mkdir d; tee before > d/b.txt; for again in 1 2; do me {command} --svg d/z.svg || exit; done
            me {command} --svg d/b.txt; status=$?; cmp before d/b.txt && exit $status"
        );
        script(&commands, WIN_IN_TWO).fails(2, "d/b.txt is in the input folder");
    }
}

#[test]
fn an_output_never_replaces_the_program_that_is_run() {
    for command in [
        "judge -o mine -- sh mine",
        "bench -o mine -- sh mine",
        "bench --svg mine --rival 'sh mine'",
    ] {
        let commands = format!(
            "echo 'echo -1' > mine; me {command}; status=$?; grep -q echo mine && exit $status"
        );
        script(&commands, "").fails(2, "is also an input");
    }
}

#[test]
fn a_file_that_is_rewritten_during_the_run_ends_it() {
    for way in ["", "--no-mmap", "<"] {
        // The run cannot end before its output is read, which is after the change.
        let commands = format!(
            "me generate -n 60000 --seed 1 -o boards; mkfifo out
            {{ head -c 1 > /dev/null; printf 10 | dd of=boards conv=notrunc status=none; cat > /dev/null; }} < out &
            me filter -j 1 {way} boards > out"
        );
        script(&commands, "").fails(2, "changed while it was being read");
    }
}

#[test]
fn kept_text_in_another_encoding_needs_its_name() {
    let table = |header: &str| {
        encoding_rs::EUC_KR.encode(&format!("{header},board\n가나,{NO_WIN}")).0.into_owned()
    };
    run("--keep name --format jsonl", table("name")).fails(2, "--encoding");
    run("--keep 이름 --format csv", table("이름")).fails(2, "--encoding");
    let decoded = run("--encoding euc-kr --keep 이름 --format jsonl", table("이름")).ok();
    assert!(decoded.starts_with("{\"이름\":\"가나\","));
    run("--encoding klingon", "").fails(2, "euc-kr");
}

#[test]
fn a_column_beside_an_array_of_boards_is_not_said_to_be_absent() {
    let by_column = format!(r#"{{"id": [1, 2], "board": ["{0}", "{0}"]}}"#, NO_WIN.trim_end());
    run("--keep id --format csv", &by_column).fails(2, "lies outside the records");
    run("--keep name --format csv", &by_column).fails(2, "there is no column 'name'");
}

#[test]
fn a_pause_changes_no_reading_in_silence() {
    let (a, b) = (NO_WIN.trim_end(), "#####/#ROB#/#####");
    let paused = |start: &str, rest: &str| {
        script(&format!("{{ printf '{start}'; sleep 0.3; printf '{rest}'; }} | me"), "")
    };
    assert_eq!(
        paused(&format!("start,board\\n{a},\\n"), &format!("{a},{b}\\n")).stdout,
        "invalid\n1\n"
    );
    paused(&format!("start,goal\\n{a},\\n"), &format!("{a},{b}\\n")).fails(2, "several columns");
}

#[test]
fn the_readme_installs_cargo_fuzz_with_its_own_lock_file() {
    for page in ["README.md", "docs/fuzzing.md"] {
        let text = std::fs::read_to_string(page).unwrap();
        assert_eq!(text.matches("cargo install --locked cargo-fuzz").count(), 1, "{page}");
    }
}
