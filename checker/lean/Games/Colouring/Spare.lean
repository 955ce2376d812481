import Games.Colouring.Embedding

/-! # Safe lines and lone lines are worth the parity of their spare moves -/

namespace Colouring.Graph
variable {g a : Graph} {v x y n : Nat}

/-- Lines that share no cell last a fixed number of moves. -/
theorem grundy_unshared (nodup : g.lines.Nodup) (alone : ∀ u v, ¬ g.Meets u v) :
    g.grundy = total g.lines (g.blanks · - 1) % 2 := by
  refine Game.grundy_of_length (fun (g : Graph) n => g.lines.Nodup ∧ (∀ u v, ¬ g.Meets u v) ∧
    total g.lines (g.blanks · - 1) = n) ?_ ?_ ⟨nodup, alone, rfl⟩
  · rintro g _ _ ⟨nodup, alone, rfl⟩ ⟨u, v, ⟨has, two, -⟩, rfl⟩
    obtain ⟨rfl, mem, -⟩ := has.resolve_left (alone u v)
    have := total_pred (f := ((g.paint u u).blanks · - 1)) (g := (g.blanks · - 1)) nodup mem
      (by simp [blanks_paint]; omega) fun x ne => by simp [blanks_paint, ne]
    exact ⟨by omega, nodup, fun x y h => alone x y (meets_paint.1 h).1, by rw [lines_paint]; omega⟩
  · rintro g n ⟨nodup, alone, e⟩
    refine Classical.byContradiction fun over => ?_
    rw [total_const (c := 0) fun v mem => ?_] at e
    · cases e
    have := degree_le (l := []) nodup (fun u h => (alone v u h).elim) mem
    refine Classical.byContradiction fun two => over ⟨_, Legal.move (u := v) (v := v) ?_⟩
    exact ⟨.inr ⟨rfl, mem, by simp at this; omega⟩, by omega, by omega⟩

theorem grundy_lone (nodup : g.lines.Nodup) (mem : v ∈ g.lines) (lone : ∀ u, ¬ g.Meets v u) :
    g.grundy = (g.on (g.lines.erase v)).grundy ^^^ (g.blanks v - 1) % 2 := by
  have single : g.lines.filter (fun u => !(u != v)) = [v] := by
    simp only [bne, Bool.not_not, List.filter_beq, nodup.count, mem, if_true, List.replicate_one]
  rw [grundy_apart nodup (· != v) fun u w meets _ => by
      have := lone u; have := meets.symm; grind,
    single, nodup.erase_eq_filter, grundy_unshared (g := g.on [v]) (by simp [on])
      fun u w meets => meets.ne ((List.mem_singleton.1 meets.1).trans (List.mem_singleton.1 meets.2.1).symm)]
  rfl

/-- A number of spare moves. -/
def spare : Game Nat := ⟨fun n m => n = m + 1, fun _ => .loss⟩

instance : spare.Ends := ⟨id, fun _ _ e => e ▸ Nat.lt_succ_self _⟩

theorem grundy_spare (n : Nat) : spare.grundy n = n % 2 :=
  Game.grundy_of_length Eq (fun p q n e (move : p = q + 1) => by omega) (fun _ n e => ⟨n, e⟩) rfl

/-- `a` is `g` without the safe line `v`, which has `n` private cells. -/
structure Drops (v : Nat) (g a : Graph) (n : Nat) : Prop where
  valid : g.Valid
  safe : g.Safe v
  lines : a.lines = g.lines.erase v
  embeds : Embeds id a g
  own : g.own v = n

namespace Drops

theorem mem (h : Drops v g a n) : x ∈ a.lines ↔ x ≠ v ∧ x ∈ g.lines :=
  h.lines ▸ h.valid.nodup.mem_erase_iff

theorem degree (h : Drops v g a n) (hx : x ∈ a.lines) :
    g.degree x = a.degree x + if g.shared x v then 1 else 0 := by
  obtain ⟨_, meets, -⟩ := h.safe
  rw [Graph.degree, count_erase meets.1, ← h.lines, Graph.degree,
    count_congr (h.embeds.shared x hx)]
  rfl

