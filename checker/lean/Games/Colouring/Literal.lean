import Games.Colouring.Board
import Statement.Colouring

/-! # A grid has the value of its graph -/

namespace Colouring
variable {p : Position} {g : Graph} {r c u v : Nat} {misere : Bool} {s : Scoring}

open Classical in
instance : (game misere).Ends := by
  refine ⟨fun p => total (List.range p.rows) fun r => total (List.range p.columns) fun c =>
    if p.blank r c then 1 else 0, ?_⟩
  rintro p _ ⟨r, hr, c, hc, blank, rfl, -⟩
  have le (x y) :
      (if (p.paint r c).blank x y then 1 else 0) ≤ if p.blank x y then 1 else 0 := by
    have : (p.paint r c).blank x y → p.blank x y := (·.1)
    grind
  refine total_lt (fun x => total_le (le x)) (List.mem_range.2 hr)
    (total_lt (le r) (List.mem_range.2 hc) ?_)
  rw [if_pos blank, if_neg (·.2 ⟨rfl, rfl⟩)]; exact Nat.one_pos

/-- Line `u` is a row, line `v` is a column, and they cross in a blank cell. -/
def Position.Cross (p : Position) (u v : Nat) : Prop :=
  u < p.rows ∧ p.rows ≤ v ∧ v < p.rows + p.columns ∧ p.blank u (v - p.rows)

/-- `g` is the graph of `p`: the rows and then the columns, with no private cell. -/
structure Draws (p : Position) (g : Graph) : Prop where
  valid : g.Valid
  mem : ∀ v, v ∈ g.lines ↔ v < p.rows + p.columns
  shared : ∀ u v, g.shared u v = true ↔ p.Cross u v ∨ p.Cross v u
  own : ∀ v ∈ g.lines, g.own v = 0

namespace Draws

theorem meets (h : Draws p g) : g.Meets u v ↔ p.Cross u v ∨ p.Cross v u := by
  simp only [Graph.Meets, h.mem, h.shared, Position.Cross]; grind

theorem cell (h : Draws p g) (hr : r < p.rows) (hc : c < p.columns) (blank : p.blank r c) :
    g.Meets r (p.rows + c) :=
  h.meets.2 (.inl ⟨hr, by omega, by omega, by simpa using blank⟩)

theorem paint (h : Draws p g) (hr : r < p.rows) (meets : g.Meets r (p.rows + c)) :
    Draws (p.paint r c) (g.paint r (p.rows + c)) where
  valid := h.valid.paint (.inl meets)
  mem := h.mem
  shared u v := by
    simp only [Graph.shared_paint, Bool.and_eq_true, h.shared, Position.Cross, Position.paint]
    clear meets; grind
  own v mem := by simp [Graph.own_paint h.valid.nodup (.inl meets), h.own v mem]

theorem noFullLine_iff (h : Draws p g) : p.NoFullLine ↔ ∀ v ∈ g.lines, 1 ≤ g.blanks v := by
  refine ⟨fun ⟨rows, columns⟩ v mem => ?_, fun all => ?_⟩
  · by_cases row : v < p.rows
    · obtain ⟨c, hc, blank⟩ := rows v row
      exact h.valid.one_le (h.cell row hc blank)
    · obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt row)
      have hc : c < p.columns := by have := (h.mem _).1 mem; omega
      obtain ⟨r, hr, blank⟩ := columns c hc
      exact h.valid.one_le (h.cell hr hc blank).symm
  have cell (v) (lt : v < p.rows + p.columns) : ∃ u, p.Cross v u ∨ p.Cross u v := by
    have mem := (h.mem v).2 lt
    have := all v mem
    have : g.blanks v - g.degree v = 0 := h.own v mem
    exact (Graph.exists_meets mem (by omega)).imp fun _ => h.meets.1
  refine ⟨fun r hr => ?_, fun c hc => ?_⟩
  · obtain ⟨u, ⟨_, _, _, blank⟩ | ⟨_, _, _⟩⟩ := cell r (by omega)
    · exact ⟨_, by omega, blank⟩
    · omega
  · obtain ⟨u, ⟨_, _, _⟩ | ⟨hu, _, _, blank⟩⟩ := cell (p.rows + c) (by omega)
    · omega
    · exact ⟨u, hu, by simpa using blank⟩

