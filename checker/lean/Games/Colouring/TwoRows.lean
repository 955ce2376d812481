import Games.Colouring.Usual

/-! # The usual winner wins when only two rows matter -/

namespace Colouring.Graph
variable {g : Graph} {R : List Nat} {u v x y c : Nat}

/-- The row is safe, or shares no column with another. -/
def Harmless (g : Graph) (r : Nat) : Prop :=
  g.Safe r ∨ ∀ other c, g.Meets r c → g.Meets other c → other = r

/-- All rows but `x` and `y` are harmless. -/
structure Two (g : Graph) (R : List Nat) (x y : Nat) : Prop extends Bare g R where
  left : x ∈ R
  right : y ∈ R
  ne : x ≠ y
  rest : ∀ r ∈ R, r = x ∨ r = y ∨ g.Harmless r

namespace Two

theorem swap (h : g.Two R x y) : g.Two R y x :=
  ⟨h.toBare, h.right, h.left, h.ne.symm, fun r row => or_left_comm.1 (h.rest r row)⟩

theorem paint (h : g.Two R x y) (legal : g.Legal u v) : (g.paint u v).Two R x y :=
  ⟨h.toBare.paint legal, h.left, h.right, h.ne, fun r row =>
    (h.rest r row).imp_right <| Or.imp_right <| Or.imp (·.paint legal)
      fun alone other c hr ho => alone other c (meets_paint.1 hr).1 (meets_paint.1 ho).1⟩

theorem settled (h : g.Two R x y) (apart : ∀ c, g.Meets x c → g.Meets y c → g.Safe y) :
    g.Second R := by
  refine Settled.second (fun p row q c hp hq => ?_) h.toBare
  have first := h.rest p row
  have second := h.rest q (h.row hq (h.column hp row))
  have := apart c
  simp only [Harmless] at first second
  grind

/-- The usual winner's move, when `x` is the longer row. -/
theorem answer (h : g.Two R x y) (longer : g.blanks y ≤ g.blanks x)
    (three : 3 ≤ g.blanks x + g.blanks y) :
    g.First R ∨ ∃ u v, g.Legal u v ∧ 4 ≤ (g.paint u v).blanks x + (g.paint u v).blanks y := by
  obtain ⟨c, hx, hy⟩ | apart := Classical.em (∃ c, g.Meets x c ∧ g.Meets y c)
  case inr => exact .inl (h.settled fun c hx hy => (apart ⟨c, hx, hy⟩).elim).first
  have two := h.valid.two_le hx.symm hy.symm h.ne
  have legal : g.Legal x c := ⟨.inl hx, by omega, two⟩
  have := h.ne; have := hx.ne; have := hy.ne
  by_cases five : 5 ≤ g.blanks x + g.blanks y
  · exact .inr ⟨x, c, legal, by simp only [blanks_paint]; grind⟩
  obtain ⟨d, ne, second⟩ | only := Classical.em (∃ d, d ≠ c ∧ g.Meets y d)
  case inr =>
    refine .inl (h.first legal ((h.paint legal).settled fun d hx hy => ?_))
    rw [meets_paint] at hx hy; grind
  have := h.valid.two_le second hy ne
  by_cases just : g.blanks c = 2
  · exact .inl <| h.first legal <| (h.paint legal).settled fun _ _ _ =>
      ⟨c, meets_paint.2 ⟨hy, by grind⟩, by simp [blanks_paint, just]⟩
  -- A third cell of the column is a move that takes nothing from the two rows.
  obtain own | ⟨r, hr, third⟩ := h.valid.other_cell hx.2.1 [x, y] (show 2 < _ by omega)
  · exact .inr ⟨c, c, ⟨own, two, two⟩, by simp only [blanks_paint]; grind⟩
  have safe : g.Safe r := by
    have := h.rest r (h.row hr (h.column hx h.left))
    simp only [Harmless] at this; grind
  exact .inr ⟨r, c, safe.legal h.valid hr two, by simp only [blanks_paint]; grind⟩

theorem wins (h : g.Two R x y) :
    (4 ≤ g.blanks x + g.blanks y → g.Second R) ∧ (3 ≤ g.blanks x + g.blanks y → g.First R) := by
  refine (strategy (fun g => g.Two R x y ∧ 4 ≤ g.blanks x + g.blanks y)
    (fun g => g.Two R x y ∧ 3 ≤ g.blanks x + g.blanks y) (fun _ h => h.1.toSides)
    (fun _ h => ⟨h.1, by omega⟩) ?_ ?_ g).imp (fun f n => f ⟨h, n⟩) fun f n => f ⟨h, n⟩
  · rintro g u v ⟨h, four⟩ legal
    have := h.one_row legal; have := h.left; have := h.right; have := h.ne
    exact .inl ⟨h.paint legal, by simp only [blanks_paint]; grind⟩
  · rintro g ⟨h, three⟩
    obtain le | le := Nat.le_total (g.blanks y) (g.blanks x)
    · exact (h.answer le three).imp_right fun ⟨u, v, legal, _⟩ =>
        ⟨u, v, legal, h.paint legal, by omega⟩
    · exact (h.swap.answer le (by omega)).imp_right fun ⟨u, v, legal, _⟩ =>
        ⟨u, v, legal, h.paint legal, by omega⟩

end Two
end Colouring.Graph
