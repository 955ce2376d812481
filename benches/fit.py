#!/usr/bin/env python3
"""Refits the weights of a game's move order, and times them on cases that the fit never saw.

    benches/fit.py circle --minutes 10     fits, rewrites the game's weights.json, and reports
    benches/fit.py circle --minutes 0      only reports

The fit lowers the geometric mean of the nodes that one thread needs for the cases in `fitted_on`.
Nodes do not depend on the machine or its load. New weights take effect at the next build.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import random
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GAMES = ROOT / "solver" / "games" / "src"
STOPPED = 75
# A trial is dropped once it is this far behind, in the sum of the logarithms of its nodes.
HOPELESS = math.log(2)

Weights = dict[str, float]


@dataclass(frozen=True)
class Run:
    nodes: int
    cpu_seconds: float


@dataclass(frozen=True)
class Solver:
    program: str
    game: str

    def run(self, case: str, weights: Weights, seconds: float) -> Run | None:
        """None if the time runs out."""
        flags = f"--threads 1 --no-store --json --quiet --time-limit {math.ceil(seconds * 1000)}ms"
        done = subprocess.run(
            [self.program, "solve", *shlex.split(case), *flags.split()],
            env=os.environ
            | {f"PEREBOR_WEIGHTS_{self.game.upper()}": json.dumps({"weights": weights})},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode == STOPPED:
            return None
        if done.returncode:
            raise SystemExit(f"{case}: {done.stderr.strip()}")
        answer = json.loads(done.stdout)
        return Run(max(answer["nodes"], 1), answer["cpu_seconds"])


def varied(weights: Weights, steps: Weights, rng: random.Random) -> Weights:
    """Moves one to three weights by about their steps. Integers stay integers."""
    trial = dict(weights)
    for name in rng.sample(list(steps), min(len(steps), rng.choice([1, 1, 2, 3]))):
        change = steps[name] * rng.choice([-2, -1, -0.5, 0.5, 1, 2])
        moved = trial[name] + change
        trial[name] = round(moved) if isinstance(trial[name], int) else round(moved, 4)
    return trial


def better_runs(solver: Solver, trial: Weights, best: dict[str, Run]) -> dict[str, Run] | None:
    """The runs of a trial, if it beats the best so far. The cheapest cases go first."""
    runs: dict[str, Run] = {}
    behind = 0.0
    for case in sorted(best, key=lambda case: best[case].nodes):
        run = solver.run(case, trial, 1 + 20 * best[case].cpu_seconds)
        if run is None:
            return None
        runs[case] = run
        behind += math.log(run.nodes / best[case].nodes)
        if behind > HOPELESS:
            return None
    return runs if behind < 0 else None


def fit(solver: Solver, file: dict[str, Any], minutes: float, seed: int) -> Weights:
    """A seeded hill climb from the present weights."""
    deadline, rng = time.monotonic() + 60 * minutes, random.Random(seed)
    weights: Weights = file["weights"]
    best: dict[str, Run] = {}
    for case in file["fitted_on"]:
        run = solver.run(case, weights, 60 * minutes)
        if run is None:
            raise SystemExit(f"{case} alone takes longer than --minutes")
        best[case] = run
    while time.monotonic() < deadline:
        trial = varied(weights, file["steps"], rng)
        if trial != weights and (runs := better_runs(solver, trial, best)):
            weights, best = trial, runs
            mean = math.exp(sum(math.log(run.nodes) for run in best.values()) / len(best))
            print(f"{mean:,.0f} nodes: {json.dumps(weights)}", flush=True)
    return weights


def report(solver: Solver, cases: list[str], weights: Weights, seconds: float) -> None:
    print("\n| case that the fit never saw | CPU time | nodes |\n|---|---|---|")
    for case in cases:
        run = solver.run(case, weights, seconds)
        cells = f"{run.cpu_seconds:.2f} s | {run.nodes:,}" if run else f"over {seconds:g} s | "
        print(f"| `{case}` | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    games = sorted(path.parent.name for path in GAMES.glob("*/weights.json"))
    parser.add_argument("game", choices=games)
    parser.add_argument("--minutes", type=float, default=10, help="how long to fit")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--seconds", type=float, default=120, help="the limit for each unseen case; 0 skips them"
    )
    arguments = parser.parse_args()

    path = GAMES / arguments.game / "weights.json"
    file = json.loads(path.read_text(encoding="utf-8"))
    if seen := set(file["fitted_on"]) & set(file["unseen"]):
        raise SystemExit(f"{path}: both fitted on and unseen: {', '.join(sorted(seen))}")
    program = os.environ.get("PEREBOR", str(ROOT / "target" / "release" / "perebor"))
    solver = Solver(program, arguments.game)
    if arguments.minutes > 0:
        file["weights"] = fit(solver, file, arguments.minutes, arguments.seed)
        path.write_text(json.dumps(file, indent=2) + "\n", encoding="utf-8")
    if arguments.seconds > 0:
        report(solver, file["unseen"], file["weights"], arguments.seconds)


if __name__ == "__main__":
    main()
