use std::collections::HashSet;

use super::walls::wall_counts;
use super::*;
use crate::engine::bfs::positions_seen;
use crate::engine::{Engine, Limit, Solver};
use crate::puzzle::{Board, Size, Symmetry};

fn bfs(boards: &[Board]) -> Vec<Option<u16>> {
    Solver::new()
        .with_limit(Limit::None)
        .with_engine(Engine::Bfs)
        .unwrap()
        .fewest_tilts_each(boards)
}

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

fn make(count: usize, size: Size, settings: impl Fn(Generator) -> Generator) -> Vec<Board> {
    let generator = settings(Generator::new(5).with_size(size));
    let [one, three]: [Vec<_>; 2] = [1, 3].map(|threads| {
        generator.clone().with_threads(threads).boards().unwrap().take(count).collect()
    });
    assert!(one == three, "the threads changed the boards");
    one
}

#[test]
fn random_boards_have_the_walls_asked_for() {
    let boards = make(5000, size(7, 10), |generator| generator.with_walls(20..=30));
    let counts: HashSet<_> =
        boards.iter().map(|board| 40 - board.inner().open.count_ones()).collect();
    assert_eq!((boards.len(), counts), (5000, (8..=12).collect()));
    assert_eq!(wall_counts(Size::LARGEST, &(30..=30)), Some(19..=19));
    assert_eq!(wall_counts(Size::LARGEST, &(97..=100)), None);
}

#[test]
fn boards_of_a_difficulty_have_it_and_differ_in_their_walls() {
    let boards = make(40, Size::LARGEST, |generator| generator.with_tilts(25..=30));
    assert!(bfs(&boards).iter().all(|tilts| (Some(25)..=Some(30)).contains(tilts)));
    assert_eq!(boards.iter().map(|board| board.inner().open).collect::<HashSet<_>>().len(), 40);
    assert_eq!(bfs(&make(300, size(6, 8), Generator::unsolvable)), [None; 300]);
}

#[test]
fn a_request_for_more_boards_than_exist_ends_with_all_of_them() {
    let boards: HashSet<_> = make(10, size(3, 5), |generator| generator.with_tilts(1..=1))
        .iter()
        .map(Board::to_string)
        .collect();
    assert_eq!(boards, ["#####/#ROB#/#####", "#####/#BOR#/#####"].map(String::from).into());
}

#[test]
fn an_even_spread_takes_turns_and_repeats_no_layout() {
    let boards = make(300, size(6, 7), |generator| {
        generator.with_tilts(3..=12).even().distinct(Distinct::Layouts)
    });
    assert!(bfs(&boards).into_iter().eq((3..=12).map(Some).cycle().take(300)));
    let images = |board: &Board| Symmetry::ALL.map(|symmetry| board.transformed(symmetry));
    let layouts = boards.iter().map(|board| {
        images(board).map(|image| (image.rows(), image.inner().open)).into_iter().min()
    });
    assert_eq!(layouts.collect::<HashSet<_>>().len(), 300);
}

#[test]
fn other_settings_under_one_seed_give_other_walls() {
    let walls = |settings: fn(Generator) -> Generator| -> HashSet<u64> {
        let boards = make(300, Size::LARGEST, |generator| settings(generator.with_walls(20..=30)));
        boards.iter().map(|board| board.inner().open).collect()
    };
    let runs = [
        walls(|generator| generator),
        walls(|generator| generator.with_walls(20..=33)),
        walls(Generator::unsolvable),
        walls(|generator| generator.with_tilts(2..=2)),
        walls(|generator| generator.with_tilts(2..=3)),
    ];
    assert_eq!(runs.iter().flatten().collect::<HashSet<_>>().len(), 5 * 300);
}

#[test]
fn workloads_are_what_their_names_say() {
    assert_eq!(
        Workload::Mixed.boards(2000).iter().map(Board::size).collect::<HashSet<_>>().len(),
        61
    );
    assert!(bfs(&Workload::Deep.boards(100)).iter().all(|tilts| matches!(tilts, Some(8..=10))));
    let stuck = Workload::Stuck.boards(100);
    assert!(bfs(&stuck).iter().all(|tilts| matches!(tilts, None | Some(11..))));
    assert!(stuck.iter().all(|board| positions_seen(board, 10) >= 40));
}

#[test]
fn blue_is_needed_where_it_changes_the_answer() {
    let needs_blue = |text: &str| {
        let board: Board = text.parse().unwrap();
        Demands { needs_blue: true, unique: false }.are_met_by(&board, bfs(&[board])[0])
    };
    assert!(needs_blue("#######/#R...B#/####O##/#######"), "red alone cannot win");
    assert!(needs_blue("######/#RB#.#/#....#/##.O##/##...#/######"), "blue is in the way");
    assert!(!needs_blue("#####/#R..#/###.#/#B#O#/#####"), "blue is walled in");
    assert!(!needs_blue("#####/#ORB#/#####"), "only red alone can win");
}

#[test]
fn demands_hold_with_any_wish() {
    let wishes: [fn(Generator) -> Generator; 3] = [
        |generator| generator,
        |generator| generator.with_tilts(1..=9),
        |generator| generator.with_tilts(2..=9).even(),
    ];
    for wish in wishes {
        let boards = make(64, size(7, 7), |generator| wish(generator).unique().needs_blue());
        assert_eq!(boards.len(), 64);
        for (board, answer) in boards.iter().zip(bfs(&boards)) {
            assert_eq!(board.analyse().solutions(), 1);
            assert!(Demands { needs_blue: true, unique: false }.are_met_by(board, answer));
        }
    }
    let refusal = |generator: Generator| generator.needs_blue().boards().err();
    assert_eq!(refusal(Generator::new(1).unsolvable()), Some(GenerateError::NeverWon));
    let from_one = Generator::new(1).with_tilts(1..=5).even();
    assert_eq!(refusal(from_one), Some(GenerateError::BlueNeverNeeded));
}

#[test]
fn excluded_boards_stay_out_however_they_are_turned() {
    let generator = Generator::new(1).with_size(size(3, 5));
    let turned = ["###/#B#/#O#/#R#/###", "#####/#BRO#/#####"].map(|text| text.parse().unwrap());
    let rest = generator.boards().unwrap().excluding(turned).take(50);
    let rest: HashSet<_> = rest.map(|board| board.to_string()).collect();
    assert_eq!(rest, ["#####/#RBO#/#####", "#####/#OBR#/#####"].map(String::from).into());
    assert_eq!(
        generator.distinct(Distinct::Layouts).boards().unwrap().excluding(turned).count(),
        0
    );
}

#[test]
fn a_run_outlasts_the_excluded_boards_of_its_own_seed() {
    let boards = || Generator::new(1).boards().unwrap();
    let many = generated::PATIENCE + 10_000;
    assert_eq!(boards().excluding(boards().take(many)).next(), boards().nth(many));
}
