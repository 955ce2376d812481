"""Threads, signals and forks. What could hang runs in a process of its own."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import perebor

PRELUDE = """
import multiprocessing, os, signal, threading, time
import perebor
hard, easy = perebor.position("colouring", "12x13"), perebor.position("nim", "3+5")

def wait_for_search():
    while time.process_time() < started + 0.1:
        time.sleep(0.01)

started = time.process_time()
"""


def run(code: str, **environment: str) -> str:
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + textwrap.dedent(code)]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=600, env=os.environ | environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_threads_share_the_solver() -> None:
    def grundy(heap: int) -> int:
        return perebor.position("nim", heap, max_take=heap % 5 + 1).grundy

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(grundy, range(400))) == [n % (n % 5 + 2) for n in range(400)]


def test_other_threads_run_during_a_search_and_ctrl_c_ends_it() -> None:
    code = """
    def interrupt():
        wait_for_search()
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    try:
        hard.winner
    except KeyboardInterrupt:
        print(perebor.position("colouring", "4x5").winner)
    """
    assert run(code) == "first"


def test_a_search_in_another_thread_blocks_no_limit_fork_or_exit() -> None:
    code = """
    threading.Thread(target=hard.solve, daemon=True).start()
    wait_for_search()
    try:
        while True:
            easy.solve(time_limit=0.01)
    except perebor.TimeLimitExceeded:
        print(easy.solve(memory="128M").winner)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        print(*pool.map(perebor.Position.solve, [easy, easy.play("2:2")]))
    """
    first, forked = run(code).splitlines()
    assert (first, forked) == ("first", f"{perebor.Outcome('first')} {perebor.Outcome('second')}")


def test_temporary_files_outlive_a_fork_and_go_at_exit(tmp_path: Path) -> None:
    code = """
    p = perebor.position("rectangles", "4x5")
    p.grundy
    files = list(os.walk(os.environ["TMPDIR"]))
    if os.fork() == 0:
        raise SystemExit(easy.grundy)
    print(os.waitstatus_to_exitcode(os.wait()[1]), len(files))
    print(files == list(os.walk(os.environ["TMPDIR"])))
    """
    assert run(code, TMPDIR=str(tmp_path)).split() == ["6", "2", "True"]
    assert list(tmp_path.iterdir()) == []
