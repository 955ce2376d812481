import Games.Colouring.TwoRows

/-! # The usual winner wins on three long rows, by making one of them harmless -/

namespace Colouring.Graph
variable {g : Graph} {R : List Nat} {u v x y z r c : Nat}

/-- The rows are `x`, `y` and `z`. -/
structure Three (g : Graph) (R : List Nat) (x y z : Nat) : Prop extends Bare g R where
  mem : ∀ r, r ∈ R ↔ r = x ∨ r = y ∨ r = z
  ne : x ≠ y ∧ y ≠ z ∧ z ≠ x

namespace Three

theorem swap (h : g.Three R x y z) : g.Three R y x z :=
  ⟨h.toBare, fun r => (h.mem r).trans or_left_comm, by have := h.ne; omega⟩

theorem rotate (h : g.Three R x y z) : g.Three R y z x :=
  ⟨h.toBare, fun r => (h.mem r).trans or_rotate, by have := h.ne; omega⟩

theorem paint (h : g.Three R x y z) (legal : g.Legal u v) : (g.paint u v).Three R x y z :=
  ⟨h.toBare.paint legal, h.mem, h.ne⟩

theorem last (h : g.Three R x y z) : z ∈ R := (h.mem z).2 (.inr (.inr rfl))

theorem two (h : g.Three R x y z) (harmless : g.Harmless z) : g.Two R x y :=
  ⟨h.toBare, h.rotate.last, h.rotate.rotate.last, h.ne.1, fun r row =>
    ((h.mem r).1 row).imp_right (Or.imp_right fun (e : r = z) => e ▸ harmless)⟩

/-- A move takes at most one cell from the rows. -/
theorem loss (h : g.Three R x y z) (legal : g.Legal u v) :
    (g.paint u v).blanks x ≤ g.blanks x ∧ (g.paint u v).blanks y ≤ g.blanks y ∧
      (g.paint u v).blanks z ≤ g.blanks z ∧ g.blanks x + g.blanks y + g.blanks z ≤
        (g.paint u v).blanks x + (g.paint u v).blanks y + (g.paint u v).blanks z + 1 := by
  have := h.one_row legal; have := h.ne
  simp only [blanks_paint, h.mem] at *; grind

/-- Row `z` lies only in column `c`, which `x` has left. The usual winner takes `y` out of it. -/
theorem first_of_column (h : g.Three R x y z) (only : ∀ d, g.Meets z d → d = c)
    (left : ¬ g.Meets x c) (two : 2 ≤ g.blanks y) (five : 5 ≤ g.blanks x + g.blanks y) :
    g.First R := by
  have harmless {g : Graph} (h : g.Three R x y z) (only : ∀ d, g.Meets z d → d = c)
      (left : ¬ g.Meets x c) (apart : ¬ (g.Meets y c ∧ g.Meets z c)) : g.Two R x y :=
    h.two <| .inr fun r d hz hr => by
      have := (h.mem r).1 (h.row hr (h.column hz h.last)); grind
  obtain ⟨hy, hz⟩ | apart := Classical.em (g.Meets y c ∧ g.Meets z c)
  · have legal : g.Legal y c := ⟨.inl hy, two, h.valid.two_le hy.symm hz.symm h.ne.2.1⟩
    have := h.loss legal
    exact h.first legal <| (harmless (h.paint legal) (fun d m => only d (meets_paint.1 m).1)
      (fun m => left (meets_paint.1 m).1) (by simp [meets_paint])).wins.1 (by omega)
  · exact (harmless h only left apart).wins.2 (by omega)

/-- Row `z` has one cell left. The shorter row, `x`, is taken out of its column first. -/
theorem first_of_last_cell (h : g.Three R x y z) (hz : g.Meets z c) (one : g.blanks z ≤ 1)
    (two : 2 ≤ g.blanks x) (four : 4 ≤ g.blanks y) (seven : 7 ≤ g.blanks x + g.blanks y) :
    g.First R := by
  have only (d) (hd : g.Meets z d) : d = c := by have := h.valid.two_le hd hz; omega
  obtain hx | left := Classical.em (g.Meets x c)
  case inr => exact h.first_of_column only left (by omega) (by omega)
  have legal : g.Legal x c := ⟨.inl hx, two, h.valid.two_le hz.symm hx.symm h.ne.2.2⟩
  have only (d) (m : (g.paint x c).Meets z d) := only d (meets_paint.1 m).1
  have left : ¬ (g.paint x c).Meets x c := by simp [meets_paint]
  have := h.loss legal
  have : (g.paint x c).blanks x = g.blanks x - 1 := if_pos (.inl rfl)
  have after := h.paint legal
  refine h.first legal <| after.second (after.first_of_column only left (by omega) (by omega))
    fun u v reply => ?_
  have := after.loss reply
  exact (after.paint reply).first_of_column (fun d m => only d (meets_paint.1 m).1)
    (fun m => left (meets_paint.1 m).1) (by omega) (by omega)

