import pytest

import marble_escape as me


@pytest.fixture(scope="session")
def boards():
    """More than the native half takes at a time."""
    return me.generate(me._native.PORTION + 3000, size="any", seed=1)


@pytest.fixture(scope="session")
def lines(boards):
    return [str(board) for board in boards]


@pytest.fixture(scope="session")
def counts(boards):
    return me.fewest_tilts(boards).tolist()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
