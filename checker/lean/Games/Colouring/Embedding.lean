import Games.Colouring.Graph
import Theory.Sum
import Theory.Transfer

/-! # One graph inside another: relabelling, equal lines and components -/

namespace Colouring.Graph
variable {f : Nat → Nat} {a b g : Graph} {u v : Nat} {misere : Bool} {s : Scoring}

/-- `f` takes the lines of `a` to lines of `g` that are alike among themselves. -/
structure Embeds (f : Nat → Nat) (a g : Graph) : Prop where
  small : a.lines.Nodup
  large : g.lines.Nodup
  mem : ∀ u ∈ a.lines, f u ∈ g.lines
  inj : ∀ u ∈ a.lines, ∀ v ∈ a.lines, f u = f v → u = v
  shared : ∀ u ∈ a.lines, ∀ v ∈ a.lines, a.shared u v = g.shared (f u) (f v)
  blanks : ∀ u ∈ a.lines, a.blanks u = g.blanks (f u)

/-- Those lines meet no others. -/
structure Part (f : Nat → Nat) (a g : Graph) : Prop extends Embeds f a g where
  closed : ∀ u ∈ a.lines, ∀ w, g.Meets (f u) w → ∃ v ∈ a.lines, f v = w

/-- There are no others. -/
structure Iso (f : Nat → Nat) (a g : Graph) : Prop extends Embeds f a g where
  onto : ∀ w ∈ g.lines, ∃ v ∈ a.lines, f v = w

theorem Embeds.meets (h : Embeds f a g) (hu : u ∈ a.lines) (hv : v ∈ a.lines) :
    a.Meets u v ↔ g.Meets (f u) (f v) := by
  simp only [Meets, hu, hv, h.mem, h.shared u hu v hv]

theorem Embeds.eq_iff (h : Embeds f a g) (hu : u ∈ a.lines) (hv : v ∈ a.lines) :
    f u = f v ↔ u = v := ⟨h.inj u hu v hv, congrArg f⟩

theorem Embeds.paint (h : Embeds f a g) (hu : u ∈ a.lines) (hv : v ∈ a.lines) :
    Embeds f (a.paint u v) (g.paint (f u) (f v)) :=
  { h with
    shared x hx y hy := by
      simp only [shared_paint, h.shared x hx y hy, h.eq_iff hx hu, h.eq_iff hx hv, h.eq_iff hy hu,
        h.eq_iff hy hv]
    blanks x hx := by simp only [blanks_paint, h.blanks x hx, h.eq_iff hx hu, h.eq_iff hx hv] }

theorem embeds_on {l : List Nat} (large : g.lines.Nodup) (small : l.Nodup)
    (mem : ∀ v ∈ l, v ∈ g.lines) : Embeds id (g.on l) g :=
  ⟨small, large, mem, fun _ _ _ _ e => e, fun _ _ _ _ => rfl, fun _ _ => rfl⟩

namespace Part

theorem degree (h : Part f a g) (hu : u ∈ a.lines) : a.degree u = g.degree (f u) := by
  have meets {v} : v ∈ a.lines.filter (a.shared u) ↔ a.Meets u v := by simp [Meets, hu]
  rw [Graph.degree, List.countP_eq_length_filter, ← List.length_map f]
  refine Nat.le_antisymm (le_degree ?_ ?_) (degree_le h.large (fun w across => ?_) (h.mem u hu))
  · exact List.pairwise_map.2 <| (h.small.filter _).imp_of_mem fun hx hy ne e =>
      ne (h.inj _ (meets.1 hx).2.1 _ (meets.1 hy).2.1 e)
  · exact List.forall_mem_map.2 fun v hv => ((h.meets hu (meets.1 hv).2.1).1 (meets.1 hv)).2
  · obtain ⟨v, hv, rfl⟩ := h.closed u hu w across
    exact List.mem_map_of_mem (meets.2 ((h.meets hu hv).2 across))

theorem legal_iff (h : Part f a g) (hu : u ∈ a.lines) (hv : v ∈ a.lines) :
    a.Legal u v ↔ g.Legal (f u) (f v) := by
  simp only [Legal, Has, h.meets hu hv, h.eq_iff hu hv, h.degree hu, h.blanks, hu, hv, h.mem]

