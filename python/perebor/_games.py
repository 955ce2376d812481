"""The list of games."""

from dataclasses import dataclass

from . import _native


@dataclass(frozen=True)
class Game:
    """A game as `perebor games` describes it."""

    name: str
    rules: str
    notation: str
    limit: str
    """The largest size."""
    options: tuple[str, ...]
    """The keywords that `perebor.position` takes for it."""
    aliases: tuple[str, ...]


def games() -> dict[str, Game]:
    """The built-in games, by name."""
    return {
        name: Game(name, rules, notation, limit, tuple(map(_keyword, options)), tuple(aliases))
        for name, rules, notation, limit, options, aliases in _native.games()
    }


def _keyword(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")
