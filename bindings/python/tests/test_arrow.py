import duckdb
import numpy
import pandas
import polars
import pyarrow
import pytest
from common import LOST, NO_HOLE, WIN_IN_TWO

import marble_escape as me


class OnlyArrow:
    """A column that can give no Python objects."""

    def __init__(self, column):
        for method in ("__arrow_c_array__", "__arrow_c_stream__"):
            if hasattr(column, method):
                setattr(self, method, getattr(column, method))


def rows(texts):
    return [text and text.split("/") for text in texts]


def from_duckdb(texts):
    return duckdb.connect().from_arrow(pyarrow.table({"board": texts}))


COLUMNS = {
    **{
        kind: lambda texts, kind=kind: pyarrow.array(["x", *texts], getattr(pyarrow, kind)())[1:]
        for kind in (
            "string",
            "large_string",
            "string_view",
            "binary",
            "large_binary",
            "binary_view",
        )
    },
    "chunks": lambda texts: pyarrow.chunked_array([texts[:9], [], texts[9:]], pyarrow.string()),
    "dictionary": lambda texts: pyarrow.array(texts).dictionary_encode(),
    "lists": lambda texts: pyarrow.array([["x"], *rows(texts)])[1:],
    "table": lambda texts: pyarrow.record_batch({"board": ["x", *texts]})[1:],
    "polars": polars.Series,
    "polars categories": lambda texts: polars.Series(texts, dtype=polars.Categorical),
    "polars lists": lambda texts: polars.Series(rows(texts)),
    "pandas": lambda texts: pandas.Series(texts, dtype="string[pyarrow]"),
    "duckdb": from_duckdb,
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_every_kind_of_column_gives_the_answers_of_a_list(kind, lines, counts):
    texts = [None, *lines, "short", NO_HOLE, None]
    for column in (COLUMNS[kind](texts), OnlyArrow(COLUMNS[kind](texts))):
        assert me.fewest_tilts(column, errors="mask").tolist() == [None, *counts, None, None, None]
    with pytest.raises(me.ParseError, match=rf"index {len(lines)}\).* not null"):
        me.fewest_tilts(COLUMNS[kind]([*lines, None]))


def test_every_call_takes_a_column_and_masks_its_nulls():
    column = OnlyArrow(polars.Series([WIN_IN_TWO, None]))
    replies = OnlyArrow(polars.Series(["RD", "RD"]))
    assert me.solve_each(column, errors="mask") == [me.solve(WIN_IN_TWO), None]
    assert me.tilts_by_first(column, errors="mask").tolist() == [[3, 3, 2, 3], [None] * 4]
    assert me.to_array(column, errors="mask").mask.sum(axis=(1, 2)).tolist() == [0, 100]
    assert me.verify_each(column, replies) == ["right", "invalid"]
    assert me.score_each(column, replies, errors="mask").tolist() == [1, None]
    with pytest.raises(me.ParseError, match="index 1"):
        me.verify_each(column, replies, errors="raise")


def test_claims_keep_their_places_across_chunks(lines, counts):
    claims = [str(count) for count in counts]
    claims = pyarrow.chunked_array([claims[:5], claims[5:-1], [None]])
    assert me.verify_each(from_duckdb(lines), claims) == ["right"] * len(lines[1:]) + ["unreadable"]
    assert set(me.verify_each(lines, pyarrow.array(counts))) == {"right"}


def test_two_queries_of_one_connection_are_read_side_by_side():
    table = duckdb.connect().sql(f"SELECT '{LOST}' AS board, '-1' AS reply FROM range(40000)")
    assert me.score_each(table["board"], table["reply"]).tolist() == [1] * 40_000


def test_odd_columns_are_read():
    nulls = [pyarrow.nulls(2), polars.Series([None, None]), polars.Series([1.5, None])]
    nulls += [pyarrow.array([None, None], pyarrow.string()).dictionary_encode()]
    for column in nulls:
        assert me.fewest_tilts(column, errors="mask").tolist() == [None, None]
    of_rows = polars.Series(rows([LOST, None, LOST]), dtype=polars.Array(polars.String, 3))[1:]
    assert me.fewest_tilts(of_rows, errors="mask").tolist() == [None, -1]
    objects = polars.Series([me.Board(WIN_IN_TWO)], dtype=polars.Object)
    assert me.fewest_tilts(objects).tolist() == [2]
    assert me.fewest_tilts(pyarrow.chunked_array([], pyarrow.string())).tolist() == []


@pytest.mark.parametrize(
    "column",
    [
        pyarrow.array([1, 2]),
        OnlyArrow(pyarrow.array([1.5])),
        pyarrow.table({"id": [1]}),
        pyarrow.table({"id": [1], "board": [LOST]}),
        polars.DataFrame({"id": [1], "board": [LOST]}),
    ],
)
def test_a_column_of_another_type_or_a_whole_table_is_refused(column):
    with pytest.raises(TypeError):
        me.fewest_tilts(column, errors="mask")


def test_a_corrupt_column_is_damage_and_no_crash():
    offsets = numpy.array([0, 2**30, 0, len(LOST)], numpy.int32)
    buffers = [None, pyarrow.py_buffer(offsets), pyarrow.py_buffer(LOST.encode())]
    text = pyarrow.Array.from_buffers(pyarrow.string(), 3, buffers)
    keys = pyarrow.DictionaryArray.from_arrays([9, -1, 0], [LOST], safe=False)
    for column in (text, keys):
        assert me.fewest_tilts(column, errors="mask").tolist() == [None, None, -1]


def test_a_stream_that_fails_raises():
    def batches():
        yield pyarrow.record_batch({"board": [LOST]})
        raise OSError("the disk is gone")

    stream = pyarrow.RecordBatchReader.from_batches(pyarrow.schema({"board": "string"}), batches())
    with pytest.raises(ValueError, match="the disk is gone"):
        me.fewest_tilts(stream, errors="mask")
