//! The library's types as Python's classes. Their comments are the docstrings.

use marble_escape::{BoardError, Cell, Position, Symmetry, Tilt};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::damage::{self, Damage};
use crate::{arguments, spelling};

type Coordinates = (usize, usize);
/// What makes an object again, and its argument.
type Recipe<'py, Argument> = (Bound<'py, PyAny>, (Argument,));

fn coordinates(cell: Cell) -> Coordinates {
    (cell.row(), cell.column())
}

/// Red's row and column, and blue's. A marble that has dropped has none.
#[derive(Clone, Copy)]
struct Marbles(Option<[isize; 2]>, Option<[isize; 2]>);

impl FromPyObject<'_, '_> for Marbles {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Marbles> {
        let marble =
            |index| value.get_item(index).and_then(|coordinates| coordinates.extract()).ok();
        let marbles = marble(0).zip(marble(1)).map(|(red, blue)| Marbles(red, blue));
        marbles.ok_or_else(|| PyTypeError::new_err("give one Position, or red's cell and blue's"))
    }
}

impl Marbles {
    fn position(self) -> Result<Position, BoardError> {
        let cell = |coordinates: Option<[isize; 2]>| {
            let [row, column] = coordinates.ok_or(BoardError::GameOver)?;
            Cell::new(row.cast_unsigned(), column.cast_unsigned())
        };
        Position::new(cell(self.0)?, cell(self.1)?)
    }
}

fn letters(tilts: &[Tilt]) -> String {
    tilts.iter().map(|tilt| tilt.letter()).collect()
}

/// A puzzle, from text in any spelling, a list of rows or an array of cells. It is always valid,
/// hashable and picklable.
///
/// >>> board = Board('''
/// ...     #######
/// ...     #R...B#
/// ...     ####O##
/// ...     #######''')
/// >>> str(board), board.size, board.hole
/// ('#######/#R...B#/####O##/#######', (4, 7), (2, 4))
#[pyclass(module = "marble_escape", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Board(pub marble_escape::Board);

impl Board {
    /// A `Board`, or any spelling of one.
    #[inline]
    pub fn read(value: &Bound<'_, PyAny>) -> PyResult<Result<marble_escape::Board, Damage>> {
        value
            .cast_exact::<Board>()
            .map_or_else(|_| spelling::board(value), |board| Ok(Ok(board.get().0)))
    }
}

#[pymethods]
impl Board {
    #[new]
    pub fn new(text: &Bound<'_, PyAny>) -> PyResult<Board> {
        Board::read(text)?.map(Board).map_err(|damage| match damage {
            Damage::Missing(_) => PyTypeError::new_err(damage.to_string()),
            _ => damage.into_exception(text.py(), ""),
        })
    }

    /// The rows and columns, with the border.
    #[getter]
    fn size(&self) -> Coordinates {
        (self.0.rows(), self.0.columns())
    }

    /// Where red starts: its row and column, from 0 at the top left.
    #[getter]
    fn red(&self) -> Coordinates {
        coordinates(self.0.red())
    }

    /// Where blue starts.
    #[getter]
    fn blue(&self) -> Coordinates {
        coordinates(self.0.blue())
    }

    /// Where the hole is.
    #[getter]
    fn hole(&self) -> Coordinates {
        coordinates(self.0.hole())
    }

    /// Whether there is a wall there. All outside the board is wall.
    fn is_wall(&self, row: isize, column: isize) -> bool {
        self.0.is_wall(row.cast_unsigned(), column.cast_unsigned())
    }

    /// The size line and the rows, as the judge gives them to a solution.
    ///
    /// >>> Board("#####/#ROB#/#####").judge_format()
    /// '3 5\n#####\n#ROB#\n#####\n'
    fn judge_format(&self) -> String {
        format!("{:#}\n", self.0)
    }

    /// A question for a language model, whose reply `score` can read. It has the rules and the
    /// board, and gives nothing away. The words may change in a later release.
    ///
    /// >>> "\n#####\n#ROB#\n#####\n" in Board("#####/#ROB#/#####").prompt()
    /// True
    fn prompt(&self) -> String {
        self.0.prompt()
    }

    /// The board turned or mirrored, which does not change its answer.
    ///
    /// `symmetry` is "turn_clockwise", "turn_anticlockwise", "turn_half", "mirror_left_right",
    /// "mirror_top_bottom", "transpose", "anti_transpose" or "identity".
    ///
    /// >>> Board("#####/#ROB#/#####").transformed("turn_clockwise")
    /// Board('###/#R#/#O#/#B#/###')
    fn transformed(&self, symmetry: &str) -> PyResult<Board> {
        let names = Symmetry::ALL.map(damage::name);
        let index = names.iter().position(|name| name == symmetry).ok_or_else(|| {
            PyValueError::new_err(format!("symmetry must be one of {}", names.join(", ")))
        })?;
        Ok(Board(self.0.transformed(Symmetry::ALL[index])))
    }

