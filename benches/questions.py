"""Measures what one of many questions costs, for docs/batch.md and docs/python.md.

    python benches/questions.py batch [PROGRAM]    by default target/release/perebor
    python benches/questions.py python             after `pip install ./python`

Times are CPU time, of all threads and the kernel, divided by the number of questions.
"""

import itertools
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

QUESTIONS = [
    ("nim", "3+5+7"),
    ("chocolate", "7x9"),
    ("colouring", "4x5"),
    ("cram", "4x5"),
    ("rectangles", "3x4"),
    ("tactix", "3x3"),
    ("snake", "5x5"),
    ("circle", "9"),
    ("squares", "9"),
    ("polylines", "5"),
    ("boxes", "2x2"),
    ("quad", "4"),
]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_batch(program: Path, name: str, count: int, lines: Iterable[str], *flags: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        questions, answers = Path(folder, "questions"), Path(folder, "answers")
        with questions.open("w") as file:
            file.writelines(f"{line}\n" for line in itertools.islice(lines, count))
        before = children_cpu_seconds()
        with questions.open() as source, answers.open("w") as sink:
            command = [str(program), "batch", "--memory", "128M", *flags]
            subprocess.run(command, stdin=source, stdout=sink, cwd=folder, check=True)
        microseconds = (children_cpu_seconds() - before) / count * 1e6
        with answers.open() as file:
            peak = json.loads(deque(file, maxlen=1)[0])["peak_memory_bytes"]
    row(name, f"{count:,}", f"{microseconds:.0f} µs", f"{peak >> 20} MB")


def random_positions() -> Iterator[str]:
    chance = random.Random(1)
    while True:
        board = "/".join("".join(chance.choices(".#", k=5)) for _ in range(4))
        game = chance.choice(["cram", "tactix", "rectangles"])
        yield f"{game} --position {board}"
        yield f"nim {'+'.join(str(chance.randrange(10)) for _ in range(3))} --misere"


def batch(program: Path) -> None:
    mixed = [" ".join(question) for question in QUESTIONS]
    spaces = [f"nim 9 --option take=1,{most}" for most in range(2, 4002)]
    heading("lines", "number", "CPU time a line", "peak memory")
    run_batch(program, "`nim 3+5+7`", 100_000, itertools.repeat(mixed[0]))
    run_batch(program, "twelve games in turn", 1_000_000, itertools.cycle(mixed))
    run_batch(program, "random small positions of four games", 100_000, random_positions())
    run_batch(program, "4,000 key spaces in turn", 20_000, itertools.cycle(spaces))
    run_batch(program, "the same with `--no-store`", 20_000, itertools.cycle(spaces), "--no-store")


def microseconds_of(ask: Callable[[], object], count: int = 20_000) -> str:
    ask()
    before = time.process_time()
    for _ in range(count):
        ask()
    return f"{(time.process_time() - before) / count * 1e6:.1f} µs"


def python() -> None:
    import perebor

    def measure(game: str, size: str) -> None:
        p = perebor.position(game, size)
        opened_anew = microseconds_of(lambda: perebor.position(game, size).winner)
        row(p, microseconds_of(lambda: p.winner), opened_anew)

    heading("position", "`p.winner`", "opened anew")
    for game, size in QUESTIONS:
        measure(game, size)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["batch"]:
            batch(Path(__file__).resolve().parent.parent / "target/release/perebor")
        case ["batch", program]:
            batch(Path(program).resolve())
        case ["python"]:
            python()
        case _:
            sys.exit(__doc__)
