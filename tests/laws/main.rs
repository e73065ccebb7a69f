//! Answer k belongs to board k: the laws of `docs/formats.md`, on seeded random files. The fuzz targets
//! `places` and `tables` make the same checks with the fuzzer's choices.

mod dice;
mod tables;
mod texts;

use dice::Dice;
use marble_escape::{Board, Generator};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Runs a check on many sets of boards, with the change at the first, a middle and the last place.
fn on_many_files(check: fn(&[Board], usize, &mut Dice<'_>)) {
    let mut boards = Generator::new(13460).with_any_size().with_walls(0..=50).boards().unwrap();
    let mut random = SplitMix64::seed_from_u64(13460);
    let dice = &mut Dice(&mut |sides| (random.next_u64() % sides as u64) as usize);
    for _ in 0..3000 {
        let boards: Vec<_> = boards.by_ref().take(4).collect();
        [0, 1, 3].into_iter().for_each(|place| check(&boards, place, dice));
    }
}

#[test]
fn damage_to_a_board_changes_no_other_place() {
    on_many_files(texts::damage_stays_put);
}

#[test]
fn a_remark_or_a_title_changes_nothing() {
    on_many_files(texts::remarks_change_nothing);
}

#[test]
fn a_record_takes_one_place_whatever_it_holds() {
    on_many_files(tables::a_record_is_one_place);
}

#[test]
fn a_broken_record_keeps_its_place_or_ends_the_reading() {
    on_many_files(tables::broken_syntax_shifts_nothing);
}
