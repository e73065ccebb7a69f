"""The classes that the native half raises and returns, but does not define."""

from typing import NamedTuple


class ParseError(ValueError):
    """A board is damaged, or a file is none of boards. The message names the place and the cause."""

    __module__ = "marble_escape"


class Position(NamedTuple):
    """Where the marbles are, by row and column. One that has dropped is None."""

    red: tuple[int, int] | None
    blue: tuple[int, int] | None
    is_won: bool
    is_lost: bool


# Pickles hold this name.
Position.__module__ = "marble_escape"
