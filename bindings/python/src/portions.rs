//! Many boards, from any container, a portion at a time.

use marble_escape::Board;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::arguments::Sides;
use crate::arrow::{Column, Values};
use crate::damage::{Damage, board_at};
use crate::{classes, spelling};

/// So many boards are taken between two looks at the signals, and worked on without the GIL.
pub const PORTION: usize = 16_384;

/// What `_cells.py` makes of an array.
#[derive(FromPyObject)]
pub struct Cells<'py> {
    pub size: Sides,
    pub boards: usize,
    /// Yields the bytes of [`PORTION`] boards at a time.
    pub portions: Bound<'py, PyIterator>,
}

enum Container<'py> {
    Objects(Bound<'py, PyIterator>),
    Arrow(Column),
    Cells(Cells<'py>),
}

pub struct Portions<'py> {
    py: Python<'py>,
    container: Container<'py>,
    allows_damage: bool,
}

#[derive(Default)]
pub struct Portion {
    /// How many places the earlier portions had.
    pub start: usize,
    pub valid: Vec<Board>,
    /// For each place, whether its board is valid.
    pub places: Vec<bool>,
    first_damage: Option<(usize, Damage)>,
}

impl Portion {
    /// Puts the results for the valid boards in their places, with `None` for the damaged ones.
    pub fn spread<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = Option<T>> {
        let mut results = results.into_iter();
        self.places.iter().map(move |is_valid| is_valid.then(|| results.next())?)
    }

    fn end(&self) -> usize {
        self.start + self.places.len()
    }

    #[inline]
    fn push(&mut self, board: Result<Board, Damage>) {
        let (index, is_valid) = (self.end(), board.is_ok());
        match board {
            Ok(board) => self.valid.push(board),
            Err(damage) => _ = self.first_damage.get_or_insert((index, damage)),
        }
        self.places.push(is_valid);
    }
}

impl<'py> Portions<'py> {
    pub fn of(boards: &Bound<'py, PyAny>, allows_damage: bool) -> PyResult<Portions<'py>> {
        let py = boards.py();
        let container =
            if boards.is_instance(&py.import("marble_escape._cells")?.getattr("Cells")?)? {
                Container::Cells(boards.extract()?)
            } else if let Some(column) = Column::open(boards, Values::TextOrLists)? {
                Container::Arrow(column)
            } else {
                Container::Objects(boards.try_iter()?)
            };
        Ok(Portions { py, container, allows_damage })
    }

    /// How many boards there are at least. An array may stand for more than the memory holds.
    pub fn at_least(&self) -> usize {
        if let Container::Cells(cells) = &self.container { cells.boards } else { 0 }
    }

    pub fn for_each(self, mut take: impl FnMut(&Portion) -> PyResult<()>) -> PyResult<()> {
        self.fold((), |(), portion| take(portion))
    }

    pub fn fold<T>(
        mut self,
        mut result: T,
        mut take: impl FnMut(T, &Portion) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut portion = Portion::default();
        loop {
            self.fill(&mut portion)?;
            if let Some((index, damage)) =
                portion.first_damage.take().filter(|_| !self.allows_damage)
            {
                return Err(damage.into_exception(self.py, board_at(index)));
            }
            result = take(result, &portion)?;
            self.py.check_signals()?;
            if portion.places.len() < PORTION {
                return Ok(result);
            }
            portion.start = portion.end();
            portion.valid.clear();
            portion.places.clear();
        }
    }

    fn fill(&mut self, portion: &mut Portion) -> PyResult<()> {
        let py = self.py;
        match &mut self.container {
            Container::Objects(items) => {
                for item in items.take(PORTION) {
                    let board = classes::Board::read(&item?);
                    portion.push(board.map_err(|error| with_place(py, error, portion.end()))?);
                    if portion.first_damage.is_some() && !self.allows_damage {
                        break;
                    }
                }
            }
            Container::Arrow(column) => py.detach(|| {
                column.read(PORTION, |text| {
                    let missing = || Err(Damage::Missing("null".to_owned()));
                    portion.push(text.map_or_else(missing, |text| spelling::parse_bytes(&text)));
                })
            })?,
            Container::Cells(Cells { size: Sides(size), portions, .. }) => {
                let Some(bytes) = portions.next().transpose()? else { return Ok(()) };
                let boards =
                    bytes.cast::<PyBytes>()?.as_bytes().chunks(size.rows() * size.columns());
                py.detach(|| {
                    for cells in boards {
                        portion.push(Board::from_cells(*size, cells).map_err(Damage::InCells));
                    }
                });
            }
        }
        Ok(())
    }
}

fn with_place(py: Python<'_>, error: PyErr, index: usize) -> PyErr {
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(format!("{}{}", board_at(index), error.value(py)))
    } else {
        error
    }
}
