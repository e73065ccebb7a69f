import concurrent.futures
import gzip
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from common import WIN_IN_17, WIN_IN_TWO

import marble_escape as me


def work(seed):
    return me.fewest_tilts(me.generate(5000, seed=seed)).tolist()


@pytest.mark.parametrize("start", ["thread", "fork", "spawn"])
def test_it_works_from_threads_and_processes(start):
    expected = [work(seed) for seed in range(4)]
    if start == "thread":
        pool = concurrent.futures.ThreadPoolExecutor(4)
    else:
        pool = concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context(start))
    with pool:
        assert list(pool.map(work, range(4))) == expected


def in_a_forked_child(work):
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()

    def report():
        try:
            results.put(work())
        except RuntimeError as error:
            results.put(str(error))

    child = context.Process(target=report)
    child.start()
    result = results.get()
    child.join()
    return result


@pytest.mark.parametrize("packed", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_a_forked_child_reads_on_and_leaves_its_parents_place(boards, lines, tmp_path, packed):
    (path := tmp_path / "boards").write_bytes(packed("\n".join(lines).encode()))
    reader = me.read(path)
    assert next(reader) == boards[0]
    assert in_a_forked_child(lambda: list(reader)) == boards[1:]
    assert list(reader) == boards[1:]

    reader = me.read(path)
    (other := tmp_path / "other.txt").write_text(WIN_IN_TWO)
    other.replace(path)
    assert "has changed" in in_a_forked_child(lambda: list(reader))
    assert list(reader) == boards


def test_a_forked_child_cannot_read_its_parents_pipe(boards, lines, tmp_path):
    (path := tmp_path / "boards.txt").write_text("\n".join(lines))
    with subprocess.Popen(["/bin/cat", path], stdout=subprocess.PIPE) as writer:
        reader = me.read(f"/dev/fd/{writer.stdout.fileno()}")
        assert "another process" in in_a_forked_child(lambda: list(reader))
        assert list(reader) == boards


def test_a_file_is_read_without_the_gil(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Timer(0.1, pipe.write_text, [WIN_IN_TWO]).start()
    assert me.solve_file(pipe).tolist() == [2]


@pytest.mark.parametrize(
    "endless",
    [
        f"me.fewest_tilts(itertools.repeat('{WIN_IN_TWO}'))",
        f"me.tilts_by_first(numpy.broadcast_to(me.to_array(['{WIN_IN_17}']), (10**8, 10, 10)))",
        "me.solve_file('pipe')",
        "me.read('pipe')",
        "me.generate(10**6, tilts=60)",
    ],
)
def test_ctrl_c_ends_a_long_call(endless, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    script = f"import itertools, numpy, marble_escape as me; print(flush=True); {endless}"
    child = start([sys.executable, "-c", script], cwd=tmp_path)
    child.stdout.readline()
    time.sleep(0.3)
    child.send_signal(signal.SIGINT)
    assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


def test_the_command_ends_silently_on_ctrl_c_and_on_a_closed_pipe():
    for end, status in [(signal.SIGINT, -signal.SIGINT), (None, 0)]:
        child = start(["marble-escape", "generate", "-n", "99999999999", "--seed", "1"])
        child.stdout.readline()
        child.send_signal(end) if end else child.stdout.close()
        assert (child.wait(60), child.stderr.read()) == (status, b"")


def test_the_command_races_itself():
    race = ["marble-escape", "bench", "-", "--", "marble-escape"]
    assert b"times as long" in subprocess.check_output(race, input=WIN_IN_TWO.encode())


def start(words, **options):
    return subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell starts its background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        **options,
    )
