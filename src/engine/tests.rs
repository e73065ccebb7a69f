use proptest::prelude::*;

use super::*;
use crate::puzzle::{Board, Inner, Size, Symmetry, inner};
use crate::testing::{any_board, report_skipped_sets, seeded};
use crate::tools::analysis::Distances;
use crate::tools::generate::{Random, Workload, board_of_difficulty};

/// Checks that every engine gives the answers and moves of `bfs`, and that those win.
fn agreed_solutions(boards: &[Board], limit: Limit) -> Vec<Option<Solution>> {
    let expected =
        Solver::new().with_limit(limit).with_engine(Engine::Bfs).unwrap().solve_each(boards);
    for solution in expected.iter().flatten() {
        let positions: Vec<_> = solution.positions().collect();
        assert!(
            positions.len() == solution.tilts().len() && positions.last().unwrap().is_won(),
            "{solution:?}"
        );
    }
    for contender in Contender::all().filter(|contender| contender.engine != Engine::Bfs) {
        let mut solver = contender.solver.clone().with_limit(limit);
        let results = solver.solve_each(boards).into_iter().zip(solver.fewest_tilts_each(boards));
        for ((board, expected), (solution, count)) in boards.iter().zip(&expected).zip(results) {
            assert_eq!(&solution, expected, "{contender} on {board} with {limit:?}");
            assert_eq!(
                count.map(usize::from),
                expected.as_ref().map(|s| s.tilts().len()),
                "{contender} on {board}"
            );
        }
    }
    expected
}

fn moves(drawing: &str, limit: Limit) -> Option<String> {
    agreed_solutions(&[drawing.parse().unwrap()], limit)[0].as_ref().map(Solution::to_string)
}

#[test]
fn both_marbles_dropping_in_one_tilt_is_no_win() {
    let board = "
        #######
        #O.B.R#
        #######";
    assert_eq!(moves(board, Limit::None), None);
}

#[test]
fn blue_follows_red_into_the_hole() {
    let board = "
        #######
        #O.R.B#
        #######";
    assert_eq!(moves(board, Limit::None), None);
}

#[test]
fn one_marble_stops_the_other() {
    // Only blue can stop red above the hole.
    let board = "
        #######
        #R...B#
        ####O##
        #######";
    assert_eq!(moves(board, Limit::None).unwrap(), "RD");
}

#[test]
fn a_marble_that_rolls_over_the_hole_drops() {
    let board = "
        ########
        #BR.O..#
        ########";
    assert_eq!(moves(board, Limit::None), None);
    let board = "
        ########
        #R.O..B#
        ########";
    assert_eq!(moves(board, Limit::None).unwrap(), "R");
}

#[test]
fn exactly_ten_tilts_is_a_win() {
    let board = "
        ########
        #R.###B#
        ##..####
        ###..###
        ####..##
        #####..#
        ######O#
        ########";
    assert_eq!(moves(board, Limit::default()).unwrap(), "RDRDRDRDRD");
    assert_eq!(moves(board, Limit::Tilts(9)), None);
}

#[test]
fn eleven_tilts_is_one_too_many() {
    let board = "
        #########
        #R.####B#
        ##..#####
        ###..####
        ####..###
        #####..##
        ######.O#
        #########";
    assert_eq!(moves(board, Limit::default()), None);
    assert_eq!(moves(board, Limit::Tilts(11)).unwrap(), "RDRDRDRDRDR");
}

#[test]
fn of_two_shortest_solutions_the_first_in_the_alphabet_is_given() {
    let board = "
        #######
        #..O#B#
        #.#.###
        #R..###
        #######";
    assert_eq!(moves(board, Limit::None).unwrap(), "RU");
}

fn every_board(size: Size) -> Vec<Board> {
    let mut boards = Vec::new();
    for open in (0..1 << size.inner_cells()).map(|cells| size.spread(cells)) {
        for (red, blue) in
            inner::bits(open).flat_map(|red| inner::bits(open).map(move |blue| (red, blue)))
        {
            let with_hole = |hole| Board::from_inner(size, Inner { open, red, blue, hole });
            boards.extend(inner::bits(open).filter_map(with_hole));
        }
    }
    boards
}

