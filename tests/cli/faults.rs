use crate::*;

#[test]
fn what_cannot_be_read_is_one_line_and_status_2() {
    for (commands, message) in [
        ("me absent", "cannot read absent"),
        ("me .", "no board in this folder"),
        ("gzip -n | head -c 30 | me", "gzip data is cut short"),
        ("me /dev/zero", "binary file"),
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
    for commands in [
        "me > /dev/full",
        "me -o /dev/full",
        "me show > /dev/full",
        "me generate > /dev/full",
        "me --help > /dev/full",
        "me -V > /dev/full",
    ] {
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
fn a_verdict_outlives_a_closed_output() {
    for command in ["judge -- echo 77", "show --play L"] {
        let commands = format!("mkfifo pipe; exec 3<> pipe 4> pipe 3<&-; me {command} >&4");
        assert_eq!(script(&commands, WIN_IN_TWO).status, Some(1), "{command}");
    }
}

#[test]
fn a_usage_error_escapes_the_arguments() {
    for arguments in ["--engine $'a\\rb'", "$'--a\\rb'", "generate $'a\\rb'", "-j $'a\\rb'"] {
        assert!(!script(&format!("me {arguments}"), "").fails(2, "a\\rb").stderr.contains('\r'));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_goes_on_when_no_thread_can_start() {
    // No system has room for a stack of this size.
    let commands = "me generate -n 50000 --seed 1 > in; me in > expected
        export RUST_MIN_STACK=1000000000000000; me -j 2 in | cmp - expected && cat in | me";
    script(commands, "").fails(2, "no thread can be started");
}

#[test]
#[cfg(target_os = "linux")]
fn one_ctrl_d_ends_typed_input() {
    // `script` gives the program a terminal. Its input stays open, so it adds no Ctrl-D itself.
    for typed in ["", NO_WIN] {
        let commands = "mkfifo keys; exec 3<> keys; { cat; printf '\\4'; } >&3
            timeout 60 script -qec \"$ME\" /dev/null < keys";
        assert_eq!(script(commands, typed).ok().contains("-1"), !typed.is_empty());
    }
}

#[test]
fn a_mapped_file_that_shrinks_is_status_2() {
    // The run stalls on its output, far from the end of the file, until that has been cut.
    for (input, name) in [("in", "in"), ("< in", "<stdin>")] {
        let commands = format!(
            "me generate -n 300000 --seed 1 > in
            me -j 2 --moves {input} | {{ head -c 1 > /dev/null; : > in; cat > /dev/null; }}; exit ${{PIPESTATUS[0]}}"
        );
        script(&commands, "").fails(2, &format!("{name}: the file shrank"));
    }
}

#[test]
fn a_run_that_fails_does_not_wait_for_a_later_pipe_to_open() {
    let commands = "me generate -n 20000 --seed 1 > in; printf '\\0' >> in; mkfifo pipe
        timeout 60 \"$ME\" -j 2 in missing pipe > /dev/null";
    script(commands, "").fails(2, "binary file");
}

#[test]
fn a_signal_ends_the_first_process_of_a_container() {
    let first = "unshare --user --map-root-user --pid --fork";
    if script(&format!("{first} true"), "").status != Some(0) {
        return writeln!(std::io::stderr(), "skipping process 1: there are no namespaces here")
            .unwrap();
    }
    for output in ["> out", "-o out"] {
        let commands = format!(
            "{first} \"$ME\" generate -n 1000000000000 --tilts 9 --seed 1 {output} &
            until [ -s out -o -s out.partial ]; do sleep 0.01; done
            kill $(cat /proc/$!/task/$!/children); wait $!; echo $?; ls out.partial"
        );
        assert_eq!(script(&commands, "").stdout, "143\n");
    }
}
