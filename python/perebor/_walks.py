"""Questions about all the positions that play can reach."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._errors import InputError
from ._outcome import Outcome, Winner
from ._position import Position, native_of
from ._solver import seconds, solver


class Reached(Position):
    """A position of a listing, with the fewest moves that reach it."""

    __slots__ = ("moves_made",)

    def __init__(self, native: _native.Position, moves_made: int) -> None:
        super().__init__(native)
        self.moves_made = moves_made


def positions(
    start: Position, *, lost: bool = False, moves_made: int | range | None = None
) -> Iterator[Reached]:
    """`start` and all that play can reach from it, one for each `key`, those of fewer moves first.

    `lost` keeps those that the player to move loses, and `moves_made` those that so many moves
    reach and no fewer. They are found as they are asked for.
    """
    if isinstance(moves_made, int):
        moves_made = range(moves_made, moves_made + 1)
    ends = [] if moves_made is None else [*moves_made[:1], *moves_made[-1:]] or [0]
    if not all(0 <= end < 2**63 for end in ends):
        raise InputError(f"moves_made is {moves_made}, which is not within 0 and 2**63")
    reachable = _native.Reachable(solver(), native_of(start), max(ends, default=None))
    return (
        reached
        for reached in (Reached(*found) for found in iter(reachable.advance, None))
        if moves_made is None or reached.moves_made in moves_made
        if not lost or reached.winner == "second"
    )


@dataclass(frozen=True)
class StrategyReport:
    """What `test_strategy` found. It is true if the strategy holds."""

    positions: int
    """Those in which the strategy was asked for a move."""
    losing_line: list[str] | None = None
    """The moves of both players in a shortest game in which it fails."""
    position: Position | None = None
    """Where that line ends."""
    flaw: str | None = None
    """What is wrong there, in words."""

    @property
    def holds(self) -> bool:
        """Whether the strategy reaches its goal against every opponent."""
        return self.losing_line is None

    def __bool__(self) -> bool:
        return self.holds


def test_strategy(
    start: Position,
    side: Literal["first", "second"],
    choose: Callable[[Position, list[str]], str | None],
    *,
    goal: Literal["win", "draw"] | int = "win",
    depends_on: Literal["history", "last_move", "position"] = "history",
    time_limit: float | None = None,
) -> StrategyReport:
    """Plays a strategy for one side against every opponent.

    `choose(position, names of the moves so far)` gives the name of a move. `goal` may be a draw or
    better, or a least margin. `depends_on` says all that `choose` looks at: by default every line
    is played out, and to state less is far quicker, but to state too little may hide a loss.
    """

    def ask(native: _native.Position, line: list[str]) -> str | None:
        return _text("the strategy", choose(Position(native), line), "the name of a move")

    covered, failure = _native.test_strategy(
        solver(), native_of(start), side, ask, goal, depends_on, seconds(time_limit)
    )
    if failure is None:
        return StrategyReport(covered)
    line, end, flaw = failure
    return StrategyReport(covered, line, Position(end), flaw)


@dataclass(frozen=True)
class Counterexample:
    """A position that a rule gets wrong."""

    position: Position
    moves: list[str]
    """Moves that reach it from the start."""
    guessed: Winner
    outcome: Outcome
    """The truth."""


@dataclass(frozen=True)
class RuleReport:
    """What `test_rule` found. It is true if the rule holds."""

    positions: int
    """Those for which the rule named a winner."""
    wrong: int
    declined: int
    counterexample: Counterexample | None = None
    """The wrong position with the fewest moves left to play."""

    @property
    def holds(self) -> bool:
        """Whether the rule was never wrong."""
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds


def test_rule(
    start: Position,
    rule: Callable[[Position], Winner | None],
    *,
    up_to_symmetry: bool = False,
    time_limit: float | None = None,
) -> RuleReport:
    """Compares a guessed rule for who wins with every position that play can reach.

    `rule(position)` gives "first" (the player to move), "second" or "draw", or declines with
    `None`. `up_to_symmetry` is far quicker, and exact if the rule treats symmetric positions alike.
    """

    def ask(native: _native.Position) -> str | None:
        return _text("the rule", rule(Position(native)), '"first", "second" or "draw"')

    guessed, wrong, declined, smallest = _native.test_rule(
        solver(), native_of(start), ask, up_to_symmetry, seconds(time_limit)
    )
    if smallest is None:
        return RuleReport(guessed, wrong, declined)
    position, moves, guess, truth = smallest
    counterexample = Counterexample(Position(position), moves, guess, Outcome(*truth))
    return RuleReport(guessed, wrong, declined, counterexample)


def _text(giver: str, answer: object, expected: str) -> str | None:
    if answer is None or isinstance(answer, str):
        return answer
    raise TypeError(f"{giver} gave {answer!r}, and must give {expected}, or None")


# pytest would take them for tests in any file that imports them.
for _function in (test_strategy, test_rule):
    _function.__dict__["__test__"] = False
