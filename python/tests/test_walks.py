"""Listing, sampling, and testing a guess."""

from collections import Counter
from itertools import islice
from typing import Any

import pytest

import perebor
from perebor import Position, Winner, test_rule, test_strategy


def mirror(_: Position, line: list[str]) -> str:
    heap, taken = line[-1].split(":")
    return f"{3 - int(heap)}:{taken}"


def test_positions_are_listed_up_to_symmetry() -> None:
    start = perebor.position("colouring", "4x5")
    every = list(perebor.positions(start))
    assert (len({p.key for p in every}), len(every), every[0]) == (633, 633, start)
    assert sum(1 for _ in perebor.positions(start, lost=True)) == 268
    layers = perebor.positions(start, moves_made=range(1, 3))
    assert Counter(p.moves_made for p in layers) == {1: 1, 2: 3}
    assert list(perebor.positions(start, moves_made=range(0))) == []
    with pytest.raises(perebor.InputError):
        perebor.positions(start, moves_made=-1)


def test_a_listing_is_streamed() -> None:
    assert len(list(islice(perebor.positions(perebor.position("colouring", "12x13")), 5))) == 5


def test_a_seed_fixes_a_sample() -> None:
    start = perebor.position("colouring", "6x7")
    samples = [start.sample(8, seed=seed) for seed in range(20)]
    assert samples == [start.sample(8, seed=seed) for seed in range(20)]
    assert len(set(samples)) == 20
    assert {p.text.count("#") for p in [*samples, start.sample(8)]} == {8}
    for moves in (-1, 42):
        with pytest.raises(perebor.InputError):
            start.sample(moves)


def test_a_strategy_holds_or_gets_a_shortest_losing_line() -> None:
    report = test_strategy(perebor.position("nim", "3+3"), "second", mirror)
    assert (report.holds, report.losing_line, report.positions) == (True, None, 12)

    start = perebor.position("nim", "3+4")
    report = test_strategy(start, "second", mirror, depends_on="last_move")
    assert (bool(report), report.losing_line, report.position) == (
        False,
        ["2:4"],
        start.play("2:4"),
    )


def test_a_strategy_or_a_rule_may_ask_the_solver() -> None:
    start = perebor.position("cram", "2x4")
    assert start.winner != "draw"
    assert test_strategy(start, start.winner, lambda p, _: p.best_move)
    assert test_rule(start, lambda p: p.winner)


def test_a_rule_gets_its_smallest_counterexample() -> None:
    def by_parity(p: Position) -> Winner:
        return "first" if sum(map(int, p.text.split("+"))) % 2 else "second"

    start = perebor.position("nim", "3+4")
    smallest = test_rule(start, by_parity).counterexample
    assert smallest is not None
    assert start.play(*smallest.moves) == smallest.position
    assert (smallest.guessed, smallest.outcome) == ("second", perebor.Outcome("first", grundy=2))


def test_what_goes_wrong_in_a_function_reaches_its_author() -> None:
    start = perebor.position("nim", "3+3")
    wrong: Any = lambda *_: True  # noqa: E731
    with pytest.raises(IndexError):
        test_strategy(start, "first", mirror)
    with pytest.raises(TypeError, match="the rule gave True"):
        test_rule(start, wrong)
    with pytest.raises(perebor.InputError, match="side"):
        test_strategy(start, "third", mirror)  # type: ignore[arg-type]
    with pytest.raises(perebor.TimeLimitExceeded):
        test_rule(perebor.position("colouring", "12x13"), lambda _: None, time_limit=0.02)
