import Games.Sets.Symmetry

/-! # A player who answers each move with its image makes the last move -/

namespace Sets.Symmetry
open Cells
variable {b : Board} {σ : Symmetry b true} {p : Position} {m : Move}

/-- Condition 4, for one move. -/
def Apart (σ : Symmetry b true) (p : Position) (m : Move) : Prop :=
  let removed := m.removed ∩ p.free
  let image := σ.cells removed
  ¬ m.take.Meets image ∧ ∀ s ∈ b.keepFree, s.Meets removed → s.Meets image → s.Meets p.spare

/-- What the lemma asks of a position, and each answer restores. -/
def Pairs (σ : Symmetry b true) (p : Position) : Prop :=
  p.ended = none ∧ b.lastTurn < p.turn ∧ σ.cells p.free = p.free ∧ σ.cells p.spare = p.spare ∧
    σ.cells p.mine = p.theirs ∧ σ.cells p.myPrevious = p.theirPrevious ∧
    ∀ m ∈ b.moves, m.isOpen p → σ.Apart p m

/-- What the lemma asks of the board and the permutation. -/
def IsPairing (σ : Symmetry b true) : Prop :=
  b.noMove = .loss ∧ b.ownToWin = [] ∧ ∀ c ∈ List.range σ.images.size, σ.cell (σ.cell c) = c

instance : Decidable (σ.Apart p m) := by unfold Apart; infer_instance
instance : Decidable (σ.Pairs p) := by unfold Pairs; infer_instance
instance : Decidable σ.IsPairing := by unfold IsPairing; infer_instance

theorem IsPairing.cell_twice (h : σ.IsPairing) (c : Nat) : σ.cell (σ.cell c) = c := by
  by_cases listed : c < σ.images.size
  · exact h.2.2 c (List.mem_range.2 listed)
  · simp [Permutation.cell, listed]

theorem IsPairing.mem_cells (h : σ.IsPairing) {c : Nat} {x : Cells} :
    c ∈ σ.cells x ↔ σ.cell c ∈ x := by
  rw [← σ.cell_mem (c := σ.cell c), h.cell_twice]

theorem IsPairing.cells_twice (h : σ.IsPairing) (x : Cells) : σ.cells (σ.cells x) = x :=
  Cells.ext fun _ => by rw [h.mem_cells, σ.cell_mem]

theorem Pairs.answer_legal (h : σ.Pairs p) (pairing : σ.IsPairing) (mem : m ∈ b.moves)
    (legal : b.Legal p m) (going : (b.play p m).ended = none) :
    b.Legal (b.play p m) (σ.move true m) := by
  obtain ⟨-, late, free, spare, -, previous, apart⟩ := h
  obtain ⟨takeApart, setsApart⟩ := apart m mem legal.isOpen
  have isFree (c) : σ.cell c ∈ p.free ↔ c ∈ p.free := by rw [← pairing.mem_cells, free]
  have isSpare (c) : σ.cell c ∈ p.spare ↔ c ∈ p.spare := by rw [← pairing.mem_cells, spare]
  refine ⟨going, fun t e => ?_, fun x e => ?_, fun a e => ?_, fun c image => ?_, fun s hs => ?_⟩
  · have := legal.turn t e; have := (b.turns m mem t e).2; omega
  · obtain ⟨y, own, rfl⟩ := Option.map_eq_some_iff.1 e
    rw [legal.player y own]
    rcases Nat.mod_two_eq_zero_or_one p.turn with h | h <;>
      simp [SetGame.mover, Board.play, Nat.add_mod, h]
  · obtain ⟨a, own, rfl⟩ := Option.map_eq_some_iff.1 e
    exact show Meets _ p.theirPrevious from previous ▸ σ.cells_meets.2 (legal.after a own)
  · obtain ⟨d, taken, rfl⟩ := σ.mem_cells.1 image
    have free := (isFree d).2 (legal.free d taken)
    exact mem_diff.2 ⟨free, fun removed =>
      takeApart ⟨d, taken, pairing.mem_cells.2 (mem_inter.2 ⟨removed, free⟩)⟩⟩
  · simp only [Board.play, σ.removed_move]
    by_cases loose : s.Meets p.spare
    · exact loose.imp fun _ => .imp_right fun h => mem_union.2 (.inr h)
    by_cases touched : s.Meets (m.removed ∩ p.free)
    -- The answer misses this set, which keeps the cell that the move left it.
    · refine (legal.keeps s hs).imp fun c => ?_
      have := not_exists.1 (mt (setsApart s hs touched) loose) c
      have := isFree c
      simp only [mem_union, mem_diff, mem_inter, pairing.mem_cells] at *
      grind only
    -- The move missed this set, and left a cell to its image.
    · obtain ⟨c, left⟩ := legal.keeps _ (σ.keepFree s hs)
      have := not_exists.1 touched (σ.cell c)
      have := isFree c; have := isSpare c
      refine ⟨σ.cell c, ?_⟩
      simp only [mem_union, mem_diff, mem_inter, pairing.mem_cells, pairing.cell_twice] at *
      grind only

