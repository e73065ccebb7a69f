//! The library's types as Python's classes. Their comments are the docstrings.

use marble_escape::{Cell, Tilt};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::arguments;

type Place = (usize, usize);
/// What makes an object again, and its argument.
type Recipe<'py, Argument> = (Bound<'py, PyAny>, (Argument,));

fn place(cell: Cell) -> Place {
    (cell.row(), cell.column())
}

fn letters(tilts: &[Tilt]) -> String {
    tilts.iter().map(|tilt| tilt.letter()).collect()
}

/// A puzzle, from text in any spelling. It is always valid, hashable and picklable.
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

#[pymethods]
impl Board {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Board> {
        arguments::one_board(text).map(Board)
    }

    /// The rows and columns, with the border.
    #[getter]
    fn size(&self) -> Place {
        (self.0.rows(), self.0.columns())
    }

    /// Where red starts: its row and column, from 0 at the top left.
    #[getter]
    fn red(&self) -> Place {
        place(self.0.red())
    }

    /// Where blue starts.
    #[getter]
    fn blue(&self) -> Place {
        place(self.0.blue())
    }

    /// Where the hole is.
    #[getter]
    fn hole(&self) -> Place {
        place(self.0.hole())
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

    /// The one of its eight turned and mirrored images that stands for them all.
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
        let tilts = Tilt::parse_all(&arguments::moves(moves)?);
        let tilts =
            tilts.map_err(|error| PyValueError::new_err(format!("these are no moves: {error}")))?;
        let class = moves.py().import("marble_escape._types")?.getattr("Position")?;
        let positions = self.0.play(tilts);
        positions
            .map(|at| {
                class.call1((at.red().map(place), at.blue().map(place), at.is_won(), at.is_lost()))
            })
            .collect()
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
/// >>> len(solution), str(solution), list(solution)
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
