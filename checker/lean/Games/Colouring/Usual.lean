import Games.Colouring.Graph

/-! # The usual winner, who moves last if every column ends with one blank cell

`R` lists the rows, and all other lines are columns. -/

namespace Colouring.Graph
variable {g : Graph} {R : List Nat} {u v r c : Nat}

structure Sides (g : Graph) (R : List Nat) : Prop where
  valid : g.Valid
  rows : ∀ r ∈ R, r ∈ g.lines
  across : ∀ u v, g.Meets u v → (u ∈ R ↔ v ∉ R)

/-- How many moves are left, if every column ends with one blank cell and no row with a private
one. -/
def length (g : Graph) (R : List Nat) : Nat :=
  total g.lines fun v => if v ∈ R then g.own v else g.blanks v - 1

/-- Beside the heap of 0 or 1 that makes the usual winner the second player, they win. -/
def Second (g : Graph) (R : List Nat) : Prop := g.grundy = g.length R % 2

/-- Beside the heap that makes them the first player, they win. -/
def First (g : Graph) (R : List Nat) : Prop := g.grundy ≠ (g.length R + 1) % 2

theorem Second.first (h : g.Second R) : g.First R := by
  simp only [Second, First] at h ⊢; omega

namespace Sides

theorem paint (h : g.Sides R) (legal : g.Legal u v) : (g.paint u v).Sides R :=
  ⟨h.valid.paint legal.1, h.rows, fun x y meets => h.across x y (meets_paint.1 meets).1⟩

theorem column (h : g.Sides R) (meets : g.Meets r c) (row : r ∈ R) : c ∉ R :=
  (h.across r c meets).1 row

theorem row (h : g.Sides R) (meets : g.Meets r c) (column : c ∉ R) : r ∈ R :=
  (h.across r c meets).2 column

theorem one_row (h : g.Sides R) (legal : g.Legal u v) (hu : u ∈ R) (hv : v ∈ R) : u = v :=
  legal.1.elim (fun meets => (h.column meets hu hv).elim) (·.1)

theorem length_paint (h : g.Sides R) (legal : g.Legal u v) :
    (g.paint u v).length R + 1 = g.length R := by
  have at_last {u v} (legal : g.Legal u v) (last : u = v ∨ u ∈ R ∧ v ∉ R) :
      (g.paint u v).length R + 1 = g.length R := by
    have := legal.2
    have := legal.1.imp_left Meets.ne
    refine total_pred h.valid.nodup legal.1.symm.mem ?_ fun x ne => ?_ <;>
      simp only [own_paint h.valid.nodup legal.1, blanks_paint] <;> grind [own]
  obtain meets | ⟨same, -⟩ := legal.1
  · by_cases hv : v ∈ R
    · exact paint_comm g v u ▸ at_last legal.symm (.inr ⟨hv, h.column meets.symm hv⟩)
    · exact at_last legal (.inr ⟨h.row meets hv, hv⟩)
  · exact at_last legal (.inl same)

theorem first (h : g.Sides R) (legal : g.Legal u v) (second : (g.paint u v).Second R) :
    g.First R := by
  have := h.length_paint legal
  have : (g.paint u v).grundy ≠ g.grundy := Game.grundy_ne legal.move
  simp only [Second, First] at second ⊢; omega

/-- The other player moves, or passes by taking the heap. -/
theorem second (h : g.Sides R) (pass : g.First R)
    (moves : ∀ u v, g.Legal u v → (g.paint u v).First R) : g.Second R := by
  refine Classical.byContradiction fun ne => ?_
  obtain ⟨_, ⟨u, v, legal, rfl⟩, e⟩ := Game.exists_grundy (G := game false) (p := g)
    (m := g.length R % 2) (by simp only [Second, First, grundy] at pass ne; omega)
  exact moves u v legal (h.length_paint legal ▸ e)

end Sides

/-- No row has a private cell. -/
structure Bare (g : Graph) (R : List Nat) : Prop extends Sides g R where
  own : ∀ r ∈ R, g.own r = 0

theorem Bare.paint (h : g.Bare R) (legal : g.Legal u v) : (g.paint u v).Bare R :=
  ⟨h.toSides.paint legal, fun r row => by simp [own_paint h.valid.nodup legal.1, h.own r row]⟩

theorem Bare.exists_cell (h : g.Bare R) (row : r ∈ R) (pos : 1 ≤ g.blanks r) : ∃ c, g.Meets r c :=
  exists_meets (h.rows r row) (by have := h.own r row; rw [Graph.own] at this; omega)

