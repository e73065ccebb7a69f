use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::engine::{Engine, Limit, Solver};
use crate::puzzle::inner;
use crate::testing::{any_board, seeded};

/// Every sequence of tilts that wins in the fewest, by following the distances down.
fn shortest_wins(board: &Board, analysis: &Analysis, position: Position) -> u64 {
    let onwards = analysis.first_tilts_from(position).into_iter();
    u64::from(position.is_won())
        + onwards
            .map(|tilt| shortest_wins(board, analysis, board.tilt(position, tilt)))
            .sum::<u64>()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_backward_search_answers_every_placing_as_bfs_does(earlier in any_board(), board in any_board()) {
        let mut bfs = Solver::new().with_limit(Limit::None).with_engine(Engine::Bfs).unwrap();
        let (maze, mut distances) = (Maze::of(&board), Distances::new());
        distances.search(Maze::of(&earlier));
        let distances = distances.search(maze);

        let floor = maze.floor();
        let placings = inner::bits(floor).flat_map(|red| inner::bits(floor & !(1 << red)).map(move |blue| (red, blue)));
        let expected: Vec<_> = placings.clone().map(|(red, blue)| bfs.fewest_tilts(&maze.with_marbles(red, blue))).collect();
        prop_assert_eq!(&placings.map(|(red, blue)| distances.fewest_tilts(red, blue)).collect::<Vec<_>>(), &expected);
        prop_assert_eq!(distances.hardest().and_then(|(board, _)| bfs.fewest_tilts(&board)), expected.into_iter().max().flatten());
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_forward_counts_agree_with_the_backward_search(board in any_board()) {
        let (analysis, start) = (board.analyse(), board.start());
        prop_assert_eq!(analysis.fewest_tilts(), analysis.fewest_tilts_from(start));
        prop_assert_eq!(analysis.first_tilts(), analysis.first_tilts_from(start));
        prop_assert_eq!(analysis.solutions(), shortest_wins(&board, &analysis, start));

        let (mut seen, mut waiting) = (HashSet::new(), vec![start]);
        while let Some(position) = waiting.pop() {
            if !position.is_over() && seen.insert(position) {
                waiting.extend(Tilt::ALL.map(|tilt| board.tilt(position, tilt)));
            }
        }
        prop_assert_eq!(analysis.positions(), seen.len());
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_answers_by_first_tilt_agree_with_the_backward_search(boards in prop::collection::vec(any_board(), 0..600)) {
        let by_first = |board: &Board| {
            let analysis = board.analyse();
            Tilt::ALL.map(|tilt| Some(analysis.fewest_tilts_from(board.tilt(board.start(), tilt))? + 1))
        };
        let unlimited: Vec<_> = boards.iter().map(by_first).collect();
        for limit in [Limit::Tilts(0), Limit::Tilts(1), Limit::Tilts(4), Limit::Tilts(11), Limit::None] {
            let within = |count: Option<u16>| count.filter(|&tilts| Limit::Tilts(tilts) <= limit);
            let expected: Vec<_> = unlimited.iter().map(|counts| counts.map(within)).collect();
            let mut solver = Solver::new().with_limit(limit);
            prop_assert_eq!(solver.tilts_by_first_each(&boards), expected);
            prop_assert_eq!(solver.limit(), limit);
        }
    }
}
