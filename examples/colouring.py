"""From a question to a paper: why does the first player win colouring on a 4x5 board?

python examples/colouring.py [FOLDER]    writes strategy.tex and its proof there
"""

import sys
from collections import Counter
from pathlib import Path

import perebor

start = perebor.position("colouring", "4x5")
print(f"{start}: the {start.winner} player wins.\n")

# 1. Look at the positions that a winner hands over: those that the player to move loses.
lost = list(perebor.positions(start, lost=True))
print(f"{len(lost)} positions are lost, up to symmetry. By the number of painted cells:")
print(dict(Counter(p.moves_made for p in lost)), "\n")


# 2. Nearly all have an odd number painted. If every game ended with one blank cell in each of the
# five columns, parity alone would decide.
def by_parity(p: perebor.Position) -> perebor.Winner:
    return "second" if p.text.count("#") % 2 == 1 else "first"


# 3. Test the guess on every position.
report = perebor.test_rule(start, by_parity, up_to_symmetry=True)
print(f"Parity is wrong in {report.wrong} of {report.positions} positions.")
if smallest := report.counterexample:
    print(f"Here it says {smallest.guessed}, but the {smallest.outcome.winner} player wins:")
    print(smallest.position.diagram(), "\n")

# 4. So print a strategy instead, with a proof for the referee.
folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
folder.mkdir(parents=True, exist_ok=True)
explanation = perebor.explain(start, keep=folder / "strategy.cert")
print(explanation)
(folder / "strategy.tex").write_text(explanation.latex, encoding="utf-8")
print("\nChecked:", perebor.verify(folder / "strategy.cert").claims[0].text)
