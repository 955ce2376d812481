import Theory.Value

/-! # Carrying values from one game to another -/

namespace Game
variable {P Q : Type} {G : Game P} {H : Game Q} [G.Ends] [H.Ends] {s : Scoring}

/-- Positions whose moves lead to the same values have the same value. -/
theorem value_eq_of_options {p : P} {q : Q} (ending : G.Over p → G.ending p = H.ending q)
    (forth : ∀ p', G.move p p' → ∃ q', H.move q q' ∧ G.value s p' = H.value s q')
    (back : ∀ q', H.move q q' → ∃ p', G.move p p' ∧ G.value s p' = H.value s q') :
    G.value s p = H.value s q := by
  have same : (fun w => ∃ q', H.move q q' ∧ H.value s q' = w) =
      fun w => ∃ p', G.move p p' ∧ G.value s p' = w := by
    funext w
    refine propext ⟨fun ⟨q', h, e⟩ => ?_, fun ⟨p', h, e⟩ => ?_⟩
    · obtain ⟨p', h', e'⟩ := back q' h
      exact ⟨p', h', e'.trans e⟩
    · obtain ⟨q', h', e'⟩ := forth p' h
      exact ⟨q', h', e'.symm.trans e⟩
  exact (G.solves s p).unique (same ▸ H.solves s q)
    fun none => ending fun p' h => none _ ⟨p', h, rfl⟩

/-- A bisimulation up to value: on the side of `H`, a position may stand for any of equal value.
So `H` may reduce its positions, or list its moves only up to symmetry. -/
theorem value_eq_of_simulation (R : P → Q → Prop)
    (ending : ∀ p q, R p q → G.Over p → G.ending p = H.ending q)
    (forth : ∀ p q p', R p q → G.move p p' →
      ∃ q' q'', H.move q q' ∧ R p' q'' ∧ H.value s q'' = H.value s q')
    (back : ∀ p q q', R p q → H.move q q' →
      ∃ p' q'', G.move p p' ∧ R p' q'' ∧ H.value s q'' = H.value s q')
    {p : P} {q : Q} (related : R p q) : G.value s p = H.value s q := by
  induction p using G.induction generalizing q with
  | step p ih =>
    refine value_eq_of_options (ending p q related) (fun p' h => ?_) fun q' h => ?_
    · obtain ⟨q', q'', h', r, e⟩ := forth p q p' related h
      exact ⟨q', h', (ih p' h r).trans e⟩
    · obtain ⟨p', q'', h', r, e⟩ := back p q q' related h
      exact ⟨p', h', (ih p' h' r).trans e⟩

theorem value_eq_of_bisimulation (R : P → Q → Prop)
    (ending : ∀ p q, R p q → G.Over p → G.ending p = H.ending q)
    (forth : ∀ p q p', R p q → G.move p p' → ∃ q', H.move q q' ∧ R p' q')
    (back : ∀ p q q', R p q → H.move q q' → ∃ p', G.move p p' ∧ R p' q')
    {p : P} {q : Q} (related : R p q) : G.value s p = H.value s q :=
  value_eq_of_simulation R ending
    (fun p q p' r h => let ⟨q', h', r'⟩ := forth p q p' r h; ⟨q', q', h', r', rfl⟩)
    (fun p q q' r h => let ⟨p', h', r'⟩ := back p q q' r h; ⟨p', q', h', r', rfl⟩) related

/-- An isomorphism, or any other map that takes the moves of a position onto those of its image. -/
theorem value_map (f : P → Q) (ending : ∀ p, G.Over p → G.ending p = H.ending (f p))
    (moves : ∀ p q', H.move (f p) q' ↔ ∃ p', G.move p p' ∧ f p' = q') (p : P) :
    G.value s p = H.value s (f p) :=
  value_eq_of_bisimulation (fun p q => f p = q) (fun p _ e => e ▸ ending p)
    (fun p _ p' e h => ⟨f p', e ▸ (moves p _).2 ⟨p', h, rfl⟩, rfl⟩)
    (fun p _ q' e h => (moves p q').1 (e ▸ h)) rfl

end Game
