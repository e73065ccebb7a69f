"""Solves the two-marble tilt puzzle (Baekjoon 13460 and its siblings) by the million.

A board is a `Board`, or text in any spelling. `max_tilts=None` is no limit.

>>> str(solve("#######/#R...B#/####O##/#######"))
'RD'
"""

from . import _native
from ._arrays import from_array, step, to_array
from ._files import pack, read, solve_file
from ._generating import generate
from ._grading import score, score_each, verify, verify_each
from ._native import Analysis, Board, Solution
from ._solving import fewest_tilts, solve, solve_each, tilts_by_first
from ._types import ParseError, Position

__all__ = [
    "Analysis",
    "Board",
    "ParseError",
    "Position",
    "Solution",
    "fewest_tilts",
    "from_array",
    "generate",
    "pack",
    "read",
    "score",
    "score_each",
    "solve",
    "solve_each",
    "solve_file",
    "step",
    "tilts_by_first",
    "to_array",
    "verify",
    "verify_each",
]
__version__ = _native.VERSION

# Pickles name the module of each class and function, so it must be one that stays.
for _name in __all__:
    if globals()[_name].__module__ != __name__:
        globals()[_name].__module__ = __name__


def _solve_with_no_limit(board: Board) -> Solution | None:
    """Pickled solutions name this, so it must stay."""
    return solve(board, max_tilts=None)
