"""The solver that all positions of a process share, and its limits."""

import atexit
import os
from dataclasses import dataclass

from . import _native
from ._errors import InputError

_MOST_THREADS = 1024


@dataclass(frozen=True)
class _Limits:
    threads: int | None = None
    memory: str | None = None
    time_limit: float | None = None


_limits = _Limits()
_shared = _native.Solver(None, None)


def configure(
    *, threads: int | None = None, memory: int | str | None = None, time_limit: float | None = None
) -> None:
    """Sets the limits of all later questions. One that is left out goes back to its default.

    `threads` is by default the cores that the process may use. `memory` is in bytes or such as
    "4G": at least 128M, and by default 3/4 of the machine. `time_limit` is in seconds, for each
    question. A change of `threads` or `memory` forgets what has been solved.
    """
    global _limits, _shared
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise InputError(f"threads is {threads}, and must be from 1 to {_MOST_THREADS}")
    limits = _Limits(threads, None if memory is None else str(memory), _checked(time_limit))
    if (limits.threads, limits.memory) != (_limits.threads, _limits.memory):
        _shared = _native.Solver(limits.threads, limits.memory)
    _limits = limits


def solver(memory: int | str | None = None) -> _native.Solver:
    """The shared solver, or a new one for a question with a bound on memory of its own."""
    return _shared if memory is None else _native.Solver(_limits.threads, str(memory))


def seconds(time_limit: float | None = None) -> float | None:
    """A question's own time limit, or else the configured one."""
    return _limits.time_limit if time_limit is None else _checked(time_limit)


def _checked(time_limit: float | None) -> float | None:
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"time_limit is {time_limit}, and must be a number of seconds from 0")
    return time_limit


def _start_afresh() -> None:
    """A forked process has none of its parent's threads, so it cannot use the parent's solver."""
    global _shared
    _shared = _native.Solver(_limits.threads, _limits.memory)


os.register_at_fork(after_in_child=_start_afresh)
atexit.register(lambda: _shared.clear())
