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