/-- A strategy: the usual winner hands over `Handed`, and gets back `Got`, until they win for some
other reason. -/
theorem strategy (Handed Got : Graph → Prop) (sides : ∀ g, Got g → g.Sides R)
    (pass : ∀ g, Handed g → Got g)
    (other : ∀ g u v, Handed g → g.Legal u v → Got (g.paint u v) ∨ (g.paint u v).First R)
    (answer : ∀ g, Got g → g.First R ∨ ∃ u v, g.Legal u v ∧ Handed (g.paint u v)) (g : Graph) :
    (Handed g → g.Second R) ∧ (Got g → g.First R) := by
  induction g using (game false).induction with
  | step g ih =>
    have first (got : Got g) : g.First R := (answer g got).elim id fun ⟨_, _, legal, handed⟩ =>
      (sides g got).first legal ((ih _ legal.move).1 handed)
    exact ⟨fun handed => (sides g (pass g handed)).second (first (pass g handed))
      fun u v legal => (other g u v handed legal).elim (ih _ legal.move).2 id, first⟩

/-- No column has cells in two rows that are not safe. -/
def Settled (g : Graph) (R : List Nat) : Prop :=
  ∀ x ∈ R, ∀ y c, g.Meets x c → g.Meets y c → x = y ∨ g.Safe x ∨ g.Safe y

theorem Settled.paint (h : g.Settled R) (legal : g.Legal u v) : (g.paint u v).Settled R :=
  fun x row y c hx hy => (h x row y c (meets_paint.1 hx).1 (meets_paint.1 hy).1).imp_right
    (Or.imp (·.paint legal) (·.paint legal))

/-- A column with two blank cells has a private one, or one in a safe row. -/
theorem Settled.exists_move (h : g.Settled R) (sides : g.Sides R) (mem : c ∈ g.lines)
    (column : c ∉ R) (two : 2 ≤ g.blanks c) : ∃ r, g.Legal r c := by
  obtain own | ⟨x, hx, -⟩ := sides.valid.other_cell mem [] (Nat.lt_of_succ_lt two)
  · exact ⟨c, own, two, two⟩
  obtain own | ⟨y, hy, ne⟩ := sides.valid.other_cell mem [x] two
  · exact ⟨c, own, two, two⟩
  obtain rfl | safe | safe := h x (sides.row hx column) y c hx hy
  · simp at ne
  · exact ⟨x, safe.legal sides.valid hx two⟩
  · exact ⟨y, safe.legal sides.valid hy two⟩

/-- The usual winner wins, however play goes on. -/
theorem Settled.second (h : g.Settled R) (bare : g.Bare R) : g.Second R := by
  let Kept (g : Graph) := g.Bare R ∧ g.Settled R
  have keep {g u v} (h : Kept g) (legal : g.Legal u v) : Kept (g.paint u v) :=
    ⟨h.1.paint legal, h.2.paint legal⟩
  refine (strategy Kept Kept (fun _ h => h.1.toSides) (fun _ => id)
    (fun _ _ _ h legal => .inl (keep h legal)) (fun g h => ?_) g).1 ⟨bare, h⟩
  refine Classical.or_iff_not_imp_right.2 fun over => Second.first ?_
  have over (u v) (legal : g.Legal u v) : False := over ⟨u, v, legal, keep h legal⟩
  rw [Second, length, total_const (c := 0) fun v mem => ?_]
  · exact Game.grundy_eq (fun _ ⟨u, v, legal, _⟩ => (over u v legal).elim) nofun
  split
  next row => exact h.1.own v row
  next column =>
    have := mt (h.2.exists_move h.1.toSides mem column) fun ⟨r, legal⟩ => over r v legal
    omega

/-- One row: the usual winner paints its private cells before the shared ones run out. -/
theorem second_of_one_row (sides : g.Sides [r]) (fewer : g.own r < g.degree r) : g.Second [r] := by
  refine (strategy (fun g => g.Sides [r] ∧ g.own r < g.degree r)
    (fun g => g.Sides [r] ∧ g.own r ≤ g.degree r) (fun _ h => h.1)
    (fun _ h => ⟨h.1, Nat.le_of_lt h.2⟩) ?_ ?_ g).1 ⟨sides, fewer⟩
  · rintro g u v ⟨sides, fewer⟩ legal
    refine .inl ⟨sides.paint legal, ?_⟩
    have := degree_paint sides.valid.nodup legal.1 r
    rw [own_paint sides.valid.nodup legal.1]; grind
  · rintro g ⟨sides, le⟩
    by_cases zero : g.own r = 0
    · refine .inl (Settled.second (fun x row y c hx hy => .inl ?_) ⟨sides, by simpa⟩).first
      have := sides.row hy (sides.column hx row)
      grind
    · have own : g.own r = g.blanks r - g.degree r := rfl
      have legal : g.Legal r r :=
        ⟨.inr ⟨rfl, sides.rows r (by simp), by omega⟩, by omega, by omega⟩
      refine .inr ⟨r, r, legal, sides.paint legal, ?_⟩
      have := degree_paint sides.valid.nodup legal.1 r
      rw [own_paint sides.valid.nodup legal.1]; grind

end Colouring.Graph
