import Games.Sets.Board

/-! # A permutation of the cells that keeps the rules keeps every value -/

namespace Sets
open Cells SetGame.Player

/-- A one-to-one map of a list into itself is onto. Else its image and the missed item would be
more different items than the list has. -/
theorem onto_of_injective {α : Type} [DecidableEq α] {f : α → α} {items : List α}
    (injective : ∀ x y, f x = f y → x = y) (into : ∀ x ∈ items, f x ∈ items) {y : α}
    (mem : y ∈ items) : ∃ x ∈ items, f x = y := by
  refine Classical.byContradiction fun missed => ?_
  have long (n : Nat) : ∃ chain : List α, chain.length = n ∧ chain.Nodup ∧ chain ⊆ items := by
    induction n with
    | zero => exact ⟨[], rfl, .nil, nofun⟩
    | succ n ih =>
      obtain ⟨chain, length, nodup, within⟩ := ih
      refine ⟨y :: chain.map f, by simp [length], List.nodup_cons.2 ⟨fun h => ?_,
        List.Pairwise.map f (fun _ _ => mt (injective _ _)) nodup⟩,
        List.cons_subset.2 ⟨mem, fun _ h => ?_⟩⟩ <;> obtain ⟨x, h, e⟩ := List.mem_map.1 h
      · exact missed ⟨x, within h, e⟩
      · exact e ▸ into x (within h)
  obtain ⟨chain, length, nodup, within⟩ := long (items.length + 1)
  have := nodup.length_le_of_subset within
  omega

/-- Takes each cell to the one that is listed for it. Any others stay. -/
structure Permutation where
  images : Array Nat
  injective : ∀ c d, images.getD c c = images.getD d d → c = d

namespace Permutation
variable (σ : Permutation) {x y : Cells}

@[inline] def cell (c : Nat) : Nat := σ.images.getD c c

def cells (x : Cells) : Cells := x.image σ.cell

theorem mem_cells {c : Nat} : c ∈ σ.cells x ↔ ∃ d, d ∈ x ∧ σ.cell d = c := mem_image

@[simp] theorem cell_mem {c : Nat} : σ.cell c ∈ σ.cells x ↔ c ∈ x :=
  σ.mem_cells.trans ⟨fun ⟨_, h, e⟩ => σ.injective _ _ e ▸ h, fun h => ⟨c, h, rfl⟩⟩

theorem cells_union : σ.cells (x ∪ y) = σ.cells x ∪ σ.cells y :=
  Cells.ext fun c => by simp only [mem_union, mem_cells, or_and_right, exists_or]

theorem cells_diff : σ.cells (x \ y) = σ.cells x \ σ.cells y := by
  refine Cells.ext fun c => ⟨fun h => ?_, fun h => ?_⟩
  · obtain ⟨d, h, rfl⟩ := σ.mem_cells.1 h; simpa using h
  · obtain ⟨d, -, rfl⟩ := σ.mem_cells.1 (mem_diff.1 h).1; simpa using h

theorem cells_subset : σ.cells x ⊆ σ.cells y ↔ x ⊆ y := by
  refine ⟨fun h c => by simpa using h (σ.cell c), fun h c image => ?_⟩
  obtain ⟨d, mem, rfl⟩ := σ.mem_cells.1 image
  exact σ.cell_mem.2 (h d mem)

theorem cells_meets : (σ.cells x).Meets (σ.cells y) ↔ x.Meets y := by
  refine ⟨fun ⟨c, image, inY⟩ => ?_, fun ⟨c, h⟩ => ⟨σ.cell c, by simpa using h⟩⟩
  obtain ⟨d, inX, rfl⟩ := σ.mem_cells.1 image
  exact ⟨d, inX, σ.cell_mem.1 inY⟩

theorem cells_injective (x y : Cells) (h : σ.cells x = σ.cells y) : x = y :=
  Cells.ext fun c => by rw [← σ.cell_mem, h, cell_mem]

/-- The image of a move, for the other player if `exchange` is set. -/
def move (exchange : Bool) (m : Move) : Move where
  take := σ.cells m.take
  block := σ.cells m.block
  turn := m.turn
  player := if exchange then m.player.map fun | first => second | second => first else m.player
  after := m.after.map σ.cells

