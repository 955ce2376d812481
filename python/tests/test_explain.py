"""Strategies for people, and the worked example."""

import subprocess
import sys
from pathlib import Path

import pytest

import perebor


def test_each_diagram_is_a_lost_position_and_the_kept_proof_explains_too(tmp_path: Path) -> None:
    path = tmp_path / "c.cert"
    found = perebor.explain(perebor.position("colouring", "3x4"), keep=path)
    assert found.complete
    boards = [perebor.position("colouring", position=d["position"]) for d in found.diagrams]
    assert {board.winner for board in boards} == {"second"}
    assert perebor.explain(path).diagrams == found.diagrams

    path.write_bytes(b"no proof")
    with pytest.raises(perebor.CertificateRejected):
        perebor.explain(path)
    with pytest.raises(perebor.TimeLimitExceeded):
        perebor.explain(perebor.position("colouring", "12x13"), time_limit=0.02)


def test_the_example_goes_from_a_question_to_a_paper(tmp_path: Path) -> None:
    example = Path(__file__).parents[2] / "examples/colouring.py"
    output = subprocess.check_output([sys.executable, example, tmp_path], text=True)
    assert "268 positions are lost" in output
    assert "Here it says" in output
    assert "Checked: colouring 4x5: the first player" in output
    assert "\\begin" in (tmp_path / "strategy.tex").read_text(encoding="utf-8")
