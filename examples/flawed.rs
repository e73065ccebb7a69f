//! A solution to problem 13460 with a mistake of your choice, for `judge` to find:
//!
//! ```text
//! cargo build --example flawed
//! marble-escape judge -- target/debug/examples/flawed wrong-marble-steps-back
//! ```
//!
//! With no argument it is right.

use std::collections::{HashSet, VecDeque};
use std::{env, io};

const MISTAKES: [&str; 5] = [
    "one-tilt-too-many",
    "wrong-marble-steps-back",
    "blue-cannot-drop",
    "rolls-at-most-six-cells",
    "small-queue",
];

fn main() -> io::Result<()> {
    let mistake = env::args().nth(1).unwrap_or_default();
    assert!(mistake.is_empty() || MISTAKES.contains(&&*mistake), "choose from {MISTAKES:?}");
    let text = io::read_to_string(io::stdin())?;
    let rows: Vec<&str> = text.lines().skip(1).collect();
    println!("{}", solve(rows.concat().as_bytes(), rows[0].len() as isize, &mistake));
    Ok(())
}

fn solve(cells: &[u8], width: isize, mistake: &str) -> i32 {
    let at = |cell: isize| cells[cell as usize];
    let find = |piece| (0..).find(|&cell| at(cell) == piece).unwrap();
    let roll = |mut cell: isize, step: isize, can_drop: bool| {
        for _ in 0..if mistake == "rolls-at-most-six-cells" { 6 } else { 7 } {
            if at(cell + step) != b'#' && !(can_drop && at(cell) == b'O') {
                cell += step;
            }
        }
        cell
    };
    let limit = if mistake == "one-tilt-too-many" { 11 } else { 10 };

    let (mut queue, mut seen) = (VecDeque::from([(find(b'R'), find(b'B'), 1)]), HashSet::new());
    while let Some((red, blue, tilt)) = queue.pop_front().filter(|&(_, _, tilt)| tilt <= limit) {
        for step in [-width, -1, 1, width] {
            let (mut new_red, mut new_blue) =
                (roll(red, step, true), roll(blue, step, mistake != "blue-cannot-drop"));
            if at(new_blue) == b'O' {
                continue;
            }
            if at(new_red) == b'O' {
                return tilt;
            }
            if new_red == new_blue {
                let red_is_behind = (red < blue) == (step > 0);
                let is_confused = mistake == "wrong-marble-steps-back" && step == -width;
                *if red_is_behind != is_confused { &mut new_red } else { &mut new_blue } -= step;
            }
            let has_room = mistake != "small-queue" || seen.len() < 100;
            if has_room && seen.insert((new_red, new_blue)) {
                queue.push_back((new_red, new_blue, tilt + 1));
            }
        }
    }
    -1
}
