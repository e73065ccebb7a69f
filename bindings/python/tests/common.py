"""What the tests share."""

import pathlib
import subprocess

ROOT = pathlib.Path(__file__).parents[3]

WIN_IN_TWO = "#######/#R...B#/####O##/#######"
WIN_IN_17 = "######/#RB#.#/#....#/##.O##/##...#/######"
LOST = "#####/#ORB#/#####"
NO_HOLE = "#####/#R.B#/#####"


def command(*arguments, text=None, status=0):
    run = subprocess.run(
        ["marble-escape", *arguments], input=text, capture_output=True, text=True, check=False
    )
    assert run.returncode == status, run.stderr
    return run.stdout
