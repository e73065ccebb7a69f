"""numpy arrays on their way to and from the native half.

numpy is imported in each function, so that the command starts without it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ._native import PORTION

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

_Number = TypeVar("_Number", bound="numpy.generic")

_OUT_OF_RANGE = 255


class Cells(NamedTuple):
    """Boards as copies of their bytes, which no other thread can change while they are read."""

    size: tuple[int, ...]
    boards: int
    portions: Iterator[bytes]


def is_array_of_numbers(items: object) -> bool:
    """A column of numbers does not count: in a table, each of them is a damaged board."""
    if not hasattr(items, "__array__") or getattr(items, "ndim", 1) < 2:
        return False
    import numpy

    return numpy.asanyarray(items).dtype.kind in "biufc"


def portions(cells: object) -> Cells:
    array = integers(cells, "cells")
    if array.ndim != 3 or not all(3 <= side <= 10 for side in array.shape[1:]):
        raise ValueError(
            "cells must have the shape (boards, rows, columns), with 3 to 10 rows and columns, "
            f"not {array.shape}"
        )
    starts = range(0, len(array), PORTION)
    return Cells(array.shape[1:], len(array), (as_bytes(array[at : at + PORTION]) for at in starts))


def integers(numbers: object, name: str) -> NDArray[Any]:
    import numpy

    array = numpy.asanyarray(numbers)
    # An empty list becomes an array of floats.
    if array.dtype.kind not in "iu" and array.size > 0:
        raise TypeError(f"{name} must be an array of integers, not of {array.dtype}")
    return array


def as_bytes(numbers: NDArray[Any]) -> bytes:
    """A number that is masked, or that no byte holds, becomes one that is no cell and no tilt."""
    import numpy

    wide = numpy.asarray(numbers)
    narrow = wide.astype(numpy.uint8, order="C", copy=False)
    if wide.dtype != numpy.uint8 or numpy.ma.is_masked(numbers):
        narrow = narrow.copy()
        narrow[(narrow != wide) | numpy.ma.getmaskarray(numbers)] = _OUT_OF_RANGE
    return narrow.tobytes()


def masked(results: NDArray[_Number], is_damaged: NDArray[numpy.bool_]) -> NDArray[_Number]:
    """Masks all of each damaged board's results."""
    import numpy

    mask = numpy.zeros(results.shape, dtype=bool)
    mask[is_damaged] = True
    return numpy.ma.MaskedArray(results, mask=mask, fill_value=0)