theorem removed_move {exchange : Bool} {m : Move} :
    (σ.move exchange m).removed = σ.cells m.removed := σ.cells_union.symm

theorem move_injective (m n : Move) (h : σ.move false m = σ.move false n) : m = n := by
  cases m; cases n
  simp only [move, Move.mk.injEq] at h ⊢
  exact ⟨σ.cells_injective _ _ h.1, σ.cells_injective _ _ h.2.1, h.2.2.1, h.2.2.2.1,
    (Option.map_inj_right σ.cells_injective).1 h.2.2.2.2⟩

def position (p : Position) : Position :=
  ⟨σ.cells p.free, σ.cells p.spare, σ.cells p.mine, σ.cells p.theirs, σ.cells p.myPrevious,
    σ.cells p.theirPrevious, p.turn, p.ended⟩

def Keeps (sets : List Cells) : Prop := ∀ s ∈ sets, σ.cells s ∈ sets

variable {σ} {sets : List Cells}

theorem Keeps.forall_iff (h : σ.Keeps sets) (P : Cells → Prop) :
    (∀ s ∈ sets, P s) ↔ ∀ s ∈ sets, P (σ.cells s) :=
  ⟨fun all s mem => all _ (h s mem), fun all _ mem =>
    let ⟨s, mem, e⟩ := onto_of_injective σ.cells_injective h mem; e ▸ all s mem⟩

theorem Keeps.includesAny (h : σ.Keeps sets) :
    (σ.cells x).includesAny sets = x.includesAny sets := by
  rw [Bool.eq_iff_iff, ← Decidable.not_iff_not]
  simp only [includesAny_iff, not_exists, not_and]
  rw [h.forall_iff]; simp only [cells_subset]

end Permutation

structure Symmetry (b : Board) (exchange : Bool) extends Permutation where
  moves : ∀ m ∈ b.moves, toPermutation.move exchange m ∈ b.moves
  keepFree : toPermutation.Keeps b.keepFree
  ownToWin : toPermutation.Keeps b.ownToWin
  ownToLose : toPermutation.Keeps b.ownToLose

namespace Symmetry
variable {b : Board} {p : Position} {m : Move}

theorem verdict {exchange : Bool} (σ : Symmetry b exchange) (owned : Cells) :
    b.verdict (σ.cells owned) = b.verdict owned := by
  simp only [Board.verdict, σ.ownToWin.includesAny, σ.ownToLose.includesAny]

theorem legal_iff (σ : Symmetry b false) :
    b.Legal (σ.position p) (σ.move false m) ↔ b.Legal p m := by
  have keeps : b.keeps (σ.position p) (σ.move false m) = b.keeps p m := by
    rw [Bool.eq_iff_iff, Board.keeps_iff, Board.keeps_iff, σ.keepFree.forall_iff]
    simp only [Permutation.position, σ.removed_move, ← σ.cells_diff, ← σ.cells_union,
      σ.cells_meets]
  simp only [← Board.isLegal_iff, Board.isLegal, keeps]
  simp [Permutation.position, Permutation.move, σ.cells_subset, σ.cells_meets, Option.all_map]
  intros; rfl

theorem play (σ : Symmetry b false) :
    σ.position (b.play p m) = b.play (σ.position p) (σ.move false m) := by
  simp only [Board.play, σ.removed_move]
  simp only [Permutation.position, Permutation.move, σ.cells_diff, ← σ.cells_union, σ.verdict]

theorem value (σ : Symmetry b false) {s : Scoring} :
    b.game.value s (σ.position p) = b.game.value s p := by
  refine (Game.value_map (G := b.game) (H := b.game) σ.position (fun _ _ => rfl)
    (fun p q => ⟨?_, ?_⟩) p).symm
  · rintro ⟨_, image, legal, rfl⟩
    obtain ⟨m, mem, rfl⟩ := onto_of_injective σ.move_injective σ.moves image
    exact ⟨_, ⟨m, mem, σ.legal_iff.1 legal, rfl⟩, σ.play⟩
  · rintro ⟨_, ⟨m, mem, legal, rfl⟩, rfl⟩
    exact ⟨_, σ.moves m mem, σ.legal_iff.2 legal, σ.play⟩

end Symmetry
end Sets
