import runpy
import sys

from common import ROOT


def test_a_program_and_pickles_of_the_release_still_work(monkeypatch):
    monkeypatch.chdir(ROOT / "tests/released/files")
    monkeypatch.setattr(sys, "argv", ["program.py"])
    runpy.run_path("../python/program.py", run_name="__main__")
