import Games.Colouring.Embedding

/-! # Copying wins when the lines pair off -/

namespace Colouring.Graph
variable {g : Graph} {f : Nat → Nat} {u v : Nat}

/-- Exchanging every line with its partner changes nothing, and no cell lies on both of a pair. -/
def Paired (g : Graph) (partner : Nat → Nat) : Prop :=
  ∀ v ∈ g.lines, partner v ∈ g.lines ∧ partner (partner v) = v ∧ partner v ≠ v ∧
    g.shared v (partner v) = false ∧ g.blanks v = g.blanks (partner v) ∧
    ∀ u ∈ g.lines, g.shared v u = g.shared (partner v) (partner u)

instance : Decidable (g.Paired f) := by unfold Paired; infer_instance

theorem Paired.answer (h : g.Paired f) (nodup : g.lines.Nodup) (legal : g.Legal u v) :
    (g.paint u v).Legal (f u) (f v) ∧ ((g.paint u v).paint (f u) (f v)).Paired f := by
  have iso : Iso f g g := .of_involution nodup (fun v hv => (h v hv).1) (fun v hv => (h v hv).2.1)
    (fun v hv => (h v hv).2.2.2.2.2) fun v hv => (h v hv).2.2.2.2.1
  obtain ⟨-, backU, neU, apartU, -⟩ := h u legal.1.mem
  obtain ⟨-, backV, neV, -⟩ := h v legal.1.symm.mem
  have uv : f u ≠ v := by have := legal.1; simp only [Has, Meets] at this; grind
  have vu : f v ≠ u := by grind
  constructor
  · have degree := degree_paint nodup legal.1 (f u)
    simp only [neU, uv, or_self, and_false, if_false, Nat.add_zero] at degree
    simpa [Legal, Has, meets_paint, blanks_paint, lines_paint, degree, neU, neV, uv, vu]
      using iso.part.legal legal
  · have swap {x z} (hx : x ∈ g.lines) (back : f (f z) = z) :
        (f x = z ↔ x = f z) ∧ (f x = f z ↔ x = z) := by
      have := (h x hx).2.1; grind
    intro x hx
    obtain ⟨mem, back, ne, apart, blanks, shared⟩ := h x hx
    refine ⟨mem, back, ne, by simp [shared_paint, apart], ?_, fun y hy => ?_⟩
    · simp only [blanks_paint, swap hx backU, swap hx backV, ← blanks]
      split <;> split <;> rfl
    · simp only [shared_paint, swap hx backU, swap hx backV, swap hy backU, swap hy backV,
        ← shared y hy]
      exact Bool.and_right_comm ..

theorem Paired.grundy (h : g.Paired f) (nodup : g.lines.Nodup) : g.grundy = 0 := by
  have lost : (game false).Lost g := by
    refine Game.lost_of_answers (fun g : Graph => g.lines.Nodup ∧ g.Paired f) (fun _ _ _ => rfl) ?_
      ⟨nodup, h⟩
    rintro g _ ⟨nodup, h⟩ ⟨u, v, legal, rfl⟩
    have ⟨reply, h⟩ := h.answer nodup legal
    exact .inr ⟨_, reply.move, nodup, h⟩
  exact congrArg Int.toNat (((game false).lost_iff_value (s := .grundy) fun _ _ => rfl).1 lost)

end Colouring.Graph
