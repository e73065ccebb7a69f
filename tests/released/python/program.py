"""A user's program, written against release 0.2.0. Add to it, and never change what is there.

It runs in tests/released/files. `program.py --write` made the pickles beside it, with that release.
"""

import functools
import pickle
import sys
from pathlib import Path

import numpy
import pandas

import marble_escape as me

HERE = Path(__file__).parent
WIN_IN_TWO = "#######/#R...B#/####O##/#######"
WIN_IN_17 = "######/#RB#.#/#....#/##.O##/##...#/######"
LOST = "#####/#ORB#/#####"
NO_HOLE = "#####/#R.B#/#####"


def raised(call, *arguments, **keywords) -> Exception:
    try:
        call(*arguments, **keywords)
    except Exception as error:  # noqa: BLE001
        return error
    raise AssertionError(f"{call.__name__} raised nothing")


def boards() -> None:
    board = me.Board("4 7\n#######\n#R...B#\n####O##\n#######\n")
    spellings = [WIN_IN_TWO, WIN_IN_TWO.encode(), WIN_IN_TWO.split("/"), board]
    assert {me.Board(text=spelling) for spelling in spellings} == {board}
    assert (str(board), repr(board)) == (WIN_IN_TWO, f"Board('{WIN_IN_TWO}')")
    assert (board.size, board.red, board.blue, board.hole) == ((4, 7), (1, 1), (1, 5), (2, 4))
    assert board.is_wall(row=0, column=0) and board.is_wall(-1, 2) and not board.is_wall(1, 2)
    assert board.judge_format() == "4 7\n#######\n#R...B#\n####O##\n#######\n"
    assert str(me.Board("###/#B#/#O#/#R#/###").canonical()) == "#####/#ROB#/#####"
    assert "<svg" in board._repr_svg_()

    first, last = board.play(moves="right, down")
    assert first == me.Position(red=(1, 4), blue=(1, 5), is_won=False, is_lost=False)
    assert tuple(last) == (None, (1, 5), True, False)
    found = board.analyse()
    assert isinstance(found, me.Analysis)
    assert (found.fewest_tilts, found.solutions, found.first_tilts, found.positions) == (
        2,
        1,
        "R",
        3,
    )


def solving() -> None:
    solution = me.solve(board=WIN_IN_TWO)
    assert isinstance(solution, me.Solution) and solution.board == me.Board(WIN_IN_TWO)
    assert (len(solution), str(solution), list(solution)) == (2, "RD", ["R", "D"])
    assert solution.board.play(solution)[-1].is_won
    assert me.solve(WIN_IN_17) is None and len(me.solve(WIN_IN_17, max_tilts=None)) == 17
    assert me.solve_each(boards=[WIN_IN_TWO, LOST], max_tilts=2) == [solution, None]

    lines = [WIN_IN_TWO, LOST, WIN_IN_17]
    columns = [lines, iter(lines), numpy.array(lines), pandas.Series(lines)]
    columns += [pandas.Series(lines, dtype="category"), pandas.Series(map(me.Board, lines))]
    for column in columns:
        answers = me.fewest_tilts(boards=column, max_tilts=20)
        assert (answers.dtype, answers.tolist()) == (numpy.int16, [2, -1, 17])
        answers[0] = 0
    assert me.fewest_tilts(numpy.array([WIN_IN_TWO.split("/")] * 2)).tolist() == [2, 2]


def damage() -> None:
    damaged = [NO_HOLE, None, float("nan"), pandas.NA, 7, numpy.int64(7), "", []]
    masked = me.fewest_tilts([WIN_IN_TWO, *damaged], errors="mask")
    assert masked.tolist() == [2] + [None] * 8 and masked.data.tolist() == [2] + [0] * 8
    assert me.fewest_tilts(pandas.Series([numpy.nan] * 2), errors="mask").tolist() == [None] * 2
    for board in damaged:
        assert type(raised(me.fewest_tilts, [board])) is me.ParseError
    assert issubclass(me.ParseError, ValueError)
    assert type(raised(me.Board, NO_HOLE)) is me.ParseError
    assert type(raised(me.solve, None)) is TypeError
    assert type(raised(me.solve_file, "absent.txt")) is FileNotFoundError


def files() -> None:
    read = list(me.read(path="boards.txt"))
    answers = me.fewest_tilts(read).tolist()
    assert len(read) == 14 and me.solve_file(path=b"boards.txt").tolist() == answers
    assert me.solve_file(Path("answers.csv"), column="board", max_tilts=10).tolist() == answers
    assert type(raised(me.solve_file, "damaged.txt")) is me.ParseError
    mask = me.solve_file("damaged.txt", errors="mask").mask.tolist()
    assert any(mask) and [board is None for board in me.read("damaged.txt", errors="mask")] == mask


def verifying() -> None:
    claims = [2, 2.0, b"RD", ["R", "D"], me.solve(WIN_IN_TWO), "LRD", "3", "**RD**", None]
    verdicts = ["right"] * 5 + ["longer", "wrong", "unreadable", "unreadable"]
    assert me.verify_each(boards=[WIN_IN_TWO] * 9, claims=claims) == verdicts
    assert me.verify(board=WIN_IN_17, claim=17, max_tilts=None) == "right"
    assert me.verify(NO_HOLE, 1) == "invalid" and me.verify_each([None], [1]) == ["invalid"]


def generating() -> None:
    wish = {"size": (6, 7), "walls": (10, None), "tilts": (3, 5), "even": True, "seed": 1}
    made = me.generate(count=6, distinct="layouts", **wish)
    assert made == me.generate(6, distinct="layouts", **wish)
    assert me.fewest_tilts(made).tolist() == [3, 4, 5] * 2
    assert me.solve_each(me.generate(3, size="any", unsolvable=True), max_tilts=None) == [None] * 3


def values() -> dict[str, object]:
    board = me.Board(WIN_IN_17)
    return {
        "board": board,
        "solution": me.solve(board, max_tilts=None),
        "position": board.play("D")[0],
        "analysis": board.analyse(),
        "error": raised(me.Board, NO_HOLE),
        "call": functools.partial(me.fewest_tilts, max_tilts=None),
    }


def pickles() -> None:
    paths, new = sorted(HERE.glob("*.pickle")), values()
    assert paths
    for path in paths:
        old = pickle.loads(path.read_bytes())
        assert all(old[name] == new[name] for name in ("board", "solution", "position"))
        assert type(old["position"]) is me.Position and old["analysis"].fewest_tilts == 17
        assert type(old["error"]) is me.ParseError and "hole" in str(old["error"])
        assert old["call"]([WIN_IN_17]).tolist() == [17]


if __name__ == "__main__":
    if sys.argv[1:] == ["--write"]:
        for protocol in (2, 5):
            path = HERE / f"{me.__version__}-protocol-{protocol}.pickle"
            path.write_bytes(pickle.dumps(values(), protocol))
    for part in (boards, solving, damage, files, verifying, generating, pickles):
        part()
