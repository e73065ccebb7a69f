//! A solution to problem 13460 with a mistake of your choice, for `judge` to find:
//!
//! ```text
//! cargo build --example flawed
//! marble-escape judge -- target/debug/examples/flawed wrong-marble-steps-back
//! ```
//!
//! With no argument it is right. It answers every board of its input, so it also suits `--batch`.

use std::collections::{HashSet, VecDeque};
use std::{env, io};

const MISTAKES: [&str; 10] = [
    "one-tilt-too-many",
    "wrong-marble-steps-back",
    "blue-cannot-drop",
    "blue-may-drop",
    "rolls-at-most-six-cells",
    "small-queue",
    "keeps-visited",
    "depth-first-one-tilt-too-few",
    "depth-first-leaves-a-mark",
    "depth-first-prunes-too-much",
];

/// The cells of red and blue.
type Marbles = (isize, isize);

struct Game<'a> {
    cells: Vec<u8>,
    width: isize,
    mistake: &'a str,
}

fn main() -> io::Result<()> {
    let mistake = env::args().nth(1).unwrap_or_default();
    assert!(mistake.is_empty() || MISTAKES.contains(&&*mistake), "choose from {MISTAKES:?}");
    let text = io::read_to_string(io::stdin())?;
    let (mut words, mut seen) = (text.split_whitespace(), HashSet::new());
    while let (Some(rows), Some(columns)) = (words.next(), words.next()) {
        let cells = words.by_ref().take(rows.parse().unwrap()).flat_map(str::bytes).collect();
        let game = Game { cells, width: columns.parse().unwrap(), mistake: &mistake };
        if mistake != "keeps-visited" {
            seen.clear();
        }
        let mut best = None;
        if mistake.starts_with("depth-first") {
            game.depth_first(game.start(), 1, &mut seen, &mut best);
        } else {
            best = game.breadth_first(&mut seen);
        }
        println!("{}", best.unwrap_or(-1));
    }
    Ok(())
}

impl Game<'_> {
    fn breadth_first(&self, seen: &mut HashSet<Marbles>) -> Option<i32> {
        let limit = if self.mistake == "one-tilt-too-many" { 11 } else { 10 };
        let mut queue = VecDeque::from([(self.start(), 1)]);
        while let Some((from, tilt)) = queue.pop_front().filter(|&(_, tilt)| tilt <= limit) {
            for to in self.tilts(from) {
                if self.at(to.0) == b'O' {
                    return Some(tilt);
                }
                let has_room = self.mistake != "small-queue" || seen.len() < 100;
                if has_room && seen.insert(to) {
                    queue.push_back((to, tilt + 1));
                }
            }
        }
        None
    }

    /// `way` holds the positions that lead here.
    fn depth_first(
        &self,
        from: Marbles,
        tilt: i32,
        way: &mut HashSet<Marbles>,
        best: &mut Option<i32>,
    ) {
        let limit = if self.mistake == "depth-first-one-tilt-too-few" { 9 } else { 10 };
        let margin = i32::from(self.mistake == "depth-first-prunes-too-much");
        if tilt > limit || best.is_some_and(|best| tilt + margin >= best) || !way.insert(from) {
            return;
        }
        for to in self.tilts(from) {
            if self.at(to.0) == b'O' {
                *best = Some(tilt);
                if self.mistake == "depth-first-leaves-a-mark" {
                    return;
                }
                break;
            }
            self.depth_first(to, tilt + 1, way, best);
        }
        way.remove(&from);
    }

    /// Where the tilts lead that do not drop blue.
    fn tilts(&self, (red, blue): Marbles) -> impl Iterator<Item = Marbles> {
        [-self.width, -1, 1, self.width].into_iter().filter_map(move |step| {
            let mut new_red = self.roll(red, step, true);
            let mut new_blue = self.roll(blue, step, self.mistake != "blue-cannot-drop");
            if self.at(new_blue) == b'O' && self.mistake != "blue-may-drop" {
                return None;
            }
            if new_red == new_blue && self.at(new_red) != b'O' {
                let red_is_behind = (red < blue) == (step > 0);
                let is_confused = self.mistake == "wrong-marble-steps-back" && step == -self.width;
                *if red_is_behind != is_confused { &mut new_red } else { &mut new_blue } -= step;
            }
            Some((new_red, new_blue))
        })
    }

    fn roll(&self, mut cell: isize, step: isize, can_drop: bool) -> isize {
        for _ in 0..if self.mistake == "rolls-at-most-six-cells" { 6 } else { 7 } {
            if self.at(cell + step) != b'#' && !(can_drop && self.at(cell) == b'O') {
                cell += step;
            }
        }
        cell
    }

    fn start(&self) -> Marbles {
        let find = |piece| (0..).find(|&cell| self.at(cell) == piece).unwrap();
        (find(b'R'), find(b'B'))
    }

    fn at(&self, cell: isize) -> u8 {
        self.cells[cell as usize]
    }
}
