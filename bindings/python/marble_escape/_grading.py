"""Verdicts for claims, and scores for a model's replies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _native
from ._arguments import BoardLike, Column, Errors, column, many_boards, masks
from ._cells import masked
from ._types import Verdict

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


def verify(
    board: BoardLike,
    claim: object,
    *,
    max_tilts: int | Literal["auto"] | None = "auto",
    extract: bool = False,
    require_moves: bool = False,
) -> Verdict:
    """How good a claim is: a count, moves, or both. Any one of the shortest solutions is right.

    None is a missing claim: the claim that there is no solution is -1. With `extract` the claim is
    a model's reply, whose marked answer is judged. With `require_moves` a count alone is wrong,
    unless it is a right -1. The limit "auto" is 10 tilts, or none with `extract`, since a model's
    prompt names none.

    >>> board = Board("#######/#R...B#/####O##/#######")
    >>> [verify(board, claim) for claim in (2, "left, right, down", "3", "what?")]
    ['right', 'longer', 'wrong', 'unreadable']
    """
    limit = _limit(max_tilts, extract)
    return _native.verify_each([board], [claim], limit, extract, require_moves, True)[0]


def verify_each(
    boards: Column,
    claims: Column,
    *,
    max_tilts: int | Literal["auto"] | None = "auto",
    extract: bool = False,
    require_moves: bool = False,
    errors: Errors = "mask",
) -> list[Verdict]:
    """`verify` for each board and its claim, at bulk speed. There must be as many of each.

    A damaged board is "invalid", or with `errors="raise"` raises `ParseError`.

    >>> verify_each(["#####/#ROB#/#####", "#####/#R.B#/#####"], ["R", "R"])
    ['right', 'invalid']
    """
    columns = many_boards(boards), column(claims, "claims")
    limit = _limit(max_tilts, extract)
    return _native.verify_each(*columns, limit, extract, require_moves, masks(errors))


def _limit(max_tilts: int | Literal["auto"] | None, extract: bool) -> int | None:
    if max_tilts == "auto":
        return None if extract else 10
    return max_tilts


def score(board: BoardLike, reply: object) -> float:
    """The reward for a model's reply to `board.prompt()`, from 0 to 1.

    It is 1 for a shortest solution, or for a right -1. For moves that win but are too many, it is
    the fewest tilts over the number of moves. For all else it is 0. There is no limit on the tilts.

    Reasoning, such as `<think>…</think>`, and control tokens are taken out first. The answer is
    then in the last `<answer>`, else in the last `\\boxed{…}`, else behind the last `Answer:` or
    `Final answer:` that starts a line or is a heading, else it is the whole reply. Nothing is ever
    taken out of prose.

    >>> board = Board("#######/#R...B#/####O##/#######")
    >>> [score(board, reply) for reply in ("So: <answer>RD</answer>", "Answer: LURD", "2")]
    [1.0, 0.5, 0.0]
    """
    return float(_native.score_each([_native.Board(board)], [reply], False)[0])


def score_each(
    boards: Column, replies: Column, *, errors: Errors = "raise"
) -> NDArray[numpy.float64]:
    """`score` for each board and its reply, at bulk speed. There must be as many of each.

    `errors` is as for `fewest_tilts`.

    >>> score_each(["#####/#ROB#/#####"] * 3, ["**R**", "up, right.", None])
    array([1. , 0.5, 0. ])
    """
    import numpy

    scores = _native.score_each(many_boards(boards), column(replies, "replies"), masks(errors))
    return masked(numpy.nan_to_num(scores), numpy.isnan(scores)) if masks(errors) else scores
