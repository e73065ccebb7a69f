import copy
import doctest
import gzip
import pathlib
import pickle
import subprocess

import numpy
import pandas
import polars
import pytest

import marble_escape as me

WIN_IN_TWO = "#######/#R...B#/####O##/#######"
WIN_IN_17 = "######/#RB#.#/#....#/##.O##/##...#/######"
NO_HOLE = "#####/#R.B#/#####"


def command(*arguments, text=None):
    return subprocess.run(
        ["marble-escape", *arguments], input=text, capture_output=True, text=True, check=True
    ).stdout


@pytest.fixture(scope="module")
def boards():
    return me.generate(40_000, size="any", seed=1)


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {**vars(me), "pathlib": pathlib}
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder(recurse=False)
    owners = [me, *(getattr(me, name) for name in me.__all__), *vars(me.Board).values()]
    for owner in owners:
        for test in finder.find(owner, name=str(owner), module=False, globs=dict(names)):
            runner.run(test)
    assert (runner.failures, runner.tries > 20) == (0, True)
    manual = pathlib.Path(__file__).parents[3] / "docs/python.md"
    results = doctest.testfile(str(manual), module_relative=False)
    assert (results.failed, results.attempted > 5) == (0, True)


def test_every_container_gives_the_commands_answers(boards, tmp_path):
    lines = [str(board) for board in boards]
    expected = command("--engine", "bitboard", "--moves", text="\n".join(lines)).splitlines()
    counts = [int(line.split()[0]) for line in expected]
    path = tmp_path / "boards.gz"
    path.write_bytes(gzip.compress("".join(board.judge_format() for board in boards).encode(), 1))
    containers = [boards, iter(lines), numpy.array(lines), numpy.array(lines, dtype=bytes)]
    containers += [pandas.Series(lines), polars.Series(lines), [line.split("/") for line in lines]]
    for answers in [*map(me.fewest_tilts, containers), me.solve_file(path)]:
        assert (answers.dtype, answers.tolist()) == (numpy.int16, counts)
    assert list(me.read(path)) == boards
    solutions = me.solve_each(boards)
    assert [f"{len(s)} {s}" if s else "-1" for s in solutions] == expected
    assert [me.solve(board) for board in boards] == solutions
    assert set(me.verify_each(lines, expected) + me.verify_each(boards, answers)) == {"right"}


def test_generate_gives_the_commands_boards():
    boards = me.generate(30, size=(7, 8), tilts=(3, 12), even=True, distinct="layouts", seed=4)
    options = "-n 30 --size 7x8 --tilts 3..12 --even --distinct layouts --seed 4 --one-line"
    assert [str(board) for board in boards] == command("generate", *options.split()).split()
    assert me.generate(3) != me.generate(3)


def test_the_limit_is_a_keyword_of_every_call():
    limits = [0, 16, numpy.int64(17), 10**30, None]
    assert [me.fewest_tilts([WIN_IN_17], max_tilts=n)[0] for n in limits] == [-1, -1, 17, 17, 17]
    assert [me.verify(WIN_IN_17, 17, max_tilts=n) for n in (10, None)] == ["wrong", "right"]


def test_damage_raises_or_is_masked(tmp_path):
    damaged = [NO_HOLE, None, float("nan"), pandas.NA, "\ud800", 7, "#" * 2**21, WIN_IN_TWO * 2]
    for item in damaged:
        with pytest.raises(me.ParseError, match=r"board 2 \(index 1\)"):
            me.fewest_tilts([WIN_IN_TWO, item])
    masked = me.fewest_tilts([*damaged, WIN_IN_TWO], errors="mask")
    assert masked.tolist() == [None] * len(damaged) + [2]
    assert me.verify_each([None, WIN_IN_TWO], [2, float("nan")]) == ["invalid", "unreadable"]

    path = tmp_path / "table.csv"
    pandas.DataFrame({"puzzle": [WIN_IN_TWO, None, NO_HOLE]}).to_csv(path)
    for call in (me.solve_file, me.read):
        with pytest.raises(me.ParseError, match="board 2 of .*line 3"):
            list(call(path, column="puzzle"))
    assert me.solve_file(path, column="puzzle", errors="mask").tolist() == [2, None, None]
    assert list(me.read(path, column="puzzle", errors="mask")) == [me.Board(WIN_IN_TWO), None, None]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (FileNotFoundError, lambda: me.solve_file("absent")),
        (FileNotFoundError, lambda: me.read(pathlib.Path("absent"))),
        (OSError, lambda: me.solve_file("a\0b")),
        (me.ParseError, lambda: me.solve_file("/dev/zero")),
        (me.ParseError, lambda: me.Board(NO_HOLE)),
        (TypeError, lambda: me.solve(None)),
        (TypeError, lambda: me.fewest_tilts(pandas.DataFrame({"board": [WIN_IN_TWO]}))),
        (TypeError, lambda: me.generate(1, walls=0.2)),
        (TypeError, lambda: me.fewest_tilts(WIN_IN_TWO)),
        (TypeError, lambda: me.solve(WIN_IN_TWO, max_tilts=2.5)),
        (ValueError, lambda: me.solve(WIN_IN_TWO, max_tilts=-1)),
        (ValueError, lambda: me.fewest_tilts([], errors="ignore")),
        (ValueError, lambda: me.verify_each([WIN_IN_TWO], [])),
        (ValueError, lambda: me.verify_each([], [2])),
        (ValueError, lambda: me.Board(WIN_IN_TWO).play("north")),
        (ValueError, lambda: me.generate(1, size=(11, 3))),
        (ValueError, lambda: me.generate(-1)),
        (ValueError, lambda: me.generate(1, tilts=(9, 3))),
        (ValueError, lambda: me.generate(1, even=True)),
        (ValueError, lambda: me.generate(1, distinct="walls")),
        (ValueError, lambda: me.generate(9, size=(3, 5), distinct="boards")),
        (MemoryError, lambda: me.generate(10**17)),
        (ZeroDivisionError, lambda: me.fewest_tilts(1 / 0 for _ in "x")),
    ],
)
def test_bad_arguments_raise_the_usual_errors(error, call):
    with pytest.raises(error):
        call()


def test_values_survive_pickling():
    board = me.Board(WIN_IN_17)
    values = [board, me.solve(board, max_tilts=None), board.play("D")[0]]
    assert set(pickle.loads(pickle.dumps(values))) == set(copy.deepcopy(values)) == set(values)
    assert repr(pickle.loads(pickle.dumps(board.analyse()))) == repr(board.analyse())
    assert isinstance(pickle.loads(pickle.dumps(me.ParseError("why"))), me.ParseError)
