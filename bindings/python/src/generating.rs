//! Making boards.

use marble_escape::{Generator, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::room_for;
use crate::classes::Board;
use crate::portions::{PORTION, Portions};
use crate::waiting::interruptible;

/// What `marble_escape.generate` has made of its arguments.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    seed: u64,
    size: Option<(usize, usize)>,
    walls: Option<(usize, usize)>,
    tilts: Option<(u16, u16)>,
    unsolvable: bool,
    even: bool,
    unique: bool,
    needs_blue: bool,
    distinct: Option<String>,
}

impl Settings {
    fn generator(self) -> Result<Generator, Box<dyn std::error::Error>> {
        let mut generator = match self.size {
            Some((rows, columns)) => Generator::new(self.seed).with_size(Size::new(rows, columns)?),
            None => Generator::new(self.seed).with_any_size(),
        };
        if let Some((fewest, most)) = self.walls {
            generator = generator.with_walls(fewest..=most);
        }
        if let Some((fewest, most)) = self.tilts {
            generator = generator.with_tilts(fewest..=most);
        }
        if let Some(distinct) = self.distinct {
            generator =
                generator.distinct(distinct.parse().map_err(|error| format!("distinct: {error}"))?);
        }
        generator = if self.unsolvable { generator.unsolvable() } else { generator };
        generator = if self.unique { generator.unique() } else { generator };
        generator = if self.needs_blue { generator.needs_blue() } else { generator };
        Ok(if self.even { generator.even() } else { generator })
    }
}

#[pyfunction]
pub fn generate<'py>(
    count: usize,
    settings: Settings,
    exclude: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let py = exclude.py();
    let generated = settings.generator().and_then(|generator| Ok(generator.boards()?));
    let generated = generated.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let generated = Portions::of(exclude, false)?.fold(generated, |generated, portion| {
        Ok(py.detach(|| generated.excluding(portion.valid.iter().copied())))
    })?;
    let mut boards = room_for(count, 1)?;
    let boards = interruptible(py, move |is_abandoned| {
        boards.extend(generated.until(is_abandoned).take(count));
        boards
    })?;
    let list = PyList::empty(py);
    for portion in boards.chunks(PORTION) {
        portion.iter().try_for_each(|&board| list.append(Board(board)))?;
        py.check_signals()?;
    }
    Ok(list)
}