theorem legal (h : Part f a g) (legal : a.Legal u v) : g.Legal (f u) (f v) :=
  (h.legal_iff legal.1.mem legal.1.symm.mem).1 legal

theorem paint (h : Part f a g) (has : a.Has u v) : Part f (a.paint u v) (g.paint (f u) (f v)) :=
  ⟨h.toEmbeds.paint has.mem has.symm.mem, fun x hx w meets => h.closed x hx w (meets_paint.1 meets).1⟩

theorem paint_outside (h : Part id a g) (hu : u ∉ a.lines) (hv : v ∉ a.lines) :
    Part id a (g.paint u v) :=
  { h with
    shared x hx y hy := by rw [shared_paint, h.shared x hx y hy]; grind
    blanks x hx := by rw [blanks_paint, h.blanks x hx]; grind
    closed x hx w meets := h.closed x hx w (meets_paint.1 meets).1 }

theorem legal_inside (h : Part id a g) (legal : g.Legal u v) (hu : u ∈ a.lines) : a.Legal u v := by
  refine (h.legal_iff hu ?_).2 legal
  obtain meets | ⟨rfl, -⟩ := legal.1
  · obtain ⟨_, hv, rfl⟩ := h.closed u hu v meets
    exact hv
  · exact hu

end Part

namespace Iso

theorem part (h : Iso f a g) : Part f a g := ⟨h.toEmbeds, fun _ _ w meets => h.onto w meets.2.1⟩

theorem paint (h : Iso f a g) (has : a.Has u v) : Iso f (a.paint u v) (g.paint (f u) (f v)) :=
  ⟨h.toEmbeds.paint has.mem has.symm.mem, h.onto⟩

theorem value (h : Iso f a g) : (game misere).value s a = (game misere).value s g := by
  refine Game.value_eq_of_bisimulation (Iso f) (fun _ _ _ _ => rfl) ?_ ?_ h
  · rintro a g _ h ⟨u, v, legal, rfl⟩
    exact ⟨_, (h.part.legal legal).move, h.paint legal.1⟩
  · rintro a g _ h ⟨x, y, legal, rfl⟩
    obtain ⟨u, hu, rfl⟩ := h.onto x legal.1.mem
    obtain ⟨v, hv, rfl⟩ := h.onto y legal.1.symm.mem
    have legal := (h.part.legal_iff hu hv).2 legal
    exact ⟨_, legal.move, h.paint legal.1⟩

theorem of_involution (nodup : g.lines.Nodup) (mem : ∀ v ∈ g.lines, f v ∈ g.lines)
    (back : ∀ v ∈ g.lines, f (f v) = v)
    (shared : ∀ u ∈ g.lines, ∀ v ∈ g.lines, g.shared u v = g.shared (f u) (f v))
    (blanks : ∀ v ∈ g.lines, g.blanks v = g.blanks (f v)) : Iso f g g :=
  ⟨⟨nodup, nodup, mem, fun u hu v hv e => by rw [← back u hu, e, back v hv], shared, blanks⟩,
    fun w hw => ⟨f w, mem w hw, back w hw⟩⟩

end Iso

theorem value_on {l : List Nat} (large : g.lines.Nodup) (small : l.Nodup)
    (mem : ∀ v, v ∈ l ↔ v ∈ g.lines) : (game misere).value s (g.on l) = (game misere).value s g :=
  Iso.value ⟨embeds_on large small fun v => (mem v).1, fun w hw => ⟨w, (mem w).2 hw, rfl⟩⟩

/-- The line equals an earlier one. -/
def Repeats (g : Graph) (v : Nat) : Prop :=
  ∃ w < v, w ∈ g.lines ∧ g.blanks w = g.blanks v ∧ ∀ x ∈ g.lines, g.shared w x = g.shared v x

