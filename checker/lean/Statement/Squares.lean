import Statement.Notation

/-! # Growing squares

Move k draws a k x k square of free cells. Squares may touch each other and the edge; they may not
overlap. -/

namespace Squares

structure Position where
  rows : Nat
  columns : Nat
  taken : (row column : Nat) → Prop
  /-- The side of the square to be drawn now. -/
  next : Nat

/-- The cell `r`, `c` lies in the square of this side whose top left cell is `top`, `left`. -/
def InSquare (side top left r c : Nat) : Prop :=
  top ≤ r ∧ r < top + side ∧ left ≤ c ∧ c < left + side

def Position.Fits (p : Position) (top left : Nat) : Prop :=
  top + p.next ≤ p.rows ∧ left + p.next ≤ p.columns ∧
    ∀ r c, InSquare p.next top left r c → ¬ p.taken r c

def Position.draw (p : Position) (top left : Nat) : Position :=
  { p with taken := fun r c => p.taken r c ∨ InSquare p.next top left r c, next := p.next + 1 }

def game (misere : Bool) : Game Position where
  move p q := ∃ top left, p.Fits top left ∧ q = p.draw top left
  ending _ := noMove misere

def opening (grid : Grid) (next : Nat) : Position :=
  { rows := grid.rows, columns := grid.columns, taken := fun r c => grid.mark r c = '#', next }

def Holds (claim : Claim) : Prop :=
  ∃ grid, claim.start.grid? = some grid ∧
    claim.outcome.Holds (game claim.options.misere) (opening grid (claim.options.next.getD 1))

end Squares
