import Games.Circle.Clashes
import Games.Circle.Segments

/-! # The moves of a structure, and its value -/

namespace Circle

structure Structure where
  (arcs intervals : List Segment)
  deriving DecidableEq

@[inline] def Spot.takes (cell number : Spot) : Bool :=
  (cell.before == 0 || cell.before == number.before || cell.before == number.after) &&
    (cell.after == 0 || cell.after == number.before || cell.after == number.after)

/-- Each cell with each number that it takes. -/
def pairings (numbers : List Spot) : (cells : List Spot) → List (Place × Place)
  | [] => []
  | cell :: cells => go cell (pairings numbers cells) numbers
where
  go (cell : Spot) (rest : List (Place × Place)) : List Spot → List (Place × Place)
    | [] => rest
    | number :: numbers =>
      if cell.takes number then (cell.place, number.place) :: go cell rest numbers else go cell rest numbers

theorem mem_pairings {cells numbers : List Spot} {m : Place × Place} : m ∈ pairings numbers cells ↔
    ∃ cell ∈ cells, ∃ number ∈ numbers, cell.takes number = true ∧ m = (cell.place, number.place) := by
  have one : ∀ cell rest numbers, m ∈ pairings.go cell rest numbers ↔
      (∃ number ∈ numbers, cell.takes number = true ∧ m = (cell.place, number.place)) ∨ m ∈ rest := by
    intro cell rest numbers
    induction numbers with
    | nil => simp [pairings.go]
    | cons number numbers ih => rw [pairings.go]; split <;> simp [*, or_assoc]
  induction cells with
  | nil => simp [pairings]
  | cons cell cells ih => simp only [pairings, one, ih, List.mem_cons, exists_eq_or_imp]

theorem takes_iff {A I : List Segment} {a x : Place} :
    (spot A a).takes (spot I x) = true ↔ ∀ j, Beside A a j → Beside I x j := by
  simp only [beside_iff, Spot.takes, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq]
  exact ⟨fun _ _ => by omega, fun h => by have := h (spot A a).before; have := h (spot A a).after; omega⟩

namespace Structure
variable {s t : Structure} {misere : Bool} {m : Place × Place}

/-- A number may go in a cell when every joint beside the cell is also beside the number. -/
def Fits (s : Structure) (m : Place × Place) : Prop :=
  Has s.arcs m.1 ∧ Has s.intervals m.2 ∧ ∀ j, Beside s.arcs m.1 j → Beside s.intervals m.2 j

def allMoves (s : Structure) : List (Place × Place) := pairings (spots s.intervals) (spots s.arcs)

theorem mem_allMoves : m ∈ s.allMoves ↔ s.Fits m := by
  simp only [allMoves, mem_pairings, mem_spots]
  constructor
  · rintro ⟨_, ⟨a, ha, rfl⟩, _, ⟨x, hx, rfl⟩, takes, rfl⟩
    exact ⟨ha, hx, takes_iff.1 takes⟩
  · exact fun ⟨ha, hx, takes⟩ => ⟨_, ⟨_, ha, rfl⟩, _, ⟨_, hx, rfl⟩, takes_iff.2 takes, rfl⟩

noncomputable def value (misere : Bool) (s : Structure) : Int := worth Adjacent Adjacent misere s.allMoves

variable {α β : Type} {f : Place → α} {g : Place → β} {near : α → α → Prop} {next : β → β → Prop}

theorem clash_iff (cells : Embeds s.arcs f near) (numbers : Embeds s.intervals g next)
    {v : Place × Place} (hm : s.Fits m) (hv : s.Fits v) :
    Clash near next (f m.1, g m.2) (f v.1, g v.2) ↔ Clash Adjacent Adjacent m v := by
  simp only [Clash, cells _ _ hm.1 hv.1, numbers _ _ hm.2.1 hv.2.1]

/-- A structure has the value of any list of moves that is its own under other names. -/
theorem value_eq {p : List (α × β)} (cells : Embeds s.arcs f near) (numbers : Embeds s.intervals g next)
    (same : ∀ a x, Has s.arcs a → Has s.intervals x →
      ((f a, g x) ∈ p ↔ ∀ j, Beside s.arcs a j → Beside s.intervals x j))
    (onto : ∀ m ∈ p, (∃ a, Has s.arcs a ∧ f a = m.1) ∧ ∃ x, Has s.intervals x ∧ g x = m.2) :
    s.value misere = worth near next misere p := by
  refine worth_map (fun m => (f m.1, g m.2)) (fun ⟨_, _⟩ => ⟨fun mem => ?_, ?_⟩)
    fun _ hm _ hv => clash_iff cells numbers (mem_allMoves.1 hm) (mem_allMoves.1 hv)
  · obtain ⟨⟨a, ha, rfl⟩, x, hx, rfl⟩ := onto _ mem
    exact ⟨(a, x), mem_allMoves.2 ⟨ha, hx, (same a x ha hx).1 mem⟩, rfl⟩
  · intro ⟨m, mem, e⟩
    have ⟨ha, hx, takes⟩ := mem_allMoves.1 mem
    exact e ▸ (same _ _ ha hx).2 takes

theorem value_congr (same : ∀ m, s.Fits m ↔ t.Fits m) : s.value misere = t.value misere :=
  worth_map id (fun _ => by simp only [mem_allMoves, same, id, exists_eq_right]) fun _ _ _ _ => .rfl

theorem value_similar (arcs : Similar s.arcs t.arcs) (intervals : Similar s.intervals t.intervals) :
    s.value misere = t.value misere :=
  have ⟨_, _, arcs⟩ := arcs
  have ⟨_, _, intervals⟩ := intervals
  value_eq arcs.embeds intervals.embeds
    (fun _ _ ha hx => by simp only [mem_allMoves, Fits, arcs.into ha, intervals.into hx, true_and])
    fun _ mem => ⟨arcs.covers (mem_allMoves.1 mem).1, intervals.covers (mem_allMoves.1 mem).2.1⟩

end Structure
end Circle