/-- A cell of the safe line is painted as a private cell of the line across. -/
theorem across (h : Drops v g a n) (legal : g.Legal x y) (ne : x ≠ v) :
    ∃ z, a.Legal x z ∧ z = (if y = v then x else y) ∧ Drops v (g.paint x y) (a.paint x z) n := by
  have hx := h.mem.2 ⟨ne, legal.1.mem⟩
  have blanks := h.embeds.blanks
  have degree := h.degree hx
  refine ⟨_, ?_, rfl, h.valid.paint legal.1, h.safe.paint legal, h.lines,
    { h.embeds with shared := fun p hp q hq => ?_, blanks := fun p hp => ?_ }, ?_⟩
  · have := h.valid.le x legal.1.mem
    have := blanks x hx; have := blanks y; have := h.embeds.shared x hx y; have := h.mem (x := y)
    simp only [Legal, Has, Meets, id] at *; grind
  · have := (h.mem.1 hp).1; have := (h.mem.1 hq).1; have := g.irrefl p
    simp only [shared_paint, h.embeds.shared p hp q hq, id]; clear blanks degree; grind
  · have := (h.mem.1 hp).1
    simp only [blanks_paint, blanks p hp, id]; clear blanks degree; grind
  · rw [own_paint h.valid.nodup legal.1, if_neg (ne ·.1.symm), h.own]

theorem within (h : Drops v g a (n + 1)) : g.Legal v v ∧ Drops v (g.paint v v) a n := by
  obtain ⟨_, meets, -⟩ := h.safe
  have := meets.degree_pos
  have own : g.blanks v - g.degree v = n + 1 := h.own
  have legal : g.Legal v v := ⟨.inr ⟨rfl, meets.1, by omega⟩, by omega, by omega⟩
  refine ⟨legal, h.valid.paint legal.1, h.safe.paint legal, h.lines,
    { h.embeds with shared := fun p hp q hq => ?_, blanks := fun p hp => ?_ }, ?_⟩
  · simp [shared_paint, h.embeds.shared p hp q hq, (h.mem.1 hp).1]
  · simp [blanks_paint, h.embeds.blanks p hp, (h.mem.1 hp).1]
  · simp [own_paint h.valid.nodup legal.1, h.own]

/-- A private cell of `a` is one of `g`, or else is shared with the safe line. -/
theorem exists_move (h : Drops v g a n) (legal : a.Legal x y) :
    ∃ z, g.Legal x z ∧ y = if z = v then x else z := by
  have hx := legal.1.mem
  have hy := legal.1.symm.mem
  have two : 2 ≤ g.blanks x := h.embeds.blanks x hx ▸ legal.2.1
  obtain meets | ⟨rfl, -, own⟩ := legal.1
  · exact ⟨y, ⟨.inl ((h.embeds.meets hx hy).1 meets), two, h.embeds.blanks y hy ▸ legal.2.2⟩,
      (if_neg (h.mem.1 hy).1).symm⟩
  have degree := h.degree hx
  split at degree
  next shared =>
    obtain ⟨_, ⟨hv, -⟩, -⟩ := h.safe
    exact ⟨v, (h.safe.legal h.valid (Meets.symm ⟨(h.mem.1 hx).2, hv, shared⟩) two).symm, by simp⟩
  next =>
    exact ⟨x, ⟨.inr ⟨rfl, (h.mem.1 hx).2, degree ▸ h.embeds.blanks x hx ▸ own⟩, two, two⟩, by simp⟩

end Drops

theorem grundy_safe (valid : g.Valid) (safe : g.Safe v) :
    g.grundy = (g.on (g.lines.erase v)).grundy ^^^ g.own v % 2 := by
  rw [← grundy_spare]
  refine Game.grundy_of_splits (Drops v) ?_ ?_ ?_ ⟨valid, safe, rfl,
    embeds_on valid.nodup (valid.nodup.erase v) fun _ => List.mem_of_mem_erase, rfl⟩
  · rintro g a n _ h ⟨x, y, legal, rfl⟩
    by_cases hx : x ≠ v
    · obtain ⟨_, legal, -, h⟩ := h.across legal hx
      exact .inl ⟨_, legal.move, h⟩
    by_cases hy : y ≠ v
    · obtain ⟨_, legal, -, h⟩ := h.across legal.symm hy
      exact .inl ⟨_, legal.move, paint_comm g y x ▸ h⟩
    obtain ⟨rfl, rfl⟩ : v = x ∧ v = y := by omega
    have := (legal.1.resolve_left (·.ne rfl)).2.2
    have own : g.blanks v - g.degree v = n := h.own
    obtain ⟨m, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
    exact .inr ⟨m, rfl, h.within.2⟩
  · rintro g a n _ h ⟨x, y, legal, rfl⟩
    obtain ⟨z, outer, rfl⟩ := h.exists_move legal
    obtain ⟨_, -, rfl, h⟩ := h.across outer (h.mem.1 legal.1.mem).1
    exact ⟨_, outer.move, h⟩
  · rintro g a _ n h rfl
    exact ⟨_, h.within.1.move, h.within.2⟩

end Colouring.Graph
