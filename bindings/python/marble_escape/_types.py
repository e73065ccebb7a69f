"""The classes that the native half raises and returns, but does not define."""

from typing import Literal, NamedTuple

Verdict = Literal["right", "longer", "wrong", "unreadable", "invalid"]


class ParseError(ValueError):
    """A board is damaged, or a file is none of boards. The message names the place and the cause.

    `kind` says which rule a damaged board breaks. For a board in text, `line` and `column` say
    where, counted from 1. What does not apply is None.

    >>> try:
    ...     Board("#####\\n#RxB#\\n#####")
    ... except ParseError as error:
    ...     print(error.kind, error.line, error.column)
    unknown_cell 2 3
    """

    kind: str | None = None
    line: int | None = None
    column: int | None = None


class Position(NamedTuple):
    """Where the marbles are, by row and column. One that has dropped is None."""

    red: tuple[int, int] | None
    blue: tuple[int, int] | None
    is_won: bool
    is_lost: bool
