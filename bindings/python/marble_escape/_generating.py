"""Making boards."""

from __future__ import annotations

import operator
import os
from typing import Literal

from . import _native
from ._arguments import Column, many_boards
from ._files import Path, read
from ._native import Board

Size = tuple[int, int] | Literal["any"]
Range = int | tuple[int, int | None]

_NO_UPPER_END = 2**16 - 1


def generate(
    count: int,
    *,
    size: Size = (10, 10),
    walls: Range | None = None,
    tilts: Range | None = None,
    unsolvable: bool = False,
    even: bool = False,
    distinct: Literal["boards", "layouts"] | None = None,
    unique: bool = False,
    needs_blue: bool = False,
    exclude: Column | Path | None = None,
    seed: int | None = None,
) -> list[Board]:
    """The boards that the command `generate` gives with the same options.

    A range is a number, or its two ends, which are included; the upper one may be None. `walls`
    is in percent. It raises `ValueError` if there are not so many boards to be found.

    `unique` asks for exactly one shortest solution, and `needs_blue` for an answer that would be
    another with blue taken off. `exclude` is many boards, or the path of a file of them: no board
    is alike to one of those, in the sense of `distinct`, or else of `distinct="boards"`.

    >>> boards = generate(4, size=(6, 6), tilts=(11, 12), even=True, seed=1)
    >>> fewest_tilts(boards, max_tilts=None).tolist()
    [11, 12, 11, 12]
    """
    if unsolvable and tilts is not None:
        raise ValueError("boards cannot be unsolvable and have tilts")
    if isinstance(exclude, str | bytes | os.PathLike):
        exclude = read(exclude)
    boards = up_to(
        count,
        size=size,
        walls=walls,
        tilts=tilts,
        seed=int.from_bytes(os.urandom(8), "little") if seed is None else seed,
        exclude=() if exclude is None else exclude,
        distinct=None if distinct is None else str(distinct),
        unsolvable=bool(unsolvable),
        even=bool(even),
        unique=bool(unique),
        needs_blue=bool(needs_blue),
    )
    if len(boards) < count:
        raise ValueError(f"found only {len(boards)} of {count} boards: others are rare, or none")
    return boards


def up_to(
    count: int,
    *,
    size: Size,
    tilts: Range | None,
    seed: int,
    walls: Range | None = None,
    exclude: Column = (),
    distinct: str | None = None,
    **switches: bool,
) -> list[Board]:
    """`generate`, with fewer boards if there are not so many to be found."""
    if isinstance(size, str | int) and size != "any":
        raise ValueError('size must be (rows, columns) or "any"')
    settings = {
        "seed": seed,
        "size": None if isinstance(size, str) else tuple(size),
        "walls": _ends("walls", walls, 100),
        "tilts": _ends("tilts", tilts, _NO_UPPER_END),
        "distinct": distinct,
        **dict.fromkeys(["unsolvable", "even", "unique", "needs_blue"], False),
        **switches,
    }
    try:
        return _native.generate(count, settings, many_boards(exclude, "exclude"))
    except OverflowError as error:
        raise ValueError(f"a number is negative or too large: {error}") from None


def _ends(name: str, given: Range | None, most: int) -> tuple[int, int] | None:
    if given is None:
        return None
    low, high = given if isinstance(given, tuple | list) else (given, given)
    try:
        return operator.index(low), most if high is None else operator.index(high)
    except TypeError:
        raise TypeError(f"{name} must be a whole number or (lowest, highest)") from None