/-- Rows `x` and `y` are each at least `lead` longer than `z`, and long enough together. -/
def _root_.Colouring.Graph.Ahead (g : Graph) (lead x y z : Nat) : Prop :=
  g.blanks z + lead ≤ g.blanks x ∧ g.blanks z + lead ≤ g.blanks y ∧
    g.blanks z + lead + 5 ≤ g.blanks x + g.blanks y

/-- The usual winner paints the shortest row down to one cell. -/
theorem ahead (h : g.Three R x y z) :
    (g.Ahead 2 x y z → g.Second R) ∧ (g.Ahead 1 x y z → g.First R) := by
  refine (strategy (fun g => g.Three R x y z ∧ g.Ahead 2 x y z)
    (fun g => g.Three R x y z ∧ g.Ahead 1 x y z) (fun _ h => h.1.toSides)
    ?_ ?_ ?_ g).imp (fun f n => f ⟨h, n⟩) fun f n => f ⟨h, n⟩ <;> simp only [Ahead]
  · exact fun _ h => ⟨h.1, by omega⟩
  · rintro g u v ⟨h, ahead⟩ legal
    have := h.loss legal
    exact .inl ⟨h.paint legal, by omega⟩
  · rintro g ⟨h, ahead⟩
    obtain ⟨c, hz⟩ | empty := Classical.em (∃ c, g.Meets z c)
    case inr => exact .inl ((h.two (.inr fun _ c hz => (empty ⟨c, hz⟩).elim)).wins.2 (by omega))
    have := h.valid.one_le hz; have := h.valid.one_le hz.symm
    by_cases one : g.blanks z ≤ 1
    · by_cases four : 4 ≤ g.blanks y
      · exact .inl (h.first_of_last_cell hz one (by omega) four (by omega))
      · exact .inl (h.swap.first_of_last_cell hz one (by omega) (by omega) (by omega))
    by_cases stuck : g.blanks c = 1
    · exact .inl ((h.two (.inl ⟨c, hz, stuck⟩)).wins.2 (by omega))
    have legal : g.Legal z c := ⟨.inl hz, by omega, by omega⟩
    have := h.loss legal
    have : (g.paint z c).blanks z = g.blanks z - 1 := if_pos (.inl rfl)
    exact .inr ⟨z, c, legal, h.paint legal, by omega⟩

/-- Every row has at least `n` blank cells. -/
def _root_.Colouring.Graph.Long (g : Graph) (n x y z : Nat) : Prop :=
  n ≤ g.blanks x ∧ n ≤ g.blanks y ∧ n ≤ g.blanks z

/-- One move makes `z` safe in a column with two blank cells. -/
theorem first_of_short_column (h : g.Three R x y z) (long : g.Long 3 x y z) (hz : g.Meets z c)
    (short : g.blanks c ≤ 2) : g.First R := by
  rw [Long] at long
  have := h.valid.one_le hz.symm
  by_cases stuck : g.blanks c = 1
  · exact (h.two (.inl ⟨c, hz, stuck⟩)).wins.2 (by omega)
  have two : g.blanks c = 2 := by omega
  obtain ⟨r, legal, ne⟩ : ∃ r, g.Legal r c ∧ z ≠ r := by
    obtain own | ⟨r, hr, ne⟩ := h.valid.other_cell hz.2.1 [z] (show 1 < _ by omega)
    · exact ⟨c, ⟨own, by omega, by omega⟩, hz.ne⟩
    have := (h.mem r).1 (h.row hr (h.column hz h.last))
    exact ⟨r, ⟨.inl hr, by grind, by omega⟩, by grind⟩
  have := h.loss legal
  exact h.first legal <| ((h.paint legal).two <| .inl
    ⟨c, meets_paint.2 ⟨hz, by simp [ne, hz.ne]⟩, by simp [blanks_paint, two]⟩).wins.1 (by omega)

/-- The other player cannot take both rows out of such a column. -/
theorem second_of_short_column (h : g.Three R x y z) (long : g.Long 4 x y z) (hy : g.Meets y c)
    (hz : g.Meets z c) (short : g.blanks c ≤ 2) : g.Second R := by
  rw [Long] at long
  refine h.second (h.first_of_short_column (by rw [Long]; omega) hz short) fun u v legal => ?_
  have short : (g.paint u v).blanks c ≤ 2 := by rw [blanks_paint]; split <;> omega
  have either : (g.paint u v).Meets z c ∨ (g.paint u v).Meets y c := by
    have := h.ne.2.1; have := hy.ne; have := hz.ne
    simp only [meets_paint, hy, hz, true_and]; clear long short; grind
  have := h.loss legal
  obtain hz | hy := either
  · exact (h.paint legal).first_of_short_column (by rw [Long]; omega) hz short
  · exact (h.paint legal).rotate.rotate.first_of_short_column (by rw [Long]; omega) hy short

