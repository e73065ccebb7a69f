import pytest

import marble_escape as me

BOARD = "#####/#ROB#/#####"


@pytest.mark.parametrize("read", [me.solve_file, lambda path: list(me.read(path))])
def test_the_programs_warnings_are_passed_on(tmp_path, read):
    (path := tmp_path / "boards.txt").write_text(f"3\n{BOARD}\na note\n")
    with pytest.warns(UserWarning) as caught:
        assert len(read(path)) == 1
    first, second = (str(warning.message) for warning in caught)
    assert "skipped 1 line" in first and "counts 3 boards" in second


def test_packed_boards_come_back_and_a_cut_file_is_refused(tmp_path):
    boards, path = list(me.generate(3000, seed=1)), tmp_path / "boards.marbles"
    path.write_bytes(me.pack(boards) + me.pack([BOARD]))
    assert list(me.read(path)) == [*boards, me.Board(BOARD)]
    path.write_bytes(me.pack(boards)[:-1])
    with pytest.raises(OSError, match="cut short"):
        me.solve_file(path)
    with pytest.raises(me.ParseError, match="board 2"):
        me.pack([BOARD, None])


def test_an_encoding_can_be_named(tmp_path):
    (path := tmp_path / "table.csv").write_text(f"번호,판\n1,{BOARD}\n", encoding="cp949")
    assert me.solve_file(path, column="판", encoding="euc-kr").tolist() == [1]
    with pytest.raises(ValueError, match="encoding"):
        me.solve_file(path, encoding="klingon")