    /// The same board for all eight of its rotations and mirror images.
    ///
    /// >>> Board("###/#B#/#O#/#R#/###").canonical()
    /// Board('#####/#ROB#/#####')
    fn canonical(&self) -> Board {
        Board(self.0.canonical().0)
    }

    /// Counts its solutions and positions, with no limit on the tilts.
    ///
    /// >>> Board("#######/#..O#B#/#.#.###/#R..###/#######").analyse()
    /// Analysis(fewest_tilts=2, solutions=2, first_tilts='RU', positions=3)
    fn analyse(&self) -> Analysis {
        Analysis(self.0.analyse(), self.0)
    }

    /// The position after each tilt. The game ends, and the list with it, when a marble drops.
    ///
    /// >>> first, last = Board("#######/#R...B#/####O##/#######").play("RD")
    /// >>> first.red, last.red, last.is_won
    /// ((1, 4), None, True)
    fn play<'py>(&self, moves: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let tilts = Tilt::parse_all(&arguments::words(moves)?);
        let tilts =
            tilts.map_err(|error| PyValueError::new_err(format!("these are no moves: {error}")))?;
        let class = moves.py().import("marble_escape._types")?.getattr("Position")?;
        let positions = self.0.play(tilts);
        positions
            .map(|at| {
                class.call1((
                    at.red().map(coordinates),
                    at.blue().map(coordinates),
                    at.is_won(),
                    at.is_lost(),
                ))
            })
            .collect()
    }

    /// The board with its marbles where a position of `play` has them, to go on from there.
    ///
    /// A pair of cells, red's and blue's, will do too. It raises `ValueError` if a marble has
    /// dropped or is not on the floor.
    ///
    /// >>> board = Board("#######/#R...B#/####O##/#######")
    /// >>> board.with_position(board.play("R")[-1])
    /// Board('#######/#...RB#/####O##/#######')
    fn with_position(&self, position: Marbles) -> PyResult<Board> {
        let board = position.position().and_then(|position| self.0.with_position(position));
        board.map(Board).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    /// The tilts that begin a shortest solution, from the start or from a position of `play`.
    ///
    /// They are in the order of the alphabet. There are none if the game is over or cannot be won.
    ///
    /// >>> board = Board("#######/#R...B#/####O##/#######")
    /// >>> board.hint(), [board.hint(position) for position in board.play("RD")]
    /// ('R', ['D', ''])
    #[pyo3(signature = (position = None))]
    fn hint(&self, position: Option<Marbles>) -> PyResult<String> {
        let board = match position {
            None => self.0,
            Some(Marbles(None, _) | Marbles(_, None)) => return Ok(String::new()),
            Some(marbles) => self.with_position(marbles)?.0,
        };
        Ok(letters(board.analyse().first_tilts()))
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, String> {
        (py.get_type::<Board>().into_any(), (self.0.to_string(),))
    }
}

/// A shortest way to win a board: of all that are as short, the first in the alphabet.
///
/// >>> solution = solve("#######/#R...B#/####O##/#######")
/// >>> len(solution), solution.moves, list(solution)
/// (2, 'RD', ['R', 'D'])
#[pyclass(module = "marble_escape", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Solution(pub marble_escape::Solution);

#[pymethods]
impl Solution {
    /// The board that it solves.
    #[getter]
    fn board(&self) -> Board {
        Board(*self.0.board())
    }

    /// The tilts' initials, as `str` gives them.
    #[getter]
    fn moves(&self) -> String {
        self.0.to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __len__(&self) -> usize {
        self.0.tilts().len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyString::new(py, &self.__str__()).try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Solution {}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py, Board>> {
        Ok((py.import("marble_escape")?.getattr("_solve_with_no_limit")?, (self.board(),)))
    }
}

/// What `Board.analyse` finds.
#[pyclass(module = "marble_escape", frozen)]
pub struct Analysis(marble_escape::Analysis, marble_escape::Board);

#[pymethods]
impl Analysis {
    /// The fewest tilts that win, or None.
    #[getter]
    fn fewest_tilts(&self) -> Option<u16> {
        self.0.fewest_tilts()
    }

    /// How many shortest sequences of tilts win.
    #[getter]
    fn solutions(&self) -> u64 {
        self.0.solutions()
    }

    /// The tilts that begin one of them, in the order of the alphabet.
    #[getter]
    fn first_tilts(&self) -> String {
        letters(self.0.first_tilts())
    }

    /// How many positions with both marbles on the board can be reached, the start included.
    #[getter]
    fn positions(&self) -> usize {
        self.0.positions()
    }

    fn __repr__(&self) -> String {
        let fewest_tilts = self.fewest_tilts().map_or("None".to_owned(), |tilts| tilts.to_string());
        let (solutions, first_tilts, positions) =
            (self.solutions(), self.first_tilts(), self.positions());
        format!(
            "Analysis(fewest_tilts={fewest_tilts}, solutions={solutions}, first_tilts='{first_tilts}', positions={positions})"
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py, Board>> {
        Ok((py.get_type::<Board>().getattr("analyse")?, (Board(self.1),)))
    }
}