/-- The usual winner is ahead once the other player takes a row below 5. Until then they paint
the private cells of one column, and then leave it with two cells. -/
theorem second_of_long (h : g.Three R x y z) (long : g.Long 5 x y z) : g.Second R := by
  let Kept (g : Graph) := g.Three R x y z ∧ g.Long 5 x y z
  refine (strategy Kept Kept (fun _ h => h.1.toSides) (fun _ => id) ?_ ?_ g).1 ⟨h, long⟩ <;>
    clear h long
  · rintro g u v ⟨h, long⟩ legal
    have := h.loss legal
    have h := h.paint legal
    have : (g.paint u v).Long 5 x y z ∨ (g.paint u v).Ahead 1 x y z ∨
        (g.paint u v).Ahead 1 y z x ∨ (g.paint u v).Ahead 1 z x y := by
      simp only [Long, Ahead] at long ⊢; grind
    exact this.imp (⟨h, ·⟩) (·.elim h.ahead.2 (·.elim h.rotate.ahead.2 h.rotate.rotate.ahead.2))
  · rintro g ⟨h, long⟩
    rw [Long] at long
    obtain ⟨c, hz⟩ := h.exists_cell h.last (by omega)
    have column := h.column hz h.last
    have rows (r) (hr : g.Meets c r) := (h.mem r).1 (h.row hr.symm column)
    by_cases short : g.blanks c ≤ 2
    · exact .inl (h.first_of_short_column (by rw [Long]; omega) hz short)
    by_cases own : g.degree c < g.blanks c
    · have legal : g.Legal c c := ⟨.inr ⟨rfl, hz.2.1, own⟩, by omega, by omega⟩
      rw [h.mem] at column
      exact .inr ⟨c, c, legal, h.paint legal, by simp only [Long, blanks_paint]; grind⟩
    have meets {x y} (rows : ∀ r, g.Meets c r → r = x ∨ r = y ∨ r = z) : g.Meets c x :=
      Classical.byContradiction fun out => by
        have : g.degree c ≤ 2 := degree_le (l := [y, z]) h.valid.nodup (by grind) hz.2.1
        omega
    have hy := (meets fun r hr => or_left_comm.1 (rows r hr)).symm
    have : g.degree c ≤ 3 := degree_le (l := [x, y, z]) h.valid.nodup (by simpa using rows) hz.2.1
    have legal : g.Legal x c := ⟨.inl (meets rows).symm, by omega, by omega⟩
    have := h.loss legal
    exact .inl <| h.first legal <| (h.paint legal).second_of_short_column (by rw [Long]; omega)
      (meets_paint.2 ⟨hy, by simp [h.ne.1.symm, hy.ne]⟩)
      (meets_paint.2 ⟨hz, by simp [h.ne.2.2, hz.ne]⟩) (by simp [blanks_paint]; omega)

end Three

/-- The table of the usual winner in `docs/lemmas/colouring.md`. -/
def Few (g : Graph) : List Nat → Prop
  | [x] => g.own x < g.degree x
  | [x, y] => g.own x = 0 ∧ g.own y = 0 ∧ 4 ≤ g.blanks x + g.blanks y
  | [x, y, z] => g.own x = 0 ∧ g.own y = 0 ∧ g.own z = 0 ∧
    (g.Long 5 x y z ∨ g.Ahead 2 x y z ∨ g.Ahead 2 y z x ∨ g.Ahead 2 z x y)
  | _ => False

instance : Decidable (g.Few R) := by unfold Few Long Ahead; split <;> infer_instance

theorem Few.second (few : g.Few R) (sides : g.Sides R) (nodup : R.Nodup) : g.Second R := by
  unfold Few at few
  split at few
  next => exact second_of_one_row sides few
  next x y =>
    have two : g.Two [x, y] x y :=
      ⟨⟨sides, by simp [few]⟩, by simp, by simp, by simpa using nodup, by simp⟩
    exact two.wins.1 few.2.2
  next x y z =>
    obtain ⟨hx, hy, hz, long⟩ := few
    have h : g.Three [x, y, z] x y z :=
      ⟨⟨sides, by simp [hx, hy, hz]⟩, by simp, by simp at nodup; omega⟩
    exact long.elim h.second_of_long
      (·.elim h.ahead.1 (·.elim h.rotate.ahead.1 h.rotate.rotate.ahead.1))
  next => exact few.elim

end Colouring.Graph
