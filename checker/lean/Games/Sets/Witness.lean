import Checker.Parser
import Games.Sets.Symmetry
import Statement.SetClaim
import Std.Data.HashSet.Lemmas

/-! # Reading a permutation, and checking that it keeps the rules -/

namespace Sets
open Parser
open SetGame (Layout)

/-- It is one to one if it can be undone. -/
def Permutation.check (images : Array Nat) : Option Permutation :=
  let cells := List.range images.size
  let inverse := cells.foldl (fun inverse c => inverse.setIfInBounds (images.getD c c) c) images
  if undone : cells.all fun c => inverse.getD (images.getD c c) images.size = c then
    if size : inverse.size = images.size then
      have back (c) : inverse.getD (images.getD c c) (images.getD c c) = c := by
        have := List.all_eq_true.1 undone c
        simp only [cells, List.mem_range, decide_eq_true_eq] at this
        clear undone; generalize inverse = inverse at *
        grind
      some ⟨images, fun c d e => by rw [← back c, e, back]⟩
    else none
  else none

instance : Hashable Move :=
  ⟨fun m => mixHash (mixHash (hash m.take) (hash m.block)) (mixHash (hash m.after) (hash m.turn))⟩

/-- A list in which an item is found at once. -/
def Index {α : Type} [DecidableEq α] [Hashable α] (items : List α) :=
  {set : Std.HashSet α // ∀ item, set.contains item → item ∈ items}

def Index.of {α : Type} [DecidableEq α] [Hashable α] (items : List α) : Index items :=
  ⟨.ofList items, by simp⟩

@[inline] def Index.closed? {α : Type} [DecidableEq α] [Hashable α] {items : List α}
    (index : Index items) (f : α → α) : Option (PLift (∀ item ∈ items, f item ∈ items)) :=
  if all : items.all fun item => index.1.contains (f item) then
    some ⟨fun item mem => index.2 _ (List.all_eq_true.1 all item mem)⟩
  else none

structure Indexes (b : Board) where
  moves : Index b.moves
  keepFree : Index b.keepFree
  ownToWin : Index b.ownToWin
  ownToLose : Index b.ownToLose

def Indexes.symmetry? {b : Board} (indexes : Indexes b) (exchange : Bool) (images : Array Nat) :
    Option (Symmetry b exchange) := do
  let σ ← Permutation.check images
  let ⟨moves⟩ ← indexes.moves.closed? (σ.move exchange)
  let ⟨keepFree⟩ ← indexes.keepFree.closed? σ.cells
  let ⟨ownToWin⟩ ← indexes.ownToWin.closed? σ.cells
  let ⟨ownToLose⟩ ← indexes.ownToLose.closed? σ.cells
  return ⟨σ, moves, keepFree, ownToWin, ownToLose⟩

/-- A layout, with the cell on each square. -/
structure Squares extends Layout where
  cells : Array (Option Nat)

def Squares.of (layout : Layout) : Squares where
  toLayout := layout
  cells := layout.squares.zipIdx.foldl (init := .replicate (layout.columns * layout.rows) none)
    fun cells ((column, row), cell) => cells.setIfInBounds (row * layout.columns + column) cell

/-- The image of each cell, given those of the columns and the rows. -/
@[specialize] def Squares.images? (grid : Squares) (column row : Nat → Nat) (transposes : Bool) :
    Option (Array Nat) :=
  grid.squares.foldlM (init := .emptyWithCapacity grid.cells.size) fun images square => do
    let c := if transposes then row square.2 else column square.1
    let r := if transposes then column square.1 else row square.2
    guard (c < grid.columns ∧ r < grid.rows)
    return images.push (← grid.cells.getD (r * grid.columns + c) none)

def Squares.flipped? (grid : Squares) (flips : Nat) : Option (Array Nat) :=
  grid.images? (fun c => if flips.testBit 0 then grid.columns - 1 - c else c)
    (fun r => if flips.testBit 1 then grid.rows - 1 - r else r) (flips.testBit 2)

structure Witnesses (b : Board) (exchange : Bool) where
  indexes : Indexes b
  grid : Option Squares
  /-- The eight flips of a grid, each checked at its first use. -/
  flips : Array (Thunk (Option (Symmetry b exchange)))

def Witnesses.of (b : Board) (layout : Option Layout) (exchange : Bool) : Witnesses b exchange :=
  let indexes : Indexes b := ⟨.of _, .of _, .of _, .of _⟩
  let grid := layout.map Squares.of
  { indexes, grid
    flips := (Array.range 8).map fun flips => .mk fun _ => do
      indexes.symmetry? exchange (← (← grid).flipped? flips) }

/-- Reads the rest of a witness whose first byte is `kind`. -/
def Witnesses.read {b : Board} {exchange : Bool} (w : Witnesses b exchange) (kind : Nat) :
    Parser (Symmetry b exchange) := do
  let images (count : Nat) := many (below count) count (.emptyWithCapacity count)
  let found ← match kind, w.grid with
    | 0, _ => pure (w.indexes.symmetry? exchange #[])
    | 1, _ => w.indexes.symmetry? exchange <$> images b.cellCount
    | 10, some grid | 11, some grid => do
      let columns ← images grid.columns
      let rows ← images grid.rows
      pure <| (grid.images? (columns.getD · 0) (rows.getD · 0) (kind = 11)).bind
        (w.indexes.symmetry? exchange)
    | _, _ => pure (w.flips[kind - 2]?.bind Thunk.get)
  match found with
  | some σ => pure σ
  | none => reject "the witness is no permutation that keeps the rules"

end Sets
