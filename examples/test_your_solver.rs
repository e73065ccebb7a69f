//! Tests a solver of your own against this one, with proptest. Put yours in `my_solver`.

use marble_escape::{Board, Limit, Solver, Tilt};
use proptest::prelude::*;
use proptest::sample::subsequence;

const LIMIT: u16 = 5;

/// Tries every sequence of tilts, the shortest first.
fn my_solver(board: Board) -> Option<u16> {
    (1..=LIMIT).find(|&length| {
        (0..1usize << (2 * length)).any(|sequence| {
            let tilts = (0..length).map(|tilt| Tilt::ALL[sequence >> (2 * tilt) & 3]);
            board.play(tilts).any(|position| position.is_won())
        })
    })
}

fn any_board() -> impl Strategy<Value = Board> {
    (2..=8usize, 2..=8usize).prop_flat_map(|(rows, columns)| {
        let cells =
            proptest::collection::vec(prop_oneof![3 => Just('.'), 1 => Just('#')], rows * columns);
        let places = subsequence(Vec::from_iter(0..rows * columns), 3).prop_shuffle();
        (cells, places).prop_map(move |(mut cells, places)| {
            for (place, piece) in places.into_iter().zip(['R', 'B', 'O']) {
                cells[place] = piece;
            }
            let border = "#".repeat(columns + 2);
            let rows: String =
                cells.chunks(columns).map(|row| format!("#{}#/", String::from_iter(row))).collect();
            format!("{border}/{rows}{border}").parse().unwrap()
        })
    })
}

fn main() {
    proptest!(|(board in any_board())| {
        let expected = Solver::new().with_limit(Limit::Tilts(LIMIT)).fewest_tilts(&board);
        prop_assert_eq!(my_solver(board), expected);
    });
    println!("my_solver agrees on every board tried");
}
