"""Solves the two-marble tilt puzzle (Baekjoon 13460 and its siblings) by the million.

A board is a `Board`, or text in any spelling. `max_tilts=None` is no limit.

>>> str(solve("#######/#R...B#/####O##/#######"))
'RD'
"""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, overload

from . import _native
from ._native import Analysis, Board, Solution
from ._types import ParseError, Position

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

__all__ = [
    "Analysis",
    "Board",
    "ParseError",
    "Position",
    "Solution",
    "fewest_tilts",
    "generate",
    "read",
    "solve",
    "solve_each",
    "solve_file",
    "verify",
    "verify_each",
]
__version__ = _native.VERSION

_BoardLike = Board | str | bytes | Sequence[str]
_Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_Errors = Literal["raise", "mask"]
_Verdict = Literal["right", "longer", "wrong", "unreadable", "invalid"]
_Range = int | tuple[int, int | None]

_NO_UPPER_END = 2**16 - 1


def solve(board: _BoardLike, *, max_tilts: int | None = 10) -> Solution | None:
    """The shortest solution, or None if there is none within the limit.

    >>> solve("#####/#ROB#/#####"), solve("#####/#ORB#/#####")
    (<Solution R>, None)
    """
    return _native.solve(board, max_tilts)


def solve_each(
    boards: Iterable[_BoardLike], *, max_tilts: int | None = 10
) -> list[Solution | None]:
    """`solve` for each board, at bulk speed.

    >>> solve_each(["#####/#ROB#/#####", "#####/#ORB#/#####"])
    [<Solution R>, None]
    """
    return _native.solve_each(_several(boards, "boards"), max_tilts)


def fewest_tilts(
    boards: Iterable[object], *, max_tilts: int | None = 10, errors: _Errors = "raise"
) -> NDArray[numpy.int16]:
    """The answer for each board of a list, a generator, an array or a column: -1 for none.

    A damaged board raises `ParseError`, and so do None and NaN. With `errors="mask"` the result
    is a masked array instead.

    >>> fewest_tilts(["#####/#ROB#/#####", "#####/#ORB#/#####", None], errors="mask").tolist()
    [1, -1, None]
    """
    masks = _masks(errors)
    return _array(_native.fewest_tilts(_several(boards, "boards"), max_tilts, masks), masks)


def solve_file(
    path: _Path, *, column: str | None = None, max_tilts: int | None = 10, errors: _Errors = "raise"
) -> NDArray[numpy.int16]:
    """`fewest_tilts` for a file or a folder, on all cores. It may be compressed, or a table.

    >>> _ = pathlib.Path("table.csv").write_text("id,puzzle\\n1,#####/#ROB#/#####\\n")
    >>> solve_file("table.csv", column="puzzle")
    array([1], dtype=int16)
    """
    masks = _masks(errors)
    return _array(_native.solve_file(os.fsdecode(path), column, max_tilts, masks), masks)


@overload
def read(
    path: _Path, *, column: str | None = None, errors: Literal["raise"] = "raise"
) -> Iterator[Board]: ...
@overload
def read(
    path: _Path, *, column: str | None = None, errors: Literal["mask"]
) -> Iterator[Board | None]: ...
def read(
    path: _Path, *, column: str | None = None, errors: _Errors = "raise"
) -> Iterator[Board | None]:
    """The boards of a file or a folder, read some thousands at a time.

    A damaged one raises `ParseError` in its turn, or with `errors="mask"` is None.

    >>> _ = pathlib.Path("boards.txt").write_text("3 5\\n#####\\n#ROB#\\n#####\\n")
    >>> list(read("boards.txt"))
    [Board('#####/#ROB#/#####')]
    """
    masks, reader = _masks(errors), _native.Reader(os.fsdecode(path), column)

    def boards(batch: list[Board | tuple[Exception, bool]]) -> Iterator[Board | None]:
        while batch:
            for item in batch:
                if isinstance(item, Board):
                    yield item
                    continue
                error, is_damage = item
                if not (is_damage and masks):
                    raise error
                yield None
            batch = reader.batch()

    # A file that cannot be opened raises here, as with `open`.
    first = reader.batch()
    if first and isinstance(first[0], tuple) and isinstance(first[0][0], OSError):
        raise first[0][0]
    return boards(first)


