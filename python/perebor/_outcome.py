"""What is true of a position."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Winner: TypeAlias = Literal["first", "second", "draw"]


@dataclass(frozen=True)
class Outcome:
    """Who wins, and the value if that was asked for and the game has one."""

    winner: Winner
    """The first player is the one to move."""
    grundy: int | None = None
    margin: int | None = None
    """The points of the player to move from here on, less the other's."""
    moves_to_win: int | None = None
    """The winner's own moves, with best play on both sides."""
