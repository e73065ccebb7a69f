//! `-o FILE`, and signals.

use crate::*;

/// Runs commands beside a board in `in` and an older `out`, and then shows `out` and the folder.
fn after(commands: &str) -> String {
    script(&format!("cat > in; echo old > out; {commands}; cat out; ls"), NO_HOLE).stdout
}

/// Starts an endless run in the background, with no signal ignored, and waits for its file.
const ENDLESS_RUN: &str = "set -m; ulimit -c 0
    \"$ME\" generate -n 99999999999 --tilts 60 -o out & until test -e out.partial; do sleep 0.01; done";

#[test]
fn an_input_is_never_written_over() {
    for attempt in [
        "me in -o in",
        "ln -s in link; me in -o link",
        "me -o in < in",
        "me in >> in",
        "me show in --svg in",
        "me out.partial -o out",
    ] {
        let outcome =
            script(&format!("cat > in; {attempt}; status=$?; cat in; exit $status"), WIN_IN_TWO);
        assert_eq!(outcome.fails(2, "is also an input").stdout, WIN_IN_TWO, "{attempt}");
    }
}

#[test]
fn an_older_output_is_replaced_only_by_a_finished_run() {
    assert_eq!(after("me in -o out"), "invalid\nin\nout\n");
    assert_eq!(after("me in absent -o out"), "old\nin\nout\n");
}

#[test]
fn a_signal_removes_the_partial_file_and_ends_the_run() {
    for signal in ["INT", "TERM", "HUP", "QUIT", "XCPU", "XFSZ", "USR1"] {
        let commands = format!("{ENDLESS_RUN}; kill -{signal} $!; wait $!; kill -l $?");
        assert_eq!(after(&commands), format!("{signal}\nold\nin\nout\n"));
    }
    let too_large = "(ulimit -c 0 -f 1; me generate -n 1000 -o out); kill -l $?";
    assert_eq!(after(too_large), "XFSZ\nold\nin\nout\n");
    let search = ENDLESS_RUN.replace("generate -n 99999999999 --tilts 60", "hardest --time 1000");
    assert_eq!(after(&format!("{search}; sleep 0.2; kill -QUIT $!; wait")), "old\nin\nout\n");
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let commands = "mkfifo pipe; trap '' INT; \"$ME\" pipe -o out & exec 3> pipe
        kill -INT $!; sleep 0.2; cat >&3; exec 3>&-; wait $! && cat out";
    assert_eq!(script(commands, WIN_IN_TWO).ok(), "2\n");
}

#[test]
fn two_runs_cannot_write_one_file() {
    for set_up in ["", "touch out.partial"] {
        let commands = format!(
            "{set_up}\nmkfifo pipe; me pipe -o out & exec 3> pipe
            me -o out; status=$?; exec 3>&-; wait; cat out; exit $status"
        );
        assert_eq!(script(&commands, WIN_IN_TWO).fails(2, "being written already").stdout, "");
    }
}

#[test]
fn a_partial_file_that_this_run_did_not_make_is_left_alone() {
    assert_eq!(
        after("echo mine > out.partial; me in -o out; me absent -o out; cat out.partial"),
        "mine\ninvalid\nin\nout\nout.partial\n"
    );
}

#[test]
fn a_link_stays_and_what_is_behind_it_is_written() {
    for set_up in ["ln -s out link", "rm out; ln -s out far; ln -s far link"] {
        let commands = format!("{set_up}; me in -o link; test -L link && rm -f link far");
        assert_eq!(after(&commands), "invalid\nin\nout\n");
    }
    assert_eq!(
        after("ln -s /dev/stdout link; me in -o link >> out; rm link"),
        "old\ninvalid\nin\nout\n"
    );
    script("ln -s loop loop; me -o loop", "").fails(2, "circle");
}

#[test]
fn permissions_are_kept_but_for_the_special_bits() {
    let listing = after("chmod 6740 out; me in -o out; ls -l out");
    assert!(listing.starts_with("-rwxr-----"), "{listing}");
}

#[test]
fn any_name_will_do_and_a_folder_takes_its_own_blame() {
    let name = "n".repeat(250);
    assert_eq!(script(&format!("me -o {name}; cat *"), WIN_IN_TWO).ok(), "2\n");
    script("me -o absent/out", "").fails(2, "cannot make absent/out.partial in its folder");
}