#[test]
fn engines_agree_on_every_board_up_to_5x5() {
    let sizes = Size::playable().filter(|size| size.rows() <= 5 && size.columns() <= 5);
    let boards: Vec<_> = sizes.flat_map(every_board).collect();
    // n(n-1)(n-2) placings and 2^(n-3) patterns of walls, for 3, 3, 4, 6, 6 and 9 inner cells.
    assert_eq!(boards.len(), 2 * 6 + 24 * 2 + 2 * 120 * 8 + 504 * 64);
    agreed_solutions(&boards, Limit::default());
}

#[test]
fn engines_agree_on_any_batch_and_limit() {
    report_skipped_sets("engine");
    let limits = prop_oneof![4 => (0..=14u16).prop_map(Limit::Tilts), 1 => Just(Limit::None)];
    proptest!(seeded(100), |(boards in proptest::collection::vec(any_board(), 0..300), limit in limits)| {
        agreed_solutions(&boards, limit);
    });
}

#[test]
fn engines_agree_near_the_limit_and_far_beyond() {
    let (mut distances, mut random) = (Distances::new(), Random::new(1, 0));
    let mut boards =
        [Workload::Deep, Workload::Stuck].map(|workload| workload.boards(500)).concat();
    for tilts in (5..=50).cycle().take(200) {
        let mut patience = usize::MAX;
        boards.extend(board_of_difficulty(
            Size::LARGEST,
            &(0..=61),
            &(tilts..=tilts),
            &mut patience,
            &mut distances,
            &mut random,
        ));
    }
    for limit in [Limit::Tilts(8), Limit::Tilts(9), Limit::default(), Limit::Tilts(20), Limit::None]
    {
        agreed_solutions(&boards, limit);
    }
}

#[test]
fn a_long_search_is_not_misled_by_those_before_it() {
    let long: Board = "######/#RB#.#/#....#/##.O##/##...#/######".parse().unwrap();
    let others = Workload::Stuck.boards(7);
    // The visited set's stamp has to start again twice.
    let boards: Vec<_> =
        others.iter().flat_map(|&other| [long, other]).cycle().take(20_000).collect();
    let mut bitboard = Solver::new().with_limit(Limit::None).with_engine(Engine::Bitboard).unwrap();
    let counts = Solver::new().with_limit(Limit::None).fewest_tilts_each(&boards);
    assert_eq!(counts[0], Some(17));
    assert!(counts == bitboard.fewest_tilts_each(&boards));
}

#[test]
fn the_dense_search_on_plain_primitives_agrees_with_bfs() {
    let boards = Workload::ALL.map(|workload| workload.boards(75)).concat();
    for limit in [1, 2, 3, 4, 7, 10].map(Limit::Tilts).into_iter().chain([Limit::None]) {
        let mut bfs = Solver::new().with_limit(limit).with_engine(Engine::Bfs).unwrap();
        let mut dense = Solver::on(crate::simd::InstructionSet::PlainDense).with_limit(limit);
        assert_eq!(dense.solve_each(&boards), bfs.solve_each(&boards), "{limit:?}");
        assert_eq!(dense.fewest_tilts_each(&boards), bfs.fewest_tilts_each(&boards), "{limit:?}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_mirrored_or_transposed_board_keeps_its_answer(board in any_board()) {
        let images: Vec<_> = Symmetry::ALL.into_iter().map(|symmetry| board.transformed(symmetry)).collect();
        let mut solver = Solver::new().with_limit(Limit::None);
        prop_assert_eq!(solver.fewest_tilts_each(&images), [solver.fewest_tilts(&board); 8]);
        for (symmetry, image) in Symmetry::ALL.into_iter().zip(images) {
            prop_assert_eq!(image.transformed(symmetry.inverse()), board);
            prop_assert_eq!((image.canonical().0, image.transformed(image.canonical().1)), (board.canonical().0, board.canonical().0));
            if let Some(solution) = solver.solve(&board) {
                let turned = solution.tilts().iter().map(|tilt| tilt.transformed(symmetry));
                prop_assert!(image.play(turned).last().unwrap().is_won());
            }
        }
    }
}
