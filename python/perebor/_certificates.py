"""Checking proofs."""

import os
from dataclasses import dataclass

from ._outcome import Outcome
from ._solver import seconds, solver


@dataclass(frozen=True)
class Claim:
    """What a certificate proves of one position."""

    setup: str
    """The position as it is typed after `perebor solve`."""
    outcome: Outcome
    text: str
    """The whole claim in words."""


@dataclass(frozen=True)
class Verified:
    """A certificate that the checker has accepted."""

    claims: tuple[Claim, ...]
    """The main claim comes first."""
    steps: int


def verify(
    path: str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
) -> Verified:
    """Checks a certificate with the separate checker, or raises `CertificateRejected`."""
    claims, steps = solver(memory).verify(path, seconds(time_limit))
    proved = (Claim(setup, Outcome(*outcome), text) for setup, text, outcome in claims)
    return Verified(tuple(proved), steps)
