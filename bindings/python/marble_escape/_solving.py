"""Solving boards that are in memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._arguments import BoardLike, Column, Errors, many_boards, masks
from ._cells import masked
from ._native import Solution

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


def solve(board: BoardLike, *, max_tilts: int | None = 10) -> Solution | None:
    """The shortest solution, or None if there is none within the limit.

    >>> solve("#####/#ROB#/#####"), solve("#####/#ORB#/#####")
    (<Solution R>, None)
    """
    return _native.solve(board, max_tilts)


def solve_each(
    boards: Column, *, max_tilts: int | None = 10, errors: Errors = "raise"
) -> list[Solution | None]:
    """`solve` for each board, at bulk speed. With `errors="mask"` a damaged board gets None too.

    >>> solve_each(["#####/#ROB#/#####", "#####/#ORB#/#####"])
    [<Solution R>, None]
    """
    return _native.solve_each(many_boards(boards), max_tilts, masks(errors))


def fewest_tilts(
    boards: Column, *, max_tilts: int | None = 10, errors: Errors = "raise"
) -> NDArray[numpy.int16]:
    """The answer for each board of a list, a generator, an array or a column: -1 for none.

    A damaged board raises `ParseError`, and so do None and NaN. With `errors="mask"` the result
    is a masked array instead.

    >>> fewest_tilts(["#####/#ROB#/#####", "#####/#ORB#/#####", None], errors="mask").tolist()
    [1, -1, None]
    """
    counts = _native.fewest_tilts(many_boards(boards), max_tilts, masks(errors))
    return masked(counts, counts == 0) if masks(errors) else counts


def tilts_by_first(
    boards: Column, *, max_tilts: int | None = 10, errors: Errors = "raise"
) -> NDArray[numpy.int16]:
    """For each board, the fewest tilts that win and begin with D, L, R and U: -1 for none.

    A first tilt that moves nothing counts too. `errors` is as for `fewest_tilts`.

    >>> tilts_by_first(["#####/#ROB#/#####"])
    array([[ 2, -1,  1,  2]], dtype=int16)
    """
    counts = _native.tilts_by_first(many_boards(boards), max_tilts, masks(errors)).reshape(-1, 4)
    return masked(counts, counts[:, 0] == 0) if masks(errors) else counts
