import numpy
import pytest
from common import LOST, NO_HOLE, WIN_IN_TWO

import marble_escape as me

TWO = me.to_array([WIN_IN_TWO] * 2, size=(4, 7))


@pytest.fixture(scope="module")
def cells(boards):
    return me.to_array(boards)


def changed(number, dtype):
    cells = TWO.astype(dtype)
    cells[1, 1, 2] = number
    return cells


def test_cells_are_the_text_filled_up_with_walls(cells, lines):
    padded = [[row.ljust(10, "#") for row in (line + "/" * 7).split("/")[:10]] for line in lines]
    assert (cells.dtype, cells.shape) == (numpy.uint8, (len(lines), 10, 10))
    assert cells.tobytes() == bytes(map(".#RBO".index, "".join(map("".join, padded))))
    assert [str(board) for board in me.from_array(cells)] == ["/".join(rows) for rows in padded]


def test_any_integer_type_and_any_strides_will_do(cells, counts):
    for same in (
        cells.astype(">i4"),
        cells.astype(numpy.uint64),
        cells.transpose(0, 2, 1)[:, ::-1],
    ):
        assert me.fewest_tilts(same).tolist() == counts
    assert me.fewest_tilts(cells[::-7]).tolist() == counts[::-7]
    assert me.fewest_tilts(list(cells[:50])).tolist() == counts[:50]


def test_steps_follow_play_and_leave_a_finished_game_alone(boards, cells):
    tilts = numpy.random.default_rng(1).integers(4, size=(5, len(boards)))
    after, before = cells, cells.copy()
    for turn in tilts:
        after, outcome = me.step(after, turn)
    assert outcome.dtype == numpy.int8 and set(outcome) == {-1, 0, 1} and (cells == before).all()
    for index in range(0, len(boards), 7):
        end = boards[index].play(["DLRU"[tilt] for tilt in tilts[:, index]])[-1]
        assert outcome[index] == end.is_won - end.is_lost
        for number, place in [(2, end.red), (3, end.blue)]:
            assert numpy.argwhere(after[index] == number).tolist() == ([[*place]] if place else [])


def test_the_best_first_tilts_are_the_hints(boards, cells):
    by_first = me.tilts_by_first(cells, max_tilts=None)
    assert (by_first.dtype, by_first.shape) == (numpy.int16, (len(boards), 4))
    fewest = me.fewest_tilts(cells, max_tilts=None)
    for index in range(0, len(boards), 7):
        best = [
            tilt for tilt, n in zip("DLRU", by_first[index], strict=True) if n == fewest[index] > 0
        ]
        assert "".join(best) == boards[index].hint()
    assert me.tilts_by_first(TWO, max_tilts=2).tolist() == [[-1, -1, 2, -1]] * 2


def test_no_boards_give_empty_arrays():
    none = me.to_array([], errors="mask")
    after, outcome = me.step(none, [], errors="mask")
    assert none.shape == after.shape == (0, 10, 10) and outcome.shape == (0,)
    assert me.tilts_by_first(none).shape == (0, 4) and me.from_array(none) == []


@pytest.mark.parametrize(
    "damaged",
    [
        changed(5, numpy.uint8),
        changed(256, numpy.int64),
        changed(-256, numpy.int16),
        changed(-1, numpy.int8),
        numpy.ma.MaskedArray(TWO, mask=changed(9, int) == 9),
    ],
)
def test_a_cell_out_of_range_is_named_or_masked(damaged):
    for call in (me.fewest_tilts, me.from_array, lambda cells: me.step(cells, [0, 0])):
        with pytest.raises(me.ParseError, match=r"board 2 \(index 1\): row 1, column 2"):
            call(damaged)
    assert me.fewest_tilts(damaged, errors="mask").tolist() == [2, None]
    assert me.from_array(damaged, errors="mask") == [me.Board(WIN_IN_TWO), None]
    after, outcome = me.step(damaged, [2, 2], errors="mask")
    assert outcome.tolist() == [0, None] and after.mask.sum(axis=(1, 2)).tolist() == [0, 28]


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, r"not \(4, 7\)", lambda: me.fewest_tilts(TWO[0])),
        (ValueError, r"not \(1, 11, 5\)", lambda: me.from_array(numpy.ones((1, 11, 5), int))),
        (ValueError, r"not \(2, 0, 7\)", lambda: me.step(TWO[:, :0], [0, 0])),
        (TypeError, "float64", lambda: me.fewest_tilts(TWO * 1.0, errors="mask")),
        (TypeError, "integers", lambda: me.step([WIN_IN_TWO], [0])),
        (TypeError, "tilts", lambda: me.step(TWO, [0.0, 1.0])),
        (ValueError, r"\(2,\).* not \(3,\)", lambda: me.step(TWO, [0, 1, 2])),
        (ValueError, "index 1.*tilt", lambda: me.step(TWO, [0, 4], errors="mask")),
        (ValueError, "index 1.*tilt", lambda: me.step(TWO, [0, 256])),
        (ValueError, "index 0.*tilt", lambda: me.step(TWO, [-1, 0])),
        (
            ValueError,
            "index 1.*larger than 4x5",
            lambda: me.to_array([LOST, WIN_IN_TWO], size=(4, 5)),
        ),
        (ValueError, "not -3 and 5", lambda: me.to_array([LOST], size=(-3, 5))),
        (me.ParseError, "no hole", lambda: me.to_array([NO_HOLE])),
        (
            me.ParseError,
            "game is over",
            lambda: me.fewest_tilts(me.step(me.to_array([LOST]), [1])[0]),
        ),
        (MemoryError, "no room", lambda: me.to_array(numpy.broadcast_to(TWO[0], (10**16, 4, 7)))),
    ],
)
def test_bad_arrays_get_a_clear_error(error, words, call):
    with pytest.raises(error, match=words):
        call()
