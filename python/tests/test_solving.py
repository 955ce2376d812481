"""Values, proofs and limits."""

import math
from pathlib import Path
from typing import Any

import pytest

import perebor

HARD = perebor.position("colouring", "12x13")


def test_values_are_those_of_theory() -> None:
    for one in range(6):
        for other in range(6):
            p = perebor.position("nim", f"{one}+{other}")
            assert (p.grundy, p.winner) == (one ^ other, "second" if one == other else "first")
    assert perebor.position("nim", "1+1", misere=True).winner == "first"
    assert perebor.position("nim", "3+5").best_move == "2:2"
    assert perebor.position("nim", "3+3").best_move is None


def test_each_kind_of_value_has_its_own_name() -> None:
    boxes = perebor.position("boxes", "2x2")
    assert boxes.solve(value=True) == perebor.Outcome(boxes.winner, margin=boxes.margin)
    assert perebor.position("quad", position="XX./X../OOO").moves_to_win == 1
    assert perebor.position("quad", 2).solve(value=True) == perebor.Outcome("draw")
    with pytest.raises(perebor.InputError, match="ask for its margin"):
        _ = boxes.grundy
    with pytest.raises(perebor.InputError, match="ask for its winner"):
        _ = perebor.position("nim", 3, misere=True).grundy


def test_a_certificate_is_verified_and_a_damaged_one_rejected(tmp_path: Path) -> None:
    path = tmp_path / "c.cert"
    outcome = perebor.position("cram", "3x4").certify(path, value=True)
    claim = perebor.verify(str(path)).claims[0]
    assert (claim.setup, claim.outcome) == ("cram 3x4", outcome)
    assert outcome.grundy is not None

    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(perebor.CertificateRejected):
        perebor.verify(path)


def test_a_missing_file_is_an_os_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        perebor.verify(tmp_path / "absent.cert")
    with pytest.raises(FileNotFoundError):
        perebor.position("nim", 3).certify(tmp_path / "absent" / "c.cert")


def test_a_time_limit_ends_only_its_own_question(tmp_path: Path) -> None:
    with pytest.raises(perebor.TimeLimitExceeded):
        HARD.solve(time_limit=0.02, memory="128M")
    with pytest.raises(TimeoutError):
        HARD.certify(tmp_path / "c.cert", time_limit=0)
    assert perebor.position("colouring", "4x5").solve(time_limit=math.inf).winner == "first"

    perebor.configure(time_limit=0.02, threads=1, memory=200 << 20)
    with pytest.raises(perebor.TimeLimitExceeded):
        _ = HARD.winner


@pytest.mark.parametrize(
    "limits",
    [{"memory": "1M"}, {"memory": "much"}, {"threads": 0}, {"time_limit": math.nan}],
)
def test_a_bad_limit_is_refused_and_changes_nothing(limits: dict[str, Any]) -> None:
    with pytest.raises(perebor.InputError):
        perebor.configure(**limits)
    assert perebor.position("nim", 1).winner == "first"
