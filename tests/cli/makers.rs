use serde_json::{Value, json};

use crate::*;

#[test]
fn a_seed_pins_the_boards() {
    assert_eq!(
        run("generate -n 2 --size 5x6 --seed 7 --one-line", "").ok(),
        "######/##RO.#/#.B..#/#...##/######\n######/#B..##/##.#O#/#R..##/######\n"
    );
    assert_eq!(
        run("generate --size 6x6 --tilts 12 --seed 7 --one-line", "").ok(),
        "######/#O##.#/#..#.#/##..B#/##..R#/######\n"
    );
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_run() {
    let first = run("generate -n 5 --size any", "");
    let seed = first.stderr.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(run(&format!("generate -n 5 --size any --seed {seed}"), "").ok(), first.stdout);
}

#[test]
fn a_wrong_option_is_named_with_what_is_allowed() {
    for (arguments, option, allowed) in [
        ("generate --tilts 9..3", "--tilts", "A must be at most B"),
        ("filter --tilts x", "--tilts", "A..B"),
        ("filter --tilts 0", "--tilts", "at least 1"),
        ("generate --size 11x4", "--size", "from 3 to 10"),
        ("generate --walls 101", "--walls", "up to 100"),
        ("show --board 9", "--board", "give 1 to 3"),
        ("show --play LX", "--play", "D, L, R and U"),
        ("hardest --exhaustive --shard 0/4", "--shard", "from 1 to N"),
        ("hardest --exhaustive", "--shard", "at most 2^40"),
        ("judge --timeout 0 -- true", "--timeout", "over 0"),
    ] {
        run(arguments, NO_WIN.repeat(3)).fails(2, option).fails(2, allowed);
    }
}

#[test]
fn a_request_that_cannot_be_met_is_status_1() {
    run("generate --size 4x4 --tilts 2", "").fails(1, "found only 0 of 1 board");
    run("generate --size 3x4", "").fails(1, "--size leaves no room");
    run("generate --walls 100", "").fails(1, "--walls leaves no room");
}

#[test]
fn every_command_has_an_example() {
    for command in [
        "solve",
        "stats",
        "filter",
        "verify",
        "show",
        "generate",
        "judge",
        "hardest",
        "bench",
        "completions",
    ] {
        assert!(
            run(&format!("{command} --help"), "")
                .ok()
                .contains(&format!("marble-escape {command}"))
        );
        assert!(run(&format!("{command} -h"), "").ok().contains("Example"));
    }
}

#[test]
fn filter_keeps_cleans_and_reports() {
    let text = [&WIN_IN_TWO.to_lowercase(), NO_WIN, WIN_IN_17].concat();
    assert_eq!(run("filter --tilts ..16", &text).ok(), WIN_IN_TWO);
    assert_eq!(run("filter --tilts 3.. --one-line", &text).ok(), WIN_IN_17);
    assert_eq!(run("filter --unsolvable --one-line", &text).ok(), NO_WIN);
    assert_eq!(
        run("filter", [NO_HOLE, WIN_IN_TWO].concat()).fails(1, "no hole").stdout,
        WIN_IN_TWO
    );
}

#[test]
fn stats_counts_answers_and_finds_the_first_hardest_board() {
    let text = [&NO_WIN.repeat(40_000), NO_HOLE, WIN_IN_TWO, WIN_IN_17, WIN_IN_17].concat();
    let report: Value =
        serde_json::from_str(&run("stats --max-tilts none --format json", &text).stdout).unwrap();
    assert_eq!((&report["boards"], &report["invalid"]), (&json!(40_004), &json!(1)));
    assert_eq!(report["histogram"], json!({"-1": 40_000, "2": 1, "17": 2}));
    assert_eq!(report["hardest"], json!({"index": 40_003, "board": WIN_IN_17.trim(), "tilts": 17}));
    assert!(run("stats", &text).stdout.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn show_replays_tilts_and_says_how_they_end() {
    for (board, tilts, status, ending) in [
        (WIN_IN_TWO, "rd", 0, "Won: red drops on tilt 2."),
        (WIN_IN_TWO, "RDL", 0, "Won, but the moves go on after red has dropped on tilt 2."),
        (WIN_IN_TWO, "R", 1, "Not won: red is still on the board after tilt 1."),
        (NO_WIN, "LR", 1, "Lost: blue drops on tilt 1, and so does red."),
        ("#####/#OBR#/#.#.#/#####", "DLU", 1, "Lost: blue drops on tilt 2."),
    ] {
        let outcome = run(&format!("show --play {tilts}"), board);
        assert_eq!((outcome.status, outcome.stdout.lines().last()), (Some(status), Some(ending)));
    }
}

#[test]
fn show_wraps_to_the_width_and_has_colour_only_when_wanted() {
    let frames = script("COLUMNS=40 me show", WIN_IN_17).ok();
    assert!(frames.lines().all(|line| line.len() <= 40 && !line.contains('\x1b')));
    assert_eq!(frames.matches("->").count(), 17);
    assert!(script("CLICOLOR_FORCE=1 NO_COLOR= me show", WIN_IN_17).ok().contains('\x1b'));
}

#[test]
fn hardest_prints_its_best_when_interrupted() {
    let interrupted = |options| {
        let commands = format!(
            "set -m; \"$ME\" hardest {options} -o out & until test -e out.partial; do sleep 0.01; done
             sleep 0.3; kill -INT $!; wait $!; status=$?; me --max-tilts none out.partial; exit $status"
        );
        script(&commands, "")
    };
    let search = interrupted("--time 1000").fails(2, "the longest found");
    assert!(search.stderr.contains(&format!("\n{} tilts", search.stdout.trim())));
    interrupted("--size 8x8 --exhaustive").fails(2, "proves nothing");
}

#[test]
fn bash_completes_commands_options_and_values() {
    for (typed, completion) in [
        ("har", "hardest"),
        ("--no-m", "--no-mmap"),
        ("generate --til", "--tilts"),
        ("stats --engine bi", "bitboard"),
    ] {
        let commands = format!(
            "eval \"$(me completions bash)\"; COMP_WORDS=(marble-escape {typed})
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); complete=$(complete -p | grep -o ' _[^ ]*')
            $complete marble-escape ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}
            echo $COMPREPLY"
        );
        assert_eq!(script(&commands, "").ok().trim(), completion);
    }
}

#[test]
fn the_program_draws_the_boards_that_the_library_does() {
    let boards = marble_escape::Generator::new(7).with_any_size().boards().unwrap();
    let expected: String = boards.take(9000).map(|board| format!("{board}\n")).collect();
    assert_eq!(run("generate -n 9000 --size any --seed 7 --one-line -j 3", "").ok(), expected);
    let records = run("generate -n 4097 --size 5x5 --seed 7 --format csv", "").ok();
    assert!(records.lines().last().unwrap().starts_with("4097,"));
}
