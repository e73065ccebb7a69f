use crate::*;

#[test]
fn generated_records_are_those_of_solve() {
    for format in ["csv", "jsonl"] {
        let generate =
            "me generate -n 40 --size 7x7 --tilts 9..12 --even --distinct layouts --seed 1";
        let commands = format!(
            "{generate} | me --max-tilts none --moves --format {format} > solved
            {generate} --format {format} | cmp - solved && me filter --format {format} solved | cmp - solved && me --max-tilts none solved"
        );
        assert_eq!(script(&commands, "").ok(), "9\n10\n11\n12\n".repeat(10));
    }
    run("generate --even --tilts 5..", "").fails(2, "upper end");
}

#[test]
fn filter_keeps_the_first_of_boards_that_are_the_same_turned() {
    let text = "######/#R.OB#/######\n###/#B#/#O#/#.#/#R#/###\n######/#RO.B#/######\n######/#ROB##/######\n";
    let kept = |distinct| {
        let records = run(&format!("filter --format csv --distinct {distinct}"), text).ok();
        records.lines().skip(1).map(|record| &record[..1]).collect::<String>()
    };
    assert_eq!((kept("boards"), kept("layouts")), ("134".to_owned(), "14".to_owned()));
}

#[test]
fn analysis_adds_three_fields() {
    let text = ["#######/#..O#B#/#.#.###/#R..###/#######\n", WIN_IN_17, NO_HOLE].concat();
    let records = run("--analyse --format csv", text).stdout;
    let tails: Vec<_> =
        records.lines().map(|line| line.rsplitn(4, ',').take(3).collect::<Vec<_>>()).collect();
    assert_eq!(
        [&tails[0][..], &tails[1], &tails[2][1..], &tails[3]],
        [
            &["positions", "first_tilts", "solutions"][..],
            &["3", "RU", "2"],
            &["", "0"],
            &["", "", ""]
        ]
    );
    run("--analyse", "").fails(2, "needs --format");
}

#[test]
fn a_prompt_is_the_librarys_and_its_table_can_be_read_again() {
    let generate = "me generate -n 1500 --size 5x6 --seed 1 --prompt --format";
    let records = script(&format!("{generate} jsonl"), "").ok();
    assert_eq!(records.lines().count(), 1500);
    for record in records.lines().map(|line| line.parse::<serde_json::Value>().unwrap()) {
        let board: marble_escape::Board = record["board"].as_str().unwrap().parse().unwrap();
        assert_eq!(record["prompt"], board.prompt());
    }
    let again = script(&format!("{generate} csv | me filter --prompt --format jsonl"), "");
    assert!(again.ok() == records);
    run("filter --prompt", "").fails(2, "needs --format");
}

#[test]
fn filter_keeps_boards_with_one_solution_or_a_blue_that_matters() {
    let (two_solutions, idle_blue) =
        ("#######/#..O#B#/#.#.###/#R..###/#######\n", "#####/#ROB#/#####\n");
    let text = [two_solutions, idle_blue, NO_WIN, WIN_IN_TWO].concat();
    let kept = |option| run(&format!("filter {option} --one-line"), &text).ok();
    let needs_blue = "#######/#R...B#/####O##/#######\n";
    assert_eq!(kept("--unique"), [idle_blue, needs_blue].concat());
    assert_eq!(kept("--needs-blue"), needs_blue);
    run("generate --tilts 1..5 --even --needs-blue", "").fails(1, "start --tilts at 2");
    run("generate --unsolvable --unique", "").fails(2, "cannot be used with");
}

#[test]
fn excluded_boards_come_from_any_input_and_stay_out() {
    let files = r"printf 'id,puzzle\n1,###/#B#/#O#/#R#/###\n' | gzip > a.gz
        printf 'id,puzzle\n1,#####/#BRO#/#####\n' > b.csv";
    let excluding = "--exclude a.gz --exclude b.csv --exclude-column puzzle --one-line";
    let rest = "#####/#OBR#/#####\n#####/#RBO#/#####\n";
    let generate = "me generate -n 99 --size 3x5 --seed 1";
    for command in [generate.to_owned(), format!("{generate} | me filter")] {
        assert_eq!(script(&format!("{files}; {command} {excluding} | sort -u"), "").ok(), rest);
    }
    assert_eq!(
        script("echo '#####/#ROB#/#####' > a; me filter --exclude a --distinct layouts", rest).ok(),
        ""
    );
    run("generate --size 3x5 --distinct layouts --exclude -", rest).fails(1, "found only 0");
    run("generate --exclude -", NO_HOLE).fails(1, "no hole");
    run("filter --exclude -", "").fails(2, "standard input");
    script("me generate -o a; me generate --exclude a -o a", "").fails(2, "input");
}

#[test]
fn a_shard_is_only_of_a_proof() {
    for search in ["", "--time 1", "--steps 9", "--seed 1"] {
        assert_eq!(
            run(&format!("hardest --size 5x5 --shard 1/4 {search}"), "").fails(2, "--shard").stdout,
            ""
        );
    }
}

#[test]
fn the_hardest_board_of_a_set_is_said_to_be_within_the_limit() {
    let report = run("stats", [WIN_IN_17, WIN_IN_TWO].concat()).ok();
    assert!(report.contains("hardest within the limit: board 2, with 2 tilts"), "{report}");
}