theorem legal_iff (h : Draws p g) (free : p.NoFullLine) (hr : r < p.rows)
    (meets : g.Meets r (p.rows + c)) : (p.paint r c).NoFullLine ↔ g.Legal r (p.rows + c) := by
  have all := h.noFullLine_iff.1 free
  simp only [(h.paint hr meets).noFullLine_iff, Graph.blanks_paint, Graph.lines_paint]
  refine ⟨fun after => ?_, fun ⟨_, _, _⟩ v mem => by have := all v mem; grind⟩
  have row := after _ meets.1
  have column := after _ meets.2.1
  simp at row column
  exact ⟨.inl meets, by omega, by omega⟩

theorem value (h : Draws p g) (free : p.NoFullLine) :
    (game misere).value s p = (Graph.game misere).value s g := by
  refine Game.value_eq_of_bisimulation (fun p g => Draws p g ∧ p.NoFullLine) (fun _ _ _ _ => rfl)
    ?_ ?_ ⟨h, free⟩
  · rintro p g _ ⟨h, free⟩ ⟨r, hr, c, hc, blank, rfl, after⟩
    have meets := h.cell hr hc blank
    exact ⟨_, ((h.legal_iff free hr meets).1 after).move, h.paint hr meets, after⟩
  · rintro p g _ ⟨h, free⟩ ⟨u, v, legal, rfl⟩
    have key {u v} (legal : g.Legal u v) (cross : p.Cross u v) :
        ∃ q, (game misere).move p q ∧ Draws q (g.paint u v) ∧ q.NoFullLine := by
      have meets := h.meets.2 (.inl cross)
      obtain ⟨hr, column, lt, blank⟩ := cross
      obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le column
      have after := (h.legal_iff free hr meets).2 legal
      exact ⟨_, ⟨u, hr, c, by omega, by simpa using blank, rfl, after⟩, h.paint hr meets, after⟩
    obtain meets | ⟨-, mem, own⟩ := legal.1
    · exact (h.meets.1 meets).elim (key legal) (Graph.paint_comm g v u ▸ key legal.symm)
    · have : g.blanks u - g.degree u = 0 := h.own u mem
      omega

end Draws

namespace Board

def ofGrid (wide : Bool) (height rows columns : Nat) (blank : Nat → Nat → Bool)
    (family : height = 0 ∨ wide = true ∧ rows ≤ height) : Board :=
  ofCells wide height rows columns blank (fun _ => 0) family

variable {wide : Bool} {height rows columns : Nat} {blank : Nat → Nat → Bool}

theorem draws_ofGrid (family) :
    Draws ⟨rows, columns, (blank · · = true)⟩ (ofGrid wide height rows columns blank family).graph where
  valid := valid_graph _
  mem v := by simp only [graph, ofGrid, ofCells, Layout.size_ofFn, List.mem_range]
  shared u v := by
    simp only [graph, ofGrid, ofCells, Layout.shared_ofFn, cross, Position.Cross]; grind
  own v mem := by
    simp only [graph, ofGrid, ofCells, Layout.size_ofFn, List.mem_range, Graph.own,
      Graph.degree] at mem ⊢
    rw [Layout.degree_ofFn mem, Layout.blanks_ofFn, if_pos mem, count_eq]; omega

/-- The members of the family of a blank board are the wider blank boards. -/
theorem draws_member {b : Board} (h : Draws ⟨b.rows, columns, fun _ _ => True⟩ b.graph)
    (height : b.height = b.rows) (k : Nat) :
    Draws ⟨b.rows, columns + b.added k, fun _ _ => True⟩ (b.member k) := by
  have size : b.size = b.rows + columns := by
    have := h.mem b.size; have := h.mem (b.rows + columns)
    simp only [graph, List.mem_range] at *; omega
  refine ⟨b.valid_member k, fun v => by rw [member, mem_widened, size, Nat.add_assoc],
    fun u v => ?_, fun v mem => ?_⟩
  · have := h.shared u v
    simp only [member, within, graph, Position.Cross] at this ⊢; grind
  obtain old | new := mem_within.1 mem
  · exact (own_old (fun _ => List.mem_range.1) (List.mem_range.1 old)).trans (h.own v old)
  · have := Graph.le_degree (g := b.member k) (v := v) (List.nodup_range (n := b.rows))
      fun r row => by
        rw [List.mem_range] at row
        exact ⟨mem_widened.2 (by omega), (shared_new new).trans (decide_eq_true row)⟩
    have : (b.member k).blanks v = b.height := blanks_new new
    rw [List.length_range] at *
    rw [Graph.own]; omega

end Board
end Colouring
