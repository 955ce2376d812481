"""Why a game is won."""

import html
import json
import os
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._errors import InputError
from ._position import Position, native_of
from ._solver import seconds, solver


@dataclass(frozen=True)
class Explanation:
    """A strategy that the checker has accepted. It prints as its text."""

    text: str = field(repr=False)
    latex: str = field(repr=False)
    html: str = field(repr=False)
    """A whole page to click through."""
    diagrams: list[dict[str, Any]] = field(repr=False)
    """The positions handed to the loser, as in `perebor explain --json`."""
    complete: bool
    """Whether they are all shown, and not just the top."""

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles from the notebook.
        page = html.escape(self.html)
        return f'<iframe srcdoc="{page}" width="100%" height="600" title="strategy"></iframe>'


def explain(
    subject: Position | str | os.PathLike[str],
    *,
    value: bool = False,
    max_diagrams: int = _native.USUAL_DIAGRAMS,
    keep: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
) -> Explanation:
    """Searches for a small strategy in a position, or reads that of a certificate's file.

    `value` shows the exact value too. `keep` is a path for the certificate of what is found.
    """
    if not 1 <= max_diagrams < 2**16:
        raise InputError(f"max_diagrams is {max_diagrams}, and must be from 1 to 65535")
    if keep is not None and not isinstance(subject, Position):
        raise InputError("keep is for a position; a certificate is a file already")
    source = native_of(subject) if isinstance(subject, Position) else os.fspath(subject)
    text, latex, page, data = _native.explain(
        solver(), source, value, max_diagrams, keep, seconds(time_limit)
    )
    fields = json.loads(data)
    return Explanation(text, latex, page, fields["diagrams"], fields["complete"])
