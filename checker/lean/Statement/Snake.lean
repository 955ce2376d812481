import Statement.Notation

/-! # Snake: each player has a head, and every cell that a head has been on stays painted -/

namespace Snake

/-- A row and a column. -/
abbrev Cell := Nat × Nat

def Beside (a b : Cell) : Prop :=
  a.1 = b.1 ∧ (a.2 + 1 = b.2 ∨ b.2 + 1 = a.2) ∨ a.2 = b.2 ∧ (a.1 + 1 = b.1 ∨ b.1 + 1 = a.1)

/-- The unpainted cells, the head of the player to move, and the other head. -/
structure Position where
  (free : List Cell) (mover other : Cell)

def Position.stepTo (p : Position) (cell : Cell) : Position :=
  { free := p.free.filter (· ≠ cell), mover := p.other, other := cell }

/-- A move steps the head to an unpainted cell beside it, not diagonally. -/
def game (misere : Bool) : Game Position where
  move p q := ∃ cell ∈ p.free, Beside p.mover cell ∧ q = p.stepTo cell
  ending _ := noMove misere

/-- `A` is the mover's head and `B` the other. A size has them at the bottom left and top right. -/
def grid? : Start → Option Grid
  | .position text => Grid.ofRows? ['.', '#', 'A', 'B'] text
  | .size text => (Grid.ofSize? text).map fun grid => { grid with mark := fun r c =>
      if (r + 1, c) = (grid.rows, 0) then 'A' else if (r, c + 1) = (0, grid.columns) then 'B' else '.' }

def marked (grid : Grid) (mark : Char) : List Cell :=
  (List.range grid.rows).flatMap fun r =>
    ((List.range grid.columns).filter (grid.mark r · = mark)).map fun c => (r, c)

def Holds (claim : Claim) : Prop :=
  ∃ grid a b, grid? claim.start = some grid ∧ marked grid 'A' = [a] ∧ marked grid 'B' = [b] ∧
    claim.outcome.Holds (game claim.options.misere) { free := marked grid '.', mover := a, other := b }

end Snake