/-- Exchanging equal lines takes a move to one in earlier lines, until neither line repeats. -/
theorem exists_first_move (nodup : g.lines.Nodup) (legal : g.Legal u v) :
    ∃ x y, g.Legal x y ∧ ¬ g.Repeats x ∧ ¬ g.Repeats y ∧
      (game misere).value s (g.paint u v) = (game misere).value s (g.paint x y) := by
  have earlier {u v} (legal : g.Legal u v) : g.Repeats u → ∃ x y, x + y < u + v ∧ g.Legal x y ∧
      (game misere).value s (g.paint u v) = (game misere).value s (g.paint x y) := by
    rintro ⟨w, less, hw, blanks, shared⟩
    have hu := legal.1.mem
    have iso : Iso (fun x => if x = u then w else if x = w then u else x) g g := by
      refine .of_involution nodup (by grind) (by grind) (fun x hx y hy => ?_) (by grind)
      have := shared x hx; have := shared y hy; have := shared u hu; have := shared w hw
      have := g.symm x u; have := g.symm x w; have := g.symm u w
      clear shared; grind
    have ne : v ≠ w := by
      rintro rfl
      have := (legal.1.resolve_right (by omega)).2.2
      simp [← shared v hw, g.irrefl] at this
    exact ⟨_, _, by grind, iso.part.legal legal, (iso.paint legal.1).value⟩
  induction n : u + v using Nat.strongRecOn generalizing u v with
  | _ _ ih =>
    by_cases hu : g.Repeats u
    · obtain ⟨x, y, less, legal, e⟩ := earlier legal hu
      exact e ▸ ih _ (by omega) legal rfl
    by_cases hv : g.Repeats v
    · obtain ⟨x, y, less, legal, e⟩ := earlier legal.symm hv
      exact paint_comm g v u ▸ e ▸ ih _ (by omega) legal rfl
    exact ⟨u, v, legal, hu, hv, rfl⟩

/-- Two sets of lines that share no cell are a sum. -/
theorem grundy_apart (nodup : g.lines.Nodup) (inside : Nat → Bool)
    (apart : ∀ u v, g.Meets u v → inside u = true → inside v = true) :
    g.grundy = (g.on (g.lines.filter inside)).grundy ^^^
      (g.on (g.lines.filter (!inside ·))).grundy := by
  have part (p : Nat → Bool) (closed : ∀ u v, g.Meets u v → p u = true → p v = true) :
      Part id (g.on (g.lines.filter p)) g :=
    ⟨embeds_on nodup (nodup.filter _) fun _ h => (List.mem_filter.1 h).1, fun u hu w meets =>
      ⟨w, List.mem_filter.2 ⟨meets.2.1, closed u w meets (List.mem_filter.1 hu).2⟩, rfl⟩⟩
  let Splits (g a b : Graph) :=
    Part id a g ∧ Part id b g ∧ ∀ v ∈ g.lines, v ∈ a.lines ↔ v ∉ b.lines
  have swap {g a b} (h : Splits g a b) : Splits g b a :=
    ⟨h.2.1, h.1, fun v hv => by rw [h.2.2 v hv, Classical.not_not]⟩
  have step {g a b u v} (h : Splits g a b) (legal : a.Legal u v) :
      Splits (g.paint u v) (a.paint u v) b :=
    have out {x} (hx : x ∈ a.lines) := (h.2.2 x (h.1.mem x hx)).1 hx
    ⟨h.1.paint legal.1, h.2.1.paint_outside (out legal.1.mem) (out legal.1.symm.mem), h.2.2⟩
  refine Game.grundy_of_splits Splits ?_ ?_ ?_
    ⟨part _ apart, part _ fun u v meets => by have := apart v u meets.symm; grind,
      fun v hv => by simp [on, hv]⟩
  · rintro g a b _ h ⟨u, v, legal, rfl⟩
    by_cases hu : u ∈ a.lines
    · have legal := h.1.legal_inside legal hu
      exact .inl ⟨_, legal.move, step h legal⟩
    · have legal := h.2.1.legal_inside legal (((swap h).2.2 u legal.1.mem).2 hu)
      exact .inr ⟨_, legal.move, swap (step (swap h) legal)⟩
  · rintro g a b _ h ⟨u, v, legal, rfl⟩
    exact ⟨_, (h.1.legal legal).move, step h legal⟩
  · rintro g a b _ h ⟨u, v, legal, rfl⟩
    exact ⟨_, (h.2.1.legal legal).move, swap (step (swap h) legal)⟩

end Colouring.Graph
