//! The library as WebAssembly. Boards go both ways in the one-line form, and results come as JSON,
//! whose types are in `page/solver.ts`.

mod drawing;
mod file;
mod messages;

use marble_escape::{Board, FileError, Generator, Input, Limit, Size, Solver, Tilt};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The boards of a text, each sound or damaged, and its warnings.
#[wasm_bindgen]
pub fn read(text: &str) -> String {
    let mut warnings = Vec::new();
    let places: Value = Input::reader(text.as_bytes())
        .on_warning(|warning| warnings.extend(messages::warning(warning)))
        .boards()
        .filter_map(|place| match place {
            Ok(Ok(board)) => Some(json!({"board": board})),
            Ok(Err(error)) => Some(json!({"damage": messages::damage(&error)})),
            Err(FileError::NoBoard) => None,
            Err(error) => Some(json!({"damage": messages::refusal(&error)})),
        })
        .collect();
    json!({"places": places, "warnings": warnings}).to_string()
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

/// The marbles rolling through `moves`. There is a caption for the start, and one for each tilt.
#[wasm_bindgen]
pub fn svg(
    board: &str,
    moves: &str,
    title: &str,
    captions: Vec<String>,
) -> Result<String, JsError> {
    let (board, tilts) = (board.parse::<Board>()?, Tilt::parse_all(moves)?);
    Ok(board.to_captioned_svg(&tilts, title, |tilt| captions[tilt].clone()))
}

/// A square board that needs exactly this many tilts, which must be easy to reach on it.
#[wasm_bindgen]
pub fn random(side: usize, tilts: u16, seed: u32) -> Result<Option<String>, JsError> {
    let generator =
        Generator::new(seed.into()).with_size(Size::new(side, side)?).with_tilts(tilts..=tilts);
    Ok(generator.boards()?.next().map(|board| board.to_string()))
}
