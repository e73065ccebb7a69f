import pathlib

import numpy
import pandas
import pytest
from common import LOST, NO_HOLE, WIN_IN_17, WIN_IN_TWO, command

import marble_escape as me


def test_a_score_extracts_requires_moves_and_has_no_limit():
    cases = [
        (WIN_IN_TWO, "Hm. " * 100_000 + "<answer>right, down</answer>", 1),
        (WIN_IN_TWO, "\ud800\nAnswer: **LURD**", 0.5),
        (WIN_IN_TWO, 2, 0),
        (WIN_IN_TWO, pandas.NA, 0),
        (WIN_IN_17, me.solve(WIN_IN_17, max_tilts=None), 1),
        (WIN_IN_17, "-1", 0),
        (LOST, rb"\boxed{-1}", 1),
    ]
    boards, replies, scores = zip(*cases, strict=True)
    assert tuple(map(me.score, boards, replies)) == scores
    each = me.score_each(boards, replies)
    assert (each.dtype, tuple(each)) == (numpy.float64, scores)


def test_verify_has_each_option_on_its_own():
    def verdicts(**options):
        return me.verify_each([WIN_IN_TWO] * 2, ["Answer: RD", "2"], **options)

    assert verdicts() == ["unreadable", "right"]
    assert verdicts(extract=True) == ["right", "right"]
    assert verdicts(require_moves=True) == ["unreadable", "wrong"]


def test_a_reply_is_verified_with_no_limit_unless_one_is_given():
    assert me.verify(WIN_IN_17, "-1") == "right"
    assert me.verify(WIN_IN_17, "-1", extract=True) == "wrong"
    assert me.verify_each([WIN_IN_17], ["Answer: 17"], extract=True) == ["right"]
    assert me.verify(WIN_IN_17, "-1", extract=True, max_tilts=10) == "right"


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "not list", lambda: me.score(LOST, [{"content": "<answer>-1</answer>"}])),
        (me.ParseError, "no hole", lambda: me.score(NO_HOLE, "R")),
        (me.ParseError, "index 1", lambda: me.score_each([LOST, None], ["R", "R"])),
        (ValueError, "index 1.*fewer replies", lambda: me.score_each([LOST] * 2, ["R"])),
        (ValueError, "more replies", lambda: me.score_each([LOST], ["R", "R"])),
    ],
)
def test_what_cannot_be_scored_raises(error, words, call):
    with pytest.raises(error, match=words):
        call()


def test_a_test_set_is_the_commands():
    wish = {"size": (7, 7), "tilts": (3, 6), "unique": True, "needs_blue": True, "seed": 2}
    first = me.generate(20, **wish)
    training = [board.transformed("transpose") for board in first[:10]]
    pathlib.Path("train.txt").write_text("\n".join(map(str, training)))
    for exclude in (training, me.to_array(training, size=(7, 7)), "train.txt"):
        assert me.generate(10, exclude=exclude, **wish) == first[10:]
    options = "-n 10 --size 7x7 --tilts 3..6 --unique --needs-blue --seed 2 --exclude train.txt"
    records = command("generate", *options.split(), "--prompt", "--format", "csv")
    pathlib.Path("test.csv").write_text(records)
    assert list(pandas.read_csv("test.csv").prompt) == [board.prompt() for board in first[10:]]
