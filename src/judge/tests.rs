use super::twist::{Event, Twist};
use super::*;
use crate::engine::{Solver, positions_seen};
use crate::generate::{Random, Workload};
use crate::puzzle::{Board, Size, Tilt};

#[test]
fn a_twist_changes_nothing_on_a_board_where_its_case_never_comes_up() {
    // With blue walled in, the marbles never meet.
    let mut random = Random::new(1, 0);
    for _ in 0..200 {
        let board =
            Feature::WalledIn(0b10).draw(Size::LARGEST, Problem::Unlimited, &mut random).unwrap();
        for twist in
            [Twist::MarblesPass, Twist::Without(Event::RedStopsAtBlue), Twist::BlueDroppingWins]
        {
            assert_eq!(twist.answer(Tilt::Left, &board, 10), Solver::new().fewest_tilts(&board));
        }
    }
}

#[test]
fn with_no_twist_the_search_is_the_true_one() {
    for board in Workload::Mixed.boards(3000) {
        let expected = (Solver::new().fewest_tilts(&board).is_some(), positions_seen(&board, 10));
        assert_eq!(twist::effort(&board, 10), expected);
    }
}

#[test]
fn forbidding_tilts_never_shortens_a_solution() {
    let forbidding = Twist::ALL.into_iter().filter(|twist| matches!(twist, Twist::Without(_)));
    for (twist, board) in forbidding.cycle().zip(Workload::Mixed.boards(3000)) {
        let tilts = |answer: Option<u16>| answer.unwrap_or(u16::MAX);
        assert!(
            tilts(twist.answer(Tilt::Up, &board, 10)) >= tilts(Solver::new().fewest_tilts(&board))
        );
    }
}

#[test]
fn every_twist_finds_a_board_in_every_direction() {
    let mut random = Random::new(2, 0);
    for (twist, tilt) in
        Twist::ALL.into_iter().flat_map(|twist| Tilt::ALL.map(|tilt| (twist, tilt)))
    {
        let mut sizes = [Size::new(7, 7).unwrap(), Size::LARGEST].into_iter();
        let found = sizes.any(|size| {
            Feature::DependsOn(twist, tilt).draw(size, Problem::FewestTilts, &mut random).is_some()
        });
        assert!(found, "{twist:?} {tilt}");
    }
}

#[test]
fn a_wrong_path_is_blamed_on_its_first_wrong_tilt() {
    let board: Board = "
        #######
        #..O#B#
        #.#.###
        #R..###
        #######"
        .parse()
        .unwrap();
    let verdict = |output: &str| {
        let run = Run {
            end: command::End::Exited(Default::default()),
            output: output.into(),
            error_output: Vec::new(),
        };
        Verdict::of(Problem::Moves, &board, &run)
    };
    let wrong_path = |reason: &str| Some(Verdict::WrongPath(reason.to_owned()));
    assert_eq!(verdict("2\nRU\n"), None);
    assert_eq!(verdict(" 2 UR"), None);
    assert_eq!(verdict("3\nRU\n"), Some(Verdict::WrongAnswer));
    assert_eq!(verdict("2\nRL"), wrong_path("after tilt 2 (left) a win takes 4 tilts in all"));
    assert_eq!(verdict("2\nR"), wrong_path("it ends after tilt 1, before red drops"));
    assert_eq!(verdict("2\nRUU"), wrong_path("tilt 3 comes after red has dropped"));
    assert_eq!(verdict("2\nru"), wrong_path("tilt 1 is 'r', which is none of D, L, R and U"));
}
