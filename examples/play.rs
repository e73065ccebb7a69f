//! A game with hints: `cargo run --example play`, or with a board as the argument.
//! Type a tilt (`l` or `left`), `hint` or `undo`.

use std::error::Error;
use std::{env, io};

use marble_escape::{Board, Generator, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = match env::args().nth(1) {
        Some(text) => text.parse()?,
        None => {
            let generator = Generator::new(std::process::id().into()).with_size(Size::new(7, 7)?);
            generator.with_tilts(5..=8).boards()?.next().ok_or("there is no such board")?
        }
    };
    let analysis = board.analyse();
    let (mut position, mut history, mut lines) = (board.start(), Vec::new(), io::stdin().lines());
    while !position.is_won() {
        match (board.with_position(position), analysis.fewest_tilts_from(position)) {
            (Ok(now), Some(to_go)) => println!("{now:#}\n{to_go} to go"),
            (Ok(now), None) => println!("{now:#}\nThis can no longer be won: undo"),
            (Err(_), _) => println!("Blue has dropped: undo"),
        }
        let Some(line) = lines.next() else { return Ok(()) };
        match line?.trim() {
            "hint" => println!("Try {:?}", analysis.first_tilts_from(position)),
            "undo" => position = history.pop().unwrap_or(position),
            word => match word.parse() {
                Ok(tilt) => {
                    history.push(position);
                    position = board.tilt(position, tilt);
                }
                Err(error) => println!("{error}; or hint, or undo"),
            },
        }
    }
    println!("Won in {} tilts", history.len());
    Ok(())
}
