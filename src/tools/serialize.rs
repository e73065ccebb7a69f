//! serde, in the forms that `docs/library.md` lists. What is deserialized is checked.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Cell, Engine, Limit, Position, Size, Solution, Solver, Tilt};

fn parsed<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                parsed(from)
            }
        }
    )*};
}

as_text!(Board, Engine, Size, Tilt);

/// A type that is stored as another: the way there, and the way back, which may fail.
macro_rules! stored_as {
    ($type:ty, $stored:ty, $there:expr, $back:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let there: fn(&$type) -> $stored = $there;
                there(self).serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let back: fn($stored) -> Result<$type, _> = $back;
                back(<$stored>::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as!(Cell, (usize, usize), |cell| (cell.row(), cell.column()), |(row, column)| Cell::new(
    row, column
));

stored_as!(
    Limit,
    Option<u16>,
    |&limit| (limit != Limit::None).then(|| limit.tilts()),
    |tilts| Ok::<_, &str>(tilts.map_or(Limit::None, Limit::Tilts))
);

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    red: Option<Cell>,
    blue: Option<Cell>,
}

stored_as!(
    Position,
    StoredPosition,
    |position| StoredPosition { red: position.red(), blue: position.blue() },
    |StoredPosition { red, blue }| Position::checked(red, blue)
);

#[derive(Serialize, Deserialize)]
struct StoredSolution {
    board: Board,
    moves: String,
}

stored_as!(
    Solution,
    StoredSolution,
    |solution| StoredSolution { board: *solution.board(), moves: solution.to_string() },
    |StoredSolution { board, moves }| {
        let solution = Solver::new().with_limit(Limit::None).solve(&board);
        solution
            .filter(|solution| solution.to_string() == moves)
            .ok_or("these moves are not the board's solution")
    }
);

#[test]
fn values_come_back_and_false_ones_do_not() {
    use serde_json::{from_value, json, to_value};

    let board: Board = "#####/#ROB#/#####".parse().unwrap();
    let won = board.tilt(board.start(), Tilt::Right);
    let limits = [Limit::Tilts(3), Limit::None];
    let values =
        (Solver::new().solve(&board).unwrap(), won, board.size(), Tilt::Up, Engine::Bfs, limits);
    let stored = json!([
        {"board": "#####/#ROB#/#####", "moves": "R"}, {"red": null, "blue": [1, 3]}, "3x5", "U", "bfs", [3, null]
    ]);
    assert_eq!(to_value(&values).unwrap(), stored);
    assert_eq!(values, from_value(stored).unwrap());

    assert!(from_value::<Solution>(json!({"board": "#####/#ROB#/#####", "moves": "L"})).is_err());
    assert!(from_value::<Position>(json!({"red": [0, 0], "blue": [1, 3]})).is_err());
    assert!(from_value::<Cell>(json!([1, 10])).is_err());
}
