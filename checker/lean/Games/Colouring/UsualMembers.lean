import Games.Colouring.Board
import Games.Colouring.ThreeRows

/-! # The usual winner of a board is that of every member -/

namespace Colouring
variable {R : List Nat}

theorem Graph.Few.longer {g h : Graph} {m : Nat} (few : g.Few R)
    (rows : ∀ r ∈ R, h.own r = g.own r ∧ h.degree r = g.degree r + m ∧
      h.blanks r = g.blanks r + m) : h.Few R := by
  unfold Few at few
  split at few <;>
    simp only [Few, Long, Ahead, List.forall_mem_cons] at few rows ⊢ <;> grind (splits := 40)

namespace Board
variable {b : Board}

/-- Every shared cell lies on exactly one line of `R`. -/
def Across (b : Board) (R : List Nat) : Prop :=
  ∀ u < b.size, ∀ v < b.size, b.shared u v = true → (u ∈ R ↔ v ∉ R)

instance : Decidable (b.Across R) :=
  decidable_of_iff (0 = count (fun u =>
    let side := R.contains u
    0 < count (fun v => b.shared u v && side == R.contains v) b.size) b.size) <| by
    simp only [Across, eq_comm (a := 0), ← Nat.le_zero, ← Nat.not_lt, count_pos, decide_eq_true_eq]
    grind

/-- `R` is one side of the board, and is in the table of the usual winner. -/
def Usual (b : Board) (R : List Nat) : Prop :=
  b.graph.Few R ∧ R.Nodup ∧ (∀ r ∈ R, r < b.size) ∧ (b.height = 0 ∨ R = List.range b.rows) ∧
    b.Across R

instance : Decidable (b.Usual R) := by unfold Usual; infer_instance

theorem Usual.grundy (h : b.Usual R) (k : Nat) : (b.member k).grundy = b.graph.length R % 2 := by
  obtain ⟨few, nodup, inside, plain | rfl, across⟩ := h
  · rw [member_eq plain]
    exact few.second ⟨b.valid_graph, fun r row => List.mem_range.2 (inside r row), fun u v meets =>
      across u (List.mem_range.1 meets.1) v (List.mem_range.1 meets.2.1) meets.2.2⟩ nodup
  have old (u) := (List.mem_range (m := u) (n := b.size)).1
  have := b.valid.rows_le
  have sides : (b.member k).Sides (List.range b.rows) := by
    refine ⟨b.valid_member k, fun r row => mem_within.2 (.inl (List.mem_range.2 (inside r row))),
      fun u v meets => ?_⟩
    have shared := meets.2.2
    have := b.valid.inside u v; have := (across u · v)
    simp only [member, within, List.mem_range] at shared this ⊢; grind
  have few : (b.member k).Few (List.range b.rows) := few.longer (m := b.added k) fun r row => by
    have lt := inside r row
    simp only [member, own_old old lt, degree_old old lt, blanks_old lt, List.mem_range.1 row]
    exact ⟨rfl, rfl, rfl⟩
  have length : (b.member k).length (List.range b.rows) =
      b.graph.length (List.range b.rows) + (List.range' b.size (b.added k)).length * (b.height - 1) := by
    refine total_append.trans (congr (congrArg _ (total_congr fun v mem => ?_)) (total_const fun v mem => ?_))
    · simp only [member, own_old old (old v mem), blanks_old (old v mem), List.mem_range]
      split <;> rfl
    · have new := List.mem_range'_1.1 mem
      rw [if_neg (by rw [List.mem_range]; omega), member, blanks_new new]
  have := b.added_even k
  rw [few.second sides nodup, length, List.length_range']; omega

end Board
end Colouring
