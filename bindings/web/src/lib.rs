//! The library as WebAssembly. Boards go both ways in the one-line form, and results come as JSON,
//! whose types are in `page/solver.ts`.

mod drawing;
mod file;

use marble_escape::{Board, FileError, Generator, Input, Limit, ParseError, Size, Solver, Tilt};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

fn damage(error: &ParseError) -> Value {
    let (kind, reason) = (format!("{:?}", error.kind()), error.reason().to_string());
    json!({"kind": kind, "line": error.line(), "column": error.column(), "reason": reason})
}

fn refusal(error: &FileError) -> Value {
    match error {
        FileError::NotText(error) => damage(error),
        FileError::Read(error) if error.kind() == std::io::ErrorKind::Unsupported => {
            json!({"kind": "Compressed"})
        }
        FileError::NoBoard => json!({"kind": "NoBoard"}),
        other => json!({"kind": "Other", "reason": other.to_string()}),
    }
}

/// Each board of a text, or what is wrong with it.
#[wasm_bindgen]
pub fn read(text: &str, most: usize) -> String {
    let places = Input::reader(text.as_bytes()).boards().take(most).map(|place| match place {
        Ok(Ok(board)) => json!({"board": board}),
        Ok(Err(error)) => json!({"damage": damage(&error)}),
        Err(error) => json!({"damage": refusal(&error)}),
    });
    places.collect::<Value>().to_string()
}

/// A board's cells and answers.
#[wasm_bindgen]
pub fn describe(board: &str) -> Result<String, JsError> {
    let board: Board = board.parse()?;
    let walls = (0..board.rows())
        .map(|row| (0..board.columns()).map(|column| board.is_wall(row, column)).collect());
    let solution = Solver::new().with_limit(Limit::None).solve(&board);
    let description = json!({
        "line": board,
        "judgeFormat": format!("{board:#}\n"),
        "walls": walls.collect::<Vec<Vec<_>>>(),
        "hole": board.hole(),
        "solution": solution.as_ref().map(ToString::to_string),
        "isWithinLimit": Solver::new().fewest_tilts(&board).is_some(),
    });
    Ok(description.to_string())
}

/// Where some tilts lead, and how to go on from there.
#[wasm_bindgen]
pub fn play(board: &str, moves: &str) -> Result<String, JsError> {
    let board: Board = board.parse()?;
    let (position, analysis) =
        (board.play(Tilt::parse_all(moves)?).last().unwrap_or(board.start()), board.analyse());
    let game = json!({
        "red": position.red(),
        "blue": position.blue(),
        "isWon": position.is_won(),
        "isLost": position.is_lost(),
        "toGo": analysis.fewest_tilts_from(position),
        "hint": analysis.first_tilts_from(position).first(),
    });
    Ok(game.to_string())
}

/// The solution rolling, or the board if it has none.
#[wasm_bindgen]
pub fn svg(board: &str) -> Result<String, JsError> {
    let board: Board = board.parse()?;
    Ok(Solver::new()
        .with_limit(Limit::None)
        .solve(&board)
        .map_or_else(|| board.to_svg(), |solution| solution.to_svg()))
}

/// A square board whose answer is in the range, which must be easy to reach on it.
#[wasm_bindgen]
pub fn random(side: usize, fewest: u16, most: u16, seed: u32) -> Result<Option<String>, JsError> {
    let generator =
        Generator::new(seed.into()).with_size(Size::new(side, side)?).with_tilts(fewest..=most);
    Ok(generator.boards()?.next().map(|board| board.to_string()))
}
