"""Solves a file of packed boards with Spark, and writes a file of answers for each range of it.

No board passes through Python: a task only starts the program on its range.

Usage: spark-submit --master 'local[2]' solve_with_spark.py BOARDS FOLDER [BOARDS_IN_TASK]
"""

import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext

BYTES_IN_BOARD = 12
# A task then takes a few tenths of a second, which outweighs Spark's cost of handing it out.
BOARDS_IN_TASK = 10_000_000


def main(boards: Path, folder: Path, boards_in_task: int) -> None:
    # The blocks' headers take a little room too, so the last range may reach past the end.
    tasks = boards.stat().st_size // BYTES_IN_BOARD // boards_in_task + 1
    folder.mkdir()

    def solve(task: int) -> None:
        wanted = f"{task * boards_in_task + 1}..{(task + 1) * boards_in_task}"
        answers = folder / f"part-{task:08}"
        command = ["marble-escape", "-q", "-j", "1", "--range", wanted, "-o", str(answers)]
        subprocess.run([*command, str(boards)], check=True)

    with SparkContext(appName="marble-escape") as spark:
        spark.parallelize(range(tasks), tasks).foreach(solve)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    boards, folder = (Path(argument).resolve() for argument in sys.argv[1:3])
    with boards.open("rb") as start:
        if start.read(7) != b"\x89MARBLE":
            sys.exit("the boards must be packed: marble-escape filter FILE -o BOARDS.marbles")
    main(boards, folder, int(sys.argv[3]) if len(sys.argv) == 4 else BOARDS_IN_TASK)
