"""Checks of the arguments that many calls share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from . import _cells
from ._native import Board

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = None) -> object: ...


BoardLike: TypeAlias = "Board | str | bytes | Sequence[str] | NDArray[numpy.integer[Any]]"
Column: TypeAlias = Iterable[object] | ArrowStream | ArrowArray
Errors: TypeAlias = Literal["raise", "mask"]


def many_boards(boards: Column, name: str = "boards") -> Column | _cells.Cells:
    """What the native half takes for any container of boards."""
    boards = column(boards, name)
    return _cells.portions(boards) if _cells.is_array_of_numbers(boards) else boards


def column(items: Column, name: str) -> Column:
    if isinstance(items, str | bytes | Board):
        raise TypeError(f"{name} must be a list or the like, not one {type(items).__name__}")
    if hasattr(items, "columns"):
        if _is_pandas(items) or not hasattr(items, "__arrow_c_stream__"):
            raise TypeError(f"{name} must be one column, not a whole table")
    elif isinstance(items, Iterable) and _holds_python_objects(items):
        return iter(items)
    return items


def _is_pandas(items: object) -> bool:
    return hasattr(type(items), "iloc")


def _holds_python_objects(items: object) -> bool:
    """pandas and Polars offer every column as Arrow, also one that does not survive the way."""
    dtype = getattr(items, "dtype", None)
    if _is_pandas(items):
        return getattr(dtype, "storage", None) != "pyarrow"
    return any(name in str(dtype) for name in ("Object", "Null", "Int128"))


def masks(errors: Errors) -> bool:
    if errors not in ("raise", "mask"):
        raise ValueError('errors must be "raise" or "mask"')
    return errors == "mask"
