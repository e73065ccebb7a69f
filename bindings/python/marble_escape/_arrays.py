"""Boards as arrays of cells: 0 is floor, 1 wall, 2 red, 3 blue and 4 the hole."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, overload

from . import _cells, _native
from ._arguments import Column, Errors, many_boards, masks
from ._native import Board

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


def to_array(
    boards: Column, *, size: tuple[int, int] = (10, 10), errors: Errors = "raise"
) -> NDArray[numpy.uint8]:
    """The boards' cells, in the shape (boards, rows, columns).

    0 is floor, 1 wall, 2 red, 3 blue and 4 the hole. A smaller board is filled up with walls below
    and to the right, and a larger one raises `ValueError`. With `errors="mask"` all cells of a
    damaged board are masked.

    >>> to_array(["#####/#ROB#/#####"], size=(3, 6))
    array([[[1, 1, 1, 1, 1, 1],
            [1, 2, 4, 3, 1, 1],
            [1, 1, 1, 1, 1, 1]]], dtype=uint8)
    """
    cells = _native.to_array(many_boards(boards), size, masks(errors)).reshape(-1, *size)
    return _cells.masked(cells, _is_damaged(cells)) if masks(errors) else cells


@overload
def from_array(cells: ArrayLike, *, errors: Literal["raise"] = "raise") -> list[Board]: ...
@overload
def from_array(cells: ArrayLike, *, errors: Literal["mask"]) -> list[Board | None]: ...
def from_array(cells: ArrayLike, *, errors: Errors = "raise") -> list[Board] | list[Board | None]:
    """The boards that `to_array` has made into cells. They have the array's size.

    With `errors="mask"` a damaged board is None, and so is a game that is over.

    >>> from_array(to_array(["#####/#ROB#/#####"], size=(3, 6)))
    [Board('######/#ROB##/######')]
    """
    return _native.from_array(_cells.portions(cells), masks(errors))


def step(
    cells: ArrayLike, tilts: ArrayLike, *, errors: Errors = "raise"
) -> tuple[NDArray[numpy.uint8], NDArray[numpy.int8]]:
    """Tilts each board once, and returns the new cells and the outcomes.

    The tilts 0 to 3 are D, L, R and U. An outcome is 0 while the game goes on, 1 if it is won and
    -1 if it is lost. A marble that has dropped is not among the cells, and a game that is over
    stays as it is. With `errors="mask"` both results are masked for a damaged board.

    >>> after, outcome = step(to_array(["#####/#ROB#/#####"] * 2, size=(3, 5)), [2, 1])
    >>> after[:, 1].tolist(), outcome.tolist()
    ([[1, 0, 4, 3, 1], [1, 2, 4, 0, 1]], [1, -1])
    """
    games, tilts = _cells.portions(cells), _cells.integers(tilts, "tilts")
    if tilts.shape != (games.boards,):
        raise ValueError(
            f"tilts must have the shape {(games.boards,)}, one for each board, not {tilts.shape}"
        )
    after, outcome = _native.step(games, _cells.as_bytes(tilts), masks(errors))
    after = after.reshape(-1, *games.size)
    if not masks(errors):
        return after, outcome
    return _cells.masked(after, _is_damaged(after)), _cells.masked(outcome, _is_damaged(after))


def _is_damaged(cells: NDArray[numpy.uint8]) -> NDArray[numpy.bool_]:
    """The native half fills a damaged board with 0, and every other has a wall in its corner."""
    return ~cells[:, 0, 0].astype(bool)
