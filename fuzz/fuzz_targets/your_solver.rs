//! Your own solver against the library. Put it in place of `solve`, and run
//! `cargo fuzz run -s none your_solver`. A failure prints the board and both answers.

#![no_main]

use std::collections::VecDeque;

use marble_escape::{Board, Solver};

libfuzzer_sys::fuzz_target!(|board: Board| {
    let expected = Solver::new().fewest_tilts(&board).map_or(-1, i32::from);
    let input = format!("{board:#}\n");
    assert_eq!(solve(&input), expected, "yours is on the left, for this input:\n{input}");
});

/// A row and a column.
type Cell = (usize, usize);

/// Takes the input of Baekjoon 13460, and returns the fewest tilts, or -1 if ten are not enough.
fn solve(input: &str) -> i32 {
    let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let mut seen = [[[[false; 10]; 10]; 10]; 10];
    let mut queue = VecDeque::from([(find(&grid, b'R'), find(&grid, b'B'), 1)]);
    let hole = find(&grid, b'O');
    while let Some((red, blue, tilts @ ..=10)) = queue.pop_front() {
        for step in [(1, 0), (0, -1), (0, 1), (-1, 0)] {
            let (mut new_red, red_distance) = roll(&grid, red, step);
            let (mut new_blue, blue_distance) = roll(&grid, blue, step);
            if new_blue == hole {
                continue;
            }
            if new_red == hole {
                return tilts;
            }
            // The marble that has rolled further started behind the other, and stops before it.
            if new_red == new_blue {
                let last = if red_distance > blue_distance { &mut new_red } else { &mut new_blue };
                *last = moved(*last, (-step.0, -step.1));
            }
            if !std::mem::replace(&mut seen[new_red.0][new_red.1][new_blue.0][new_blue.1], true) {
                queue.push_back((new_red, new_blue, tilts + 1));
            }
        }
    }
    -1
}

fn find(grid: &[&[u8]], piece: u8) -> Cell {
    let in_row = |row: usize| Some((row, grid[row].iter().position(|&cell| cell == piece)?));
    (0..grid.len()).find_map(in_row).unwrap()
}

/// Where a marble would stop if it were alone, and how far that is.
fn roll(grid: &[&[u8]], mut marble: Cell, step: (isize, isize)) -> (Cell, usize) {
    let (at, mut distance) = (|(row, column): Cell| grid[row][column], 0);
    while at(marble) != b'O' && at(moved(marble, step)) != b'#' {
        (marble, distance) = (moved(marble, step), distance + 1);
    }
    (marble, distance)
}

fn moved((row, column): Cell, (down, right): (isize, isize)) -> Cell {
    (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
}