def verify(board: _BoardLike, claim: object, *, max_tilts: int | None = 10) -> _Verdict:
    """How good a claim is: a count, moves, or both. Any one of the shortest solutions is right.

    None is a missing claim: the claim that there is no solution is -1.

    >>> board = Board("#######/#R...B#/####O##/#######")
    >>> [verify(board, claim) for claim in (2, "left, right, down", "3", "what?")]
    ['right', 'longer', 'wrong', 'unreadable']
    """
    return _native.verify_each([board], [claim], max_tilts)[0]


def verify_each(
    boards: Iterable[object], claims: Iterable[object], *, max_tilts: int | None = 10
) -> list[_Verdict]:
    """`verify` for each board and its claim, at bulk speed. There must be as many of each.

    >>> verify_each(["#####/#ROB#/#####", "#####/#R.B#/#####"], ["R", "R"])
    ['right', 'invalid']
    """
    return _native.verify_each(_several(boards, "boards"), _several(claims, "claims"), max_tilts)


def generate(
    count: int,
    *,
    size: tuple[int, int] | Literal["any"] = (10, 10),
    walls: _Range | None = None,
    tilts: _Range | None = None,
    unsolvable: bool = False,
    even: bool = False,
    distinct: Literal["boards", "layouts"] | None = None,
    seed: int | None = None,
) -> list[Board]:
    """The boards that the command `generate` gives with the same options.

    A range is a number, or its two ends, which are included; the upper one may be None. `walls`
    is in percent. It raises `ValueError` if there are not so many boards to be found.

    >>> boards = generate(4, size=(6, 6), tilts=(11, 12), even=True, seed=1)
    >>> fewest_tilts(boards, max_tilts=None).tolist()
    [11, 12, 11, 12]
    """
    if unsolvable and tilts is not None:
        raise ValueError("boards cannot be unsolvable and have tilts")
    if isinstance(size, str | int) and size != "any":
        raise ValueError('size must be (rows, columns) or "any"')
    settings = {
        "seed": int.from_bytes(os.urandom(8), "little") if seed is None else seed,
        "size": None if isinstance(size, str) else tuple(size),
        "walls": _ends("walls", walls, 100),
        "tilts": _ends("tilts", tilts, _NO_UPPER_END),
        "unsolvable": bool(unsolvable),
        "even": bool(even),
        "distinct": None if distinct is None else str(distinct),
    }
    try:
        boards = _native.generate(count, settings)
    except OverflowError as error:
        raise ValueError(f"a number is negative or too large: {error}") from None
    if len(boards) < count:
        raise ValueError(f"found only {len(boards)} of {count} boards: others are rare, or none")
    return boards


def _ends(name: str, given: _Range | None, most: int) -> tuple[int, int] | None:
    if given is None:
        return None
    low, high = given if isinstance(given, tuple | list) else (given, given)
    try:
        return operator.index(low), most if high is None else operator.index(high)
    except TypeError:
        raise TypeError(f"{name} must be a whole number or (lowest, highest)") from None


def _several(items: Iterable[object], name: str) -> Iterable[object]:
    if isinstance(items, str | bytes | Board):
        raise TypeError(f"{name} must be a list or the like, not one {type(items).__name__}")
    if hasattr(items, "columns"):
        raise TypeError(f"{name} must be one column, not a whole table")
    return items


def _masks(errors: _Errors) -> bool:
    if errors not in ("raise", "mask"):
        raise ValueError('errors must be "raise" or "mask"')
    return errors == "mask"


def _array(counts: bytearray, masks: bool) -> NDArray[numpy.int16]:
    # Imported here, so that the command starts without it.
    import numpy

    answers = numpy.frombuffer(counts, dtype=numpy.int16)
    return numpy.ma.MaskedArray(answers, mask=answers == 0, fill_value=0) if masks else answers


def _solve_with_no_limit(board: Board) -> Solution | None:
    """Pickled solutions name this, so it must stay."""
    return solve(board, max_tilts=None)
