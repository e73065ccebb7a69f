use crate::*;

#[test]
fn what_cannot_be_read_is_one_line_and_status_2() {
    for (commands, message) in [
        ("me absent", "cannot read absent"),
        ("me .", "folder"),
        ("gzip -n | me", "zcat"),
        ("me /dev/zero", "zcat"),
        ("tr '\\0' . < /dev/zero 2> /dev/null | me", "longer than 64 KiB"),
        ("me $'\\e[2J'", "cannot read \\u{1b}[2J"),
    ] {
        assert_eq!(
            script(commands, WIN_IN_TWO).fails(2, message).stderr.lines().count(),
            1,
            "{commands}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_status_2() {
    for commands in
        ["me > /dev/full", "me -o /dev/full", "me show > /dev/full", "me generate > /dev/full"]
    {
        script(commands, WIN_IN_TWO).fails(2, "cannot write");
    }
}

#[test]
fn a_closed_output_ends_an_endless_run_silently() {
    let outcome =
        script("me generate -n 99999999999 --seed 1 | me | head -n 1; echo ${PIPESTATUS[*]}", "");
    assert_eq!((outcome.stdout.lines().last(), &*outcome.stderr), (Some("0 0 0"), ""));
}

#[test]
fn an_input_is_never_written_over() {
    for attempt in [
        "me in -o in",
        "ln -s in link; me in -o link",
        "me -o in < in",
        "me in >> in",
        "me show in --svg in",
    ] {
        let outcome =
            script(&format!("cat > in; {attempt}; status=$?; cat in; exit $status"), WIN_IN_TWO);
        assert_eq!(outcome.fails(2, "is also an input").stdout, WIN_IN_TWO, "{attempt}");
    }
    script("cat > out.partial; me out.partial -o out", WIN_IN_TWO).fails(2, "is also an input");
}

#[test]
fn an_older_output_is_replaced_only_by_a_finished_run() {
    let after = |commands: &str| {
        script(&format!("cat > in; echo old > out; {commands}; cat out; ls"), NO_HOLE).stdout
    };
    assert_eq!(after("me in -o out"), "invalid\nin\nout\n");
    assert_eq!(after("me in absent -o out"), "old\nin\nout\n");
    assert_eq!(
        after("ln -s out link; me in -o link; test -L link && rm link"),
        "invalid\nin\nout\n"
    );
    for signal in ["INT", "TERM"] {
        let commands = format!(
            "\"$ME\" generate -n 99999999999 --tilts 60 -o out &
             until test -e out.partial; do sleep 0.01; done; kill -{signal} $!; wait"
        );
        assert_eq!(after(&commands), "old\nin\nout\n");
    }
}

#[test]
fn two_runs_cannot_write_one_file() {
    let commands = "mkfifo pipe; me pipe -o out & exec 3> pipe; me -o out; status=$?; exec 3>&-; wait; cat out; exit $status";
    assert_eq!(script(commands, WIN_IN_TWO).fails(2, "being written already").stdout, "");
}

#[test]
fn a_mapped_file_that_shrinks_is_status_2() {
    // The run stalls on its output, far from the end of the file, until that has been cut.
    let commands = "me generate -n 300000 --seed 1 > in
        me -j 2 --moves in | { head -c 1 > /dev/null; : > in; cat > /dev/null; }; exit ${PIPESTATUS[0]}";
    script(commands, "").fails(2, "in: the file shrank");
}