theorem Apart.mono {q : Position} (h : σ.Apart p m) (free : q.free ⊆ p.free)
    (spare : q.spare = p.spare) : σ.Apart q m := by
  have fewer : m.removed ∩ q.free ⊆ m.removed ∩ p.free := fun c => by have := free c; grind
  have image {x : Cells} (h : x.Meets (σ.cells (m.removed ∩ q.free))) :=
    h.imp fun c => And.imp_right (σ.cells_subset.2 fewer c)
  exact ⟨mt image h.1, fun s mem first second =>
    spare ▸ h.2 s mem (first.imp fun c => .imp_right (fewer c)) (image second)⟩

theorem Pairs.answer (h : σ.Pairs p) (pairing : σ.IsPairing) (going : (b.play p m).ended = none) :
    σ.Pairs (b.play (b.play p m) (σ.move true m)) := by
  obtain ⟨-, late, free, spare, owned, -, apart⟩ := h
  have owned : σ.cells (p.mine ∪ m.take) = p.theirs ∪ σ.cells m.take := by rw [σ.cells_union, owned]
  have fewer : (b.play (b.play p m) (σ.move true m)).free ⊆ p.free :=
    fun _ h => (mem_diff.1 (mem_diff.1 h).1).1
  refine ⟨(congrArg b.verdict owned.symm).trans ((σ.verdict _).trans going),
    Nat.lt_add_right 2 late, ?_, spare, owned, rfl, fun n mem isOpen =>
      (apart n mem (Move.isOpen_earlier isOpen (Nat.le_add_right _ 2) fewer)).mono fewer rfl⟩
  simp only [Board.play, σ.removed_move, σ.cells_diff, free, pairing.cells_twice]
  exact Cells.ext fun _ => by simp only [mem_diff, and_right_comm]

theorem Pairs.lost (h : σ.Pairs p) (pairing : σ.IsPairing) : b.game.Lost p := by
  refine Game.lost_of_answers σ.Pairs (fun p h _ => (congrArg b.ending h.1).trans pairing.1) ?_ h
  rintro p _ h ⟨m, mem, legal, rfl⟩
  by_cases loses : (p.mine ∪ m.take).includesAny b.ownToLose
  · have ended : (b.play p m).ended = some true := if_pos loses
    have : b.scoring ≠ .grundy := fun h => by simp [Board.of_grundy h, includesAny] at loses
    exact .inl (.ended (Board.over_of_ended (by simp [ended]))
      (by simp [Board.game, ended, Board.ending, this]))
  · have going : (b.play p m).ended = none := by
      simp [Board.play, Board.verdict, loses, pairing.2.1, includesAny]
    exact .inr ⟨_, ⟨_, σ.moves m mem, h.answer_legal pairing mem legal going, rfl⟩,
      h.answer pairing going⟩

end Sets.Symmetry
