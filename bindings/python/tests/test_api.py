import copy
import gzip
import pathlib
import pickle

import numpy
import pandas
import polars
import pyarrow
import pytest
from common import NO_HOLE, WIN_IN_17, WIN_IN_TWO, command

import marble_escape as me


def test_every_container_gives_the_commands_answers(boards, lines, tmp_path):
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
    "unknown",
    [object(), {"board": WIN_IN_TWO}, pyarrow.scalar(WIN_IN_TWO), [[1, 1], [1, 1]], numpy.eye(5)],
    ids=lambda value: type(value).__name__,
)
def test_an_unknown_type_is_never_a_damaged_board(unknown):
    for call in (me.fewest_tilts, me.solve_each, me.to_array, me.tilts_by_first):
        with pytest.raises(TypeError, match=r"board 2 \(index 1\)"):
            call([WIN_IN_TWO, unknown], errors="mask")
    with pytest.raises(TypeError):
        me.verify(unknown, 2)


def test_a_format_that_is_given_is_not_guessed():
    pathlib.Path("table").write_text(f'id\tsays\tboard\n1\t"a\t{NO_HOLE}\n2\tb"\t{WIN_IN_TWO}\n')
    assert me.solve_file("table", format="tsv").tolist() == [2]
    assert list(me.read("table", format="tsv-unquoted", errors="mask")) == [
        None,
        me.Board(WIN_IN_TWO),
    ]
    with pytest.raises(ValueError, match="format: give text, csv"):
        me.read("table", format="xml")


def test_a_parse_error_says_where_and_what():
    pathlib.Path("boards.txt").write_text(f"{WIN_IN_TWO}\n#####/#RxB#/#####\n")
    for call, facts in [
        (lambda: me.fewest_tilts(["#####\n#RxB#\n#####"]), ("unknown_cell", 2, 3)),
        (lambda: me.solve_file("boards.txt"), ("unknown_cell", 2, 9)),
        (lambda: list(me.read("boards.txt")), ("unknown_cell", 2, 9)),
        (lambda: me.fewest_tilts([None]), ("no_board", None, None)),
        (lambda: me.Board(numpy.zeros((5, 5), int)), ("open_border", None, None)),
        (lambda: me.solve_file("boards.txt", column="absent"), (None, None, None)),
    ]:
        with pytest.raises(me.ParseError) as caught:
            call()
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.kind, error.line, error.column) == facts


def test_hints_lead_to_a_shortest_win():
    board, played = me.Board(WIN_IN_17), ""
    while hint := board.hint(board.play(played)[-1] if played else None):
        played += hint[0]
    assert played == me.solve(board, max_tilts=None).moves
    assert me.solve(board.with_position(board.play(played)[9])).moves == played[10:]


def test_boards_turn_and_mirror_as_arrays_do():
    board = me.Board(WIN_IN_TWO)
    (cells,) = me.to_array([board], size=board.size)
    images = {
        "identity": cells,
        "mirror_top_bottom": cells[::-1],
        "mirror_left_right": cells[:, ::-1],
        "turn_half": numpy.rot90(cells, 2),
        "transpose": cells.T,
        "turn_clockwise": numpy.rot90(cells, -1),
        "turn_anticlockwise": numpy.rot90(cells),
        "anti_transpose": cells[::-1, ::-1].T,
    }
    for name, image in images.items():
        assert board.transformed(name) == me.Board(image), name


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (FileNotFoundError, lambda: me.solve_file("absent")),
        (FileNotFoundError, lambda: me.read(pathlib.Path("absent"))),
        (OSError, lambda: me.solve_file("a\0b")),
        (me.ParseError, lambda: me.solve_file("/dev/zero")),
        (me.ParseError, lambda: me.Board(NO_HOLE)),
        (TypeError, lambda: me.solve(None)),
        (TypeError, lambda: me.Board(WIN_IN_TWO).hint("R")),
        (TypeError, lambda: me.fewest_tilts(pandas.DataFrame({"board": [WIN_IN_TWO]}))),
        (TypeError, lambda: me.generate(1, walls=0.2)),
        (TypeError, lambda: me.fewest_tilts(WIN_IN_TWO)),
        (TypeError, lambda: me.solve(WIN_IN_TWO, max_tilts=2.5)),
        (ValueError, lambda: me.solve(WIN_IN_TWO, max_tilts=-1)),
        (ValueError, lambda: me.fewest_tilts([], errors="ignore")),
        (ValueError, lambda: me.verify_each([WIN_IN_TWO], [])),
        (ValueError, lambda: me.verify_each([], [2])),
        (ValueError, lambda: me.Board(WIN_IN_TWO).play("north")),
        (ValueError, lambda: me.Board(WIN_IN_TWO).transformed("round")),
        (ValueError, lambda: me.Board(WIN_IN_TWO).with_position(((1, 1), (2, 1)))),
        (ValueError, lambda: me.Board(WIN_IN_TWO).with_position(((1, 1), (-1, 2)))),
        (ValueError, lambda: me.Board(WIN_IN_TWO).with_position((None, (1, 2)))),
        (ValueError, lambda: me.generate(1, unsolvable=True, unique=True)),
        (ValueError, lambda: me.generate(1, tilts=1, needs_blue=True)),
        (me.ParseError, lambda: me.generate(1, exclude=[NO_HOLE])),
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
