//! Packed boards, compressed output, and parts of a large input.

use crate::*;

const MAKE: &str = "me generate -n 5000 --size any --seed 1 -o boards.txt; me boards.txt > answers";

/// Runs commands in a folder that has `boards.txt` and its `answers`.
fn with_boards(commands: &str) -> Outcome {
    script(&format!("set -e; {MAKE}; {commands}"), "")
}

#[test]
fn packed_boards_come_back_by_every_way() {
    let commands = "me filter boards.txt -o a.marbles; me generate -n 5000 --size any --seed 1 -j 1 -o b.marbles.zst
        me filter --format packed -j 1 boards.txt | cmp - a.marbles
        for way in a.marbles '--no-mmap a.marbles' b.marbles.zst '--encoding euc-kr a.marbles'; do me filter $way | cmp - boards.txt; done
        cat a.marbles a.marbles | me | cmp - <(cat answers answers); wc -c < a.marbles";
    assert_eq!(with_boards(commands).ok().trim(), (5000 * 12 + 5 * 24).to_string());
}

#[test]
fn what_cannot_be_packed_or_unpacked_is_refused_and_an_older_file_stays() {
    for (command, message) in [
        ("me boards.txt -o old.marbles", "only generate and filter"),
        ("me filter boards.txt --format csv -o old.marbles", "no other --format"),
        (
            "me filter boards.txt --format packed | head -c 30000 | me filter -o old.marbles",
            "cut short",
        ),
        ("me filter boards.txt --format packed -o /dev/full", "No space"),
        ("me filter boards.txt --format packed | me --column grid", "no table"),
        ("me filter boards.txt -o b.marbles; me b.marbles --range 2000 --column grid", "no table"),
    ] {
        let commands = format!(
            "echo old > old.marbles; {command} || {{ status=$?; cat old.marbles; exit $status; }}"
        );
        assert_eq!(with_boards(&commands).fails(2, message).stdout, "old\n");
    }
}

#[test]
fn an_output_is_compressed_as_its_name_says() {
    let commands = "me generate -n 30000 --seed 1 -o big.txt; me filter big.txt -j 1 -o one.gz; me filter big.txt -o two.gz
        cmp one.gz two.gz; gzip -dc two.gz | cmp - big.txt
        me filter big.txt -o big.zst; me filter big.zst | cmp - big.txt; test $(wc -c < big.zst) -lt 1000000
        me -o empty.gz < /dev/null; gzip -t empty.gz";
    with_boards(commands).ok();
    with_boards("me boards.txt -o answers.xz").fails(2, ".gz or .zst");
}

#[test]
fn a_range_is_the_same_in_any_input() {
    let commands = "me filter boards.txt -o b.marbles; me filter boards.txt --format csv -o b.csv.gz; cat answers answers > twice
        for range in 1..1 1024..1025 2049..7777 ..5001 9999..; do
            first=${range%..*}; last=${range#*..}; sed -n \"${first:-1},${last:-\\$}p\" twice > wanted
            for input in boards.txt b.marbles b.csv.gz; do me --range $range $input $input | cmp - wanted; done
            cat b.marbles b.marbles > joined; me --range $range joined | cmp - wanted; me --range $range < joined | cmp - wanted
        done
        me --range 4999.. --format csv b.marbles | cut -d , -f 1; me filter --range 7 --keep tilts --format csv b.csv.gz | cut -d , -f 2";
    assert_eq!(with_boards(commands).ok(), "index\n4999\n5000\nindex\n7\n");
    for range in ["0..3", "5..2", "a"] {
        run(&format!("--range {range}"), "").fails(2, "--range");
    }
    run("--range 2..", NO_WIN).fails(0, "the input ends before");
}

#[test]
fn damage_counts_before_a_range_but_not_behind_it() {
    let text = [NO_WIN, NO_HOLE, WIN_IN_TWO].concat();
    assert_eq!(run("--range 3..", &text).fails(1, "no hole").stdout, "2\n");
    assert_eq!(run("--range ..1", &text).ok(), "-1\n");
    assert_eq!(run("--range ..1", [NO_WIN, NO_WIN, "a note\n"].concat()).stderr, "");
}

#[test]
fn a_strict_objection_counts_before_the_end_of_a_range_but_not_behind_it() {
    for boards in [1, 2, 1024, 3000] {
        let text = [&NO_WIN.repeat(boards), "hello\n", WIN_IN_TWO].concat();
        assert_eq!(run(&format!("--strict --range {boards}"), &text).ok(), "-1\n");
        for range in [boards + 1, boards + 2] {
            run(&format!("--strict --range {range}"), &text).fails(1, "text besides boards");
        }
    }
}

#[test]
fn a_range_counts_no_board_of_a_binary_file_in_a_folder() {
    let commands = "mkdir d; { head -c 512 /dev/zero; me generate -n 100000 --seed 2; } > d/a.tar; cp boards.txt d
        for jobs in 1 2 2 2; do me -q -j $jobs --range 3..6 d | cmp - <(sed -n 3,6p answers); done";
    with_boards(commands).ok();
}

#[test]
fn many_files_give_their_answers_in_order() {
    let commands =
        "mkdir d; me filter --one-line boards.txt | split -l 30 -d -a 3 - d/; gzip d/*[1-5]
        me d | cmp - answers; me d/* | cmp - answers; head -c 99 d/001.gz > d/003.gz
        me d > some || { head -n 90 some | cmp - <(head -n 90 answers) && exit 2; }";
    with_boards(commands).fails(2, "d/003.gz");
}

#[test]
fn a_sample_is_fair_and_in_order() {
    let sample = "me filter boards.txt --sample 1000 --format csv --seed";
    let indices = |seed| -> Vec<u32> {
        let output = with_boards(&format!("{sample} {seed} | sed 1d | cut -d , -f 1")).ok();
        output.lines().map(|index| index.parse().unwrap()).collect()
    };
    let first = indices(1);
    assert!(
        first.len() == 1000
            && first.is_sorted_by(|a, b| a < b)
            && first == indices(1)
            && first != indices(2)
    );
    assert!((440..560).contains(&first.iter().filter(|&&index| index <= 2500).count()));
    assert_eq!(run("filter --one-line --sample 9 --seed 1", NO_WIN).ok(), NO_WIN);
}

#[test]
fn the_hardest_come_first_and_ties_keep_their_order() {
    let commands =
        "me filter boards.txt --format csv | sed 1d | sort -s -t , -k 3,3nr | sed -n 1,40p > wanted
        me filter boards.txt --hardest 40 --format csv | sed 1d | cmp - wanted";
    with_boards(commands).ok();
}
