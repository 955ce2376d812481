import Statement.Notation

/-! # Colouring

A move paints one cell. No row and no column may become fully painted. -/

namespace Colouring

structure Position where
  rows : Nat
  columns : Nat
  blank : (row column : Nat) → Prop

def Position.NoFullLine (p : Position) : Prop :=
  (∀ r < p.rows, ∃ c < p.columns, p.blank r c) ∧ (∀ c < p.columns, ∃ r < p.rows, p.blank r c)

def Position.paint (p : Position) (row column : Nat) : Position :=
  { p with blank := fun r c => p.blank r c ∧ ¬ (r = row ∧ c = column) }

def game (misere : Bool) : Game Position where
  move p q := ∃ r < p.rows, ∃ c < p.columns, p.blank r c ∧ q = p.paint r c ∧ q.NoFullLine
  ending _ := noMove misere

def HoldsOf (claim : Claim) (p : Position) : Prop :=
  p.NoFullLine ∧ claim.outcome.Holds (game claim.options.misere) p

/-- The size `4x7,9,...` gives the grid 4x7 and the next width, 9. -/
def family? : Start → Option (Grid × Nat)
  | .size text => match text.toList.splitOn ',' with
    | [least, next, ['.', '.', '.']] => do (← Grid.ofSize? (.ofList least), ← number? next)
    | _ => none
  | .position _ => none

/-- A claim about `4x7,9,...` is about infinitely many blank boards: 4x7, 4x9, 4x11 and so on,
one for each `k` = 0, 1, 2, ... Any other claim is about one grid. -/
def Holds (claim : Claim) : Prop :=
  match family? claim.start with
  | some (least, next) => ∀ k : Nat,
    HoldsOf claim ⟨least.rows, least.columns + k * (next - least.columns), fun _ _ => True⟩
  | none => ∃ grid, claim.start.grid? = some grid ∧
    HoldsOf claim ⟨grid.rows, grid.columns, fun r c => grid.mark r c = '.'⟩

end Colouring
