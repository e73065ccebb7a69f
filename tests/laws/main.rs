//! Answer k belongs to board k: the laws of `docs/formats.md`, on seeded random files. The fuzz targets
//! `places`, `tables` and `packed` make the same checks with the fuzzer's choices.

mod dice;
mod packed;
mod tables;
mod texts;

use dice::{Dice, Law};
use marble_escape::Generator;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Runs a check on many sets of boards, with the change at the first, a middle and the last board.
fn on_many_files(check: Law) {
    let mut boards = Generator::new(13460).with_any_size().with_walls(0..=50).boards().unwrap();
    let mut random = SplitMix64::seed_from_u64(13460);
    let dice = &mut Dice(&mut |sides| (random.next_u64() % sides as u64) as usize);
    for _ in 0..2000 {
        let boards: Vec<_> = boards.by_ref().take(4).collect();
        [0, 1, 3].into_iter().for_each(|index| check(&boards, index, dice));
    }
}

#[test]
fn an_accident_in_text_moves_no_answer_in_silence() {
    on_many_files(texts::an_accident_moves_no_answer_in_silence);
}

#[test]
fn an_accident_in_a_table_moves_no_answer_in_silence() {
    on_many_files(tables::an_accident_moves_no_answer_in_silence);
}

#[test]
fn a_wrong_cell_changes_no_other_answer() {
    on_many_files(texts::a_wrong_cell_stays_put);
}

#[test]
fn a_remark_or_a_title_changes_nothing() {
    on_many_files(texts::remarks_change_nothing);
}

#[test]
fn a_record_gets_one_answer_whatever_it_holds() {
    on_many_files(tables::a_record_gets_one_answer);
}

#[test]
fn a_kept_field_keeps_its_text() {
    on_many_files(tables::a_kept_field_keeps_its_text);
}

#[test]
fn only_the_rules_decide_what_is_valid() {
    on_many_files(texts::only_the_rules_decide_what_is_valid);
}

#[test]
fn a_changed_packed_file_is_read_by_its_layout() {
    on_many_files(packed::a_changed_file_is_read_by_its_layout);
}

#[test]
fn boards_are_read_in_any_spelling_and_format() {
    on_many_files(|boards, _, dice| {
        let text = dice.pick(&[texts::in_any_spelling, tables::in_any_format])(boards, dice);
        assert_eq!(dice::Outcome::of(&text).boards, dice::all_but(boards, None));
    });
}
