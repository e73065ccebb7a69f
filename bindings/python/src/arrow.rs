//! A column of text from pyarrow, Polars, DuckDB and the like, read with no Python objects.
//!
//! Nobody has validated what comes through Arrow's C interface. So every offset is checked here,
//! and a value that lies outside its buffer counts as null.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{ByteArrayType, ByteViewType};
use arrow_array::{
    Array, ArrayRef, GenericByteArray, GenericByteViewArray, OffsetSizeTrait,
    downcast_dictionary_array,
};
use arrow_schema::{ArrowError, DataType};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3_arrow::input::AnyArray;

pub struct Column {
    chunks: Box<dyn Iterator<Item = Result<ArrayRef, ArrowError>> + Send>,
    /// What is left of the last chunk.
    rest: Option<ArrayRef>,
}

/// What a column's values must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Text,
    /// A list stands for its items, one a line.
    TextOrLists,
}

impl Column {
    /// `None` for anything but an Arrow column of such values, or a table of one such column.
    pub fn open(value: &Bound<'_, PyAny>, values: Values) -> PyResult<Option<Column>> {
        if !value.hasattr("__arrow_c_stream__")? && !value.hasattr("__arrow_c_array__")? {
            return Ok(None);
        }
        let chunks = value.extract::<AnyArray>()?.into_reader()?;
        match chunks.field().data_type() {
            kind if holds(kind, values) => Ok(Some(Column { chunks, rest: None })),
            DataType::Struct(columns) if columns.len() != 1 => {
                Err(PyTypeError::new_err("give one column, not a whole table"))
            }
            DataType::Struct(columns) => Err(no_text(columns[0].data_type())),
            kind if !value.hasattr("__iter__")? => Err(no_text(kind)),
            _ => Ok(None),
        }
    }

    /// Takes in all chunks now. DuckDB runs only one query of a connection at a time.
    pub fn fetched(self) -> Column {
        Column { chunks: Box::new(self.chunks.collect::<Vec<_>>().into_iter()), ..self }
    }

    /// Hands `take` the next `count` values, or all that are left. The GIL must be released, since
    /// the column's source may need it on another thread.
    pub fn read(
        &mut self,
        mut count: usize,
        mut take: impl FnMut(Option<Cow<'_, [u8]>>),
    ) -> PyResult<()> {
        while count > 0
            && let Some(chunk) = self.rest.take().map(Ok).or_else(|| self.chunks.next())
        {
            let chunk = chunk.map_err(|error| PyValueError::new_err(error.to_string()))?;
            let length = count.min(chunk.len());
            (0..length).map(texts(&chunk)).for_each(&mut take);
            self.rest = (length < chunk.len()).then(|| chunk.slice(length, chunk.len() - length));
            count -= length;
        }
        Ok(())
    }
}

fn no_text(kind: &DataType) -> PyErr {
    PyTypeError::new_err(format!("the Arrow column must hold text, not {kind}"))
}

fn holds(kind: &DataType, values: Values) -> bool {
    use DataType::*;
    match kind {
        Null | Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView => true,
        Dictionary(_, words) => holds(words, values),
        Struct(columns) => columns.len() == 1 && holds(columns[0].data_type(), values),
        List(item) | LargeList(item) | FixedSizeList(item, _) => {
            values == Values::TextOrLists && holds(item.data_type(), Values::Text)
        }
        _ => false,
    }
}

/// From a row to its text.
type Texts<'a> = Box<dyn Fn(usize) -> Option<Cow<'a, [u8]>> + 'a>;

fn texts(array: &dyn Array) -> Texts<'_> {
    match array.data_type() {
        DataType::Utf8 => by_offsets(array.as_string::<i32>()),
        DataType::LargeUtf8 => by_offsets(array.as_string::<i64>()),
        DataType::Binary => by_offsets(array.as_binary::<i32>()),
        DataType::LargeBinary => by_offsets(array.as_binary::<i64>()),
        DataType::Utf8View => by_views(array.as_string_view()),
        DataType::BinaryView => by_views(array.as_binary_view()),
        DataType::List(_) => by_list_offsets::<i32>(array),
        DataType::LargeList(_) => by_list_offsets::<i64>(array),
        DataType::FixedSizeList(_, length) => {
            let (lines, length) = (array.as_fixed_size_list().values(), *length as usize);
            joined(array, lines, move |row| Some(row * length..(row + 1) * length))
        }
        DataType::Struct(_) => unless_null(array, texts(array.as_struct().column(0))),
        _ => downcast_dictionary_array!(
            array => {
                let words = texts(array.values());
                unless_null(array, move |row| words(array.key(row)?))
            }
            _ => Box::new(|_| None)
        ),
    }
}

fn unless_null<'a>(
    array: &'a dyn Array,
    text: impl Fn(usize) -> Option<Cow<'a, [u8]>> + 'a,
) -> Texts<'a> {
    let (rows, nulls) = (array.len(), array.nulls());
    Box::new(move |row| {
        (row < rows && nulls.is_none_or(|nulls| nulls.is_valid(row))).then(|| text(row))?
    })
}

fn span(offsets: &[impl OffsetSizeTrait], row: usize) -> Option<Range<usize>> {
    Some(offsets.get(row)?.to_usize()?..offsets.get(row + 1)?.to_usize()?)
}

fn by_offsets<T: ByteArrayType>(array: &GenericByteArray<T>) -> Texts<'_> {
    let (offsets, bytes) = (array.value_offsets(), array.value_data());
    unless_null(array, move |row| Some(bytes.get(span(offsets, row)?)?.into()))
}

/// A view is four words: the length, and then either the text itself or its first bytes, the number
/// of its buffer and its offset there.
fn by_views<T: ByteViewType>(array: &GenericByteViewArray<T>) -> Texts<'_> {
    const LONGEST_INLINE: usize = 12;
    let (views, _) = array.views().inner().as_slice().as_chunks::<16>();
    let buffers: Vec<_> = array.data_buffers().iter().map(|buffer| buffer.as_slice()).collect();
    unless_null(array, move |row| {
        let view = views.get(row)?;
        let word = |index: usize| u32::from_le_bytes(view.as_chunks().0[index]) as usize;
        let bytes = match word(0) {
            ..=LONGEST_INLINE => &view[4..],
            _ => buffers.get(word(2))?.get(word(3)..)?,
        };
        Some(bytes.get(..word(0))?.into())
    })
}

fn by_list_offsets<Offset: OffsetSizeTrait>(array: &dyn Array) -> Texts<'_> {
    let lists = array.as_list::<Offset>();
    joined(array, lists.values(), |row| span(lists.value_offsets(), row))
}

fn joined<'a>(
    lists: &'a dyn Array,
    lines: &'a dyn Array,
    span: impl Fn(usize) -> Option<Range<usize>> + 'a,
) -> Texts<'a> {
    let line = texts(lines);
    unless_null(lists, move |row| {
        Some(span(row)?.map(&line).collect::<Option<Vec<_>>>()?.join(&b'\n').into())
    })
}
