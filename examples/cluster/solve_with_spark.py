"""Solves one-line boards with Spark, and writes each board and its answer, a tab between them.

Usage: spark-submit --master 'local[2]' solve_with_spark.py BOARDS OUTPUT_FOLDER
"""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from itertools import islice

from pyspark import SparkContext

BOARDS_IN_BATCH = 200_000
# No board is this long, and a record of over 1 MiB would end the program's run.
LONGEST_LINE = 10_000


def solve(lines: Iterable[str]) -> Iterator[str]:
    """Pipes a partition through the program, a batch at a time."""
    boards = filter(None, map(str.strip, lines))
    while batch := list(islice(boards, BOARDS_IN_BATCH)):
        # As a record, a line gets exactly one answer, whatever it holds.
        text = "\n".join(json.dumps(line if len(line) <= LONGEST_LINE else None) for line in batch)
        command = ["marble-escape", "-j", "1", "--input-format", "jsonl"]
        run = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=False)
        # Status 1 only says that some answer is `invalid`.
        if run.returncode != 1:
            run.check_returncode()
        for board, answer in zip(batch, run.stdout.splitlines(), strict=True):
            yield f"{board}\t{answer}"


def main(boards: str, output_folder: str) -> None:
    with SparkContext(appName="marble-escape") as spark:
        spark.textFile(boards).mapPartitions(solve).saveAsTextFile(output_folder)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
