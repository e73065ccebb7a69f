"""What the docstrings and the manual show is true."""

import doctest
import pathlib
import re
import warnings

import duckdb
import gymnasium
import pandas
import polars
import pytest
from common import LOST, NO_HOLE, ROOT, WIN_IN_TWO, command

import marble_escape as me
import marble_escape.gym

LOADERS = re.findall(
    r'`((?:pandas|polars|duckdb)\.read_\w+\("records\.(\w+)".*?\))`',
    (ROOT / "docs/python.md").read_text(),
)
# More than any of the three looks at by default.
EARLY_ROWS = 140_000


def test_the_docstrings_run():
    names = {**vars(me), "pathlib": pathlib, "gymnasium": gymnasium}
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder(recurse=False)
    owners = [me, me.gym, *(getattr(me, name) for name in me.__all__), *vars(me.Board).values()]
    for owner in owners:
        for test in finder.find(owner, name=str(owner), module=False, globs=dict(names)):
            runner.run(test)
    assert (runner.failures, runner.tries > 30) == (0, True)


@pytest.mark.parametrize("page", ["python.md", "data-sets.md"])
def test_the_manual_runs(page):
    results = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 5) == (0, True)


def write_late_records(name, form):
    """Records whose first moves, first error and first claim that is no number come last."""
    pathlib.Path("boards").write_text(f"{LOST}\n{WIN_IN_TWO}\n{NO_HOLE}")
    pathlib.Path("claims").write_text('-1\nRD\n"a", #b\n')
    arguments = {"solve": ["boards", "--moves"], "verify": ["boards", "claims"]}[name]
    records = command(name, *arguments, "--format", form, status=1).splitlines(keepends=True)
    records[-3] *= EARLY_ROWS
    pathlib.Path(f"records.{form}").write_text("".join(records))


def test_the_manual_has_a_loader_for_each_tool_and_format():
    assert len({(line.split(".")[0], form) for line, form in LOADERS}) == 6


@pytest.mark.parametrize(("loader", "form"), LOADERS)
@pytest.mark.parametrize(
    ("name", "words", "reason"), [("solve", "moves", "error"), ("verify", "claim", "detail")]
)
def test_the_loaders_read_late_errors_and_claims(loader, form, name, words, reason):
    write_late_records(name, form)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        table = eval(loader, {"pandas": pandas, "polars": polars, "duckdb": duckdb})
    table = polars.DataFrame(table)
    first, won, damaged = table[[0, -2, -1]].to_dicts()
    assert len(table) == EARLY_ROWS + 2
    assert (first["tilts"], first[words]) == (-1, {"solve": None, "verify": "-1"}[name])
    assert (won["board"], won["tilts"], won[words], won[reason]) == (WIN_IN_TWO, 2, "RD", None)
    assert damaged["tilts"] is None and "no hole" in damaged[reason]
