import Statement.Notation

/-! # Circle

N cells stand in a ring. A move writes an unused number from 1 to N in any empty cell. Two filled
cells that are neighbours must differ by exactly 1. -/

namespace Circle

/-- The number in each cell, or 0 if it is empty. -/
abbrev Ring := List Nat

def Consecutive (x y : Nat) : Prop := x + 1 = y ∨ y + 1 = x

/-- Cells count from 0, and the last is a neighbour of the first. -/
def Neighbours (size i j : Nat) : Prop :=
  Consecutive i j ∨ i = 0 ∧ j + 1 = size ∨ j = 0 ∧ i + 1 = size

def Allows (ring : Ring) (cell x : Nat) : Prop :=
  ring[cell]? = some 0 ∧ 1 ≤ x ∧ x ≤ ring.length ∧ x ∉ ring ∧
    ∀ other y, Neighbours ring.length cell other → ring[other]? = some y → y ≠ 0 → Consecutive x y

def game (misere : Bool) : Game Ring where
  move p q := ∃ cell x, Allows p cell x ∧ q = p.set cell x
  ending _ := noMove misere

/-- A size such as `13`, or a ring such as `3,.,.,7,8,.,.,.,.`. -/
def ring? : Start → Option Ring
  | .size text => (number? text.toList).map fun size => List.replicate size 0
  | .position text => (text.toList.splitOn ',').mapM fun cell =>
    if cell = ['.'] then some 0 else (number? cell).filter (· ≠ 0)

def Holds (claim : Claim) : Prop :=
  ∃ ring, ring? claim.start = some ring ∧ claim.outcome.Holds (game claim.options.misere) ring

end Circle
