import Checker.Rules
import Theory.Sum

/-! # Each generic step is a sound inference -/

variable {Pos : Type}

/-- The statement holds in every game for which the rules are sound. -/
def Rules.Proves (R : Rules Pos) (t : Statement Pos) : Prop :=
  ∀ (P : Type) (G : Game P) (view : Pos → P), R.Sound G view → t.Holds R.scoring G view

/-- The parts and the heap add up to 0 exactly when the position has the value `goal`. -/
def Rules.AddsUp (R : Rules Pos) (p : Pos) (goal : Int) (parts : List Pos) (heap : Nat) : Prop :=
  R.scoring = .grundy ∧ ∀ (P : Type) (G : Game P) (view : Pos → P), R.Sound G view →
    (G.value .grundy (view p) = goal ↔ xorAll (fun q => G.grundy (view q)) parts = heap)

def Rules.Equal (R : Rules Pos) (p q : Pos) : Prop :=
  ∀ (P : Type) (G : Game P) (view : Pos → P), R.Sound G view →
    G.value R.scoring (view q) = G.value R.scoring (view p)

theorem Game.reaches_of_move {P : Type} {G : Game P} [G.Ends] {s : Scoring} {p q : P} {goal : Int}
    (allowed : s.allows goal = true) (move : G.move p q)
    (lost : ¬ s.Reaches (G.value s q) (s.goalAfter goal)) : s.Reaches (G.value s p) goal := by
  have follows := G.solves s p
  cases s <;> simp [Scoring.Reaches, Scoring.goalAfter, Scoring.allows] at allowed lost ⊢
  · exact fun e => follows.2.1 ⟨q, move, lost.trans e.symm⟩
  · have := follows.2.2 (.inl ⟨q, move, lost.trans allowed⟩); omega
  · have := (follows.2 _ ⟨q, move, rfl⟩).1; omega

theorem Game.not_reaches {P : Type} {G : Game P} [G.Ends] {s : Scoring} {p q : P} {goal : Int}
    (allowed : s.allows goal = true) (move : G.move p q)
    (won : ∀ q, G.move p q → s.Reaches (G.value s q) (s.goalAfter goal))
    (heaps : s = .grundy → ∀ g : Nat, g < goal.toNat → s.Reaches (G.value s p) g) :
    ¬ s.Reaches (G.value s p) goal := by
  have follows := G.solves s p
  cases s <;> simp [Scoring.Reaches, Scoring.goalAfter, Scoring.allows] at allowed won heaps ⊢
  · have := mt (follows.2.2 goal allowed.1) fun ⟨q, move, e⟩ => won q move e
    have := heaps (G.grundy p)
    have := G.value_grundy p
    omega
  · refine allowed ▸ follows.1.resolve_right fun one => ?_
    obtain ⟨q, move, e⟩ | ⟨none, -⟩ := follows.2.1 one
    · exact won q move (e.trans allowed.symm)
    · exact none _ ⟨q, move, rfl⟩
  · obtain ⟨-, best, move, e⟩ := follows.2 _ ⟨q, move, rfl⟩
    have := won best move
    omega

theorem xorAll_eraseIdx (value : Pos → Nat) : ∀ (parts : List Pos) (i : Nat) (h : i < parts.length),
    xorAll value parts = value parts[i] ^^^ xorAll value (parts.eraseIdx i)
  | _ :: _, 0, _ => rfl
  | part :: parts, i + 1, h => by
    simp only [xorAll, List.eraseIdx_cons_succ, List.getElem_cons_succ,
      xorAll_eraseIdx value parts i (by simpa using h)]
    ac_rfl

namespace Rules.Proves
variable {R : Rules Pos} {p q : Pos} {goal other : Int} {won : Bool}

theorem finish (plain : R.scoring ≠ .race) (found : R.finish p = true) : R.Proves ⟨p, 0, true⟩ := by
  intro _ G view h
  have := h.ends
  obtain ⟨child, move, zero⟩ := h.finish plain p found
  refine iff_of_true (Game.reaches_of_move ?_ move ?_) rfl
  · cases R.scoring <;> rfl
  · rw [zero]; revert plain; cases R.scoring <;> simp [Scoring.Reaches, Scoring.goalAfter]

theorem over (all : R.lists p = true) (none : R.moves p = [])
    (verdict : R.scoring.Reaches (R.scoring.endValue (R.ending p)) goal ↔ won = true) :
    R.Proves ⟨p, goal, won⟩ := fun _ _ _ h => by
  simpa only [Statement.Holds, h.value_over all none] using verdict

theorem move (allowed : R.scoring.allows goal = true) (played : ∀ Q, (R.play p).Ensures Q → Q q)
    (lost : R.Proves ⟨q, R.scoring.goalAfter goal, false⟩) : R.Proves ⟨p, goal, true⟩ := by
  intro _ G view h
  have := h.ends
  obtain ⟨child, move, e⟩ := played _ (h.play p)
  exact iff_of_true (Game.reaches_of_move allowed move
    (by simpa [Statement.Holds, e] using lost _ G view h)) rfl

theorem strategy (allowed : R.scoring.allows goal = true) (all : R.lists p = true)
    (some : R.moves p ≠ [])
    (children : ∀ q ∈ R.moves p, R.Proves ⟨q, R.scoring.goalAfter goal, true⟩)
    (heaps : ∀ g ∈ List.range (if R.scoring = .grundy then goal.toNat else 0),
      R.Proves ⟨p, (g : Nat), true⟩) : R.Proves ⟨p, goal, false⟩ := by
  intro _ G view h
  have := h.ends
  obtain ⟨q, listed⟩ := List.exists_mem_of_ne_nil _ some
  obtain ⟨_, move, -⟩ := h.legal p q listed
  refine iff_of_false (Game.not_reaches allowed move (fun child move => ?_) ?_) nofun
  · obtain ⟨q, listed, e⟩ := h.exists_listed all move
    exact e ▸ (children q listed _ G view h).2 rfl
  · exact fun grundy g less => (heaps g (by simpa [grundy] using less) _ G view h).2 rfl

theorem same (equal : R.Equal p q) (inner : R.Proves ⟨q, goal, won⟩) : R.Proves ⟨p, goal, won⟩ :=
  fun _ G view h => by simpa only [Statement.Holds, equal _ G view h] using inner _ G view h

theorem otherValue (valid : R.scoring = .grundy ∧ won = true ∧ other ≠ goal)
    (inner : R.Proves ⟨p, other, false⟩) : R.Proves ⟨p, goal, won⟩ := fun _ G view h => by
  have := inner _ G view h
  simp [Statement.Holds, valid.1, valid.2.1, Scoring.Reaches] at this ⊢
  omega

theorem otherThreshold (valid : R.scoring = .race ∧ if won then goal < other else other < goal)
    (inner : R.Proves ⟨p, other, won⟩) : R.Proves ⟨p, goal, won⟩ := fun _ G view h => by
  have := inner _ G view h
  obtain ⟨race, order⟩ := valid
  cases won <;> simp [Statement.Holds, race, Scoring.Reaches] at this order ⊢ <;> omega

theorem bound (race : R.scoring = .race)
    (decides : if won then goal ≤ (R.bounds p).1 else (R.bounds p).2 < goal) :
    R.Proves ⟨p, goal, won⟩ := fun _ G view h => by
  have := h.bounds race p
  cases won <;> simp [Statement.Holds, race, Scoring.Reaches] at decides ⊢ <;> omega

end Rules.Proves

namespace Rules.AddsUp
variable {R : Rules Pos} {p q : Pos} {goal : Int} {won : Bool} {parts : List Pos} {heap : Nat}

theorem start (grundy : R.scoring = .grundy) (allowed : R.scoring.allows goal = true) :
    R.AddsUp p goal (R.parts p).1 (goal.toNat ^^^ (R.parts p).2) := by
  refine ⟨grundy, fun _ G view h => ?_⟩
  have := h.ends
  rw [← Nat.xor_eq_iff, ← h.parts grundy, G.value_grundy]
  simp [grundy, Scoring.allows] at allowed
  omega

theorem cancel (sum : R.AddsUp p goal parts heap) {i j : Nat} (hi : i < parts.length)
    (hj : j < (parts.eraseIdx i).length) (first : R.Equal parts[i] q)
    (second : R.Equal (parts.eraseIdx i)[j] q) :
    R.AddsUp p goal ((parts.eraseIdx i).eraseIdx j) heap := by
  refine ⟨sum.1, fun _ G view h => ?_⟩
  have e := (first _ G view h).symm.trans (second _ G view h)
  rw [sum.1] at e
  have e : G.grundy _ = G.grundy _ := congrArg Int.toNat e
  rw [sum.2 _ G view h, xorAll_eraseIdx _ _ i hi, xorAll_eraseIdx _ _ j hj, e, ← Nat.xor_assoc,
    Nat.xor_self, Nat.zero_xor]

theorem choose (sum : R.AddsUp p goal parts heap) {i : Nat} (hi : i < parts.length) :
    R.AddsUp p goal (parts[i] :: parts.eraseIdx i) heap :=
  ⟨sum.1, fun _ G view h => by rw [sum.2 _ G view h, xorAll_eraseIdx _ _ i hi, xorAll]⟩

theorem known {chosen : Pos} {value : Nat} (sum : R.AddsUp p goal (chosen :: q :: parts) heap)
    (lost : R.Proves ⟨q, value, false⟩) : R.AddsUp p goal (chosen :: parts) (heap ^^^ value) := by
  refine ⟨sum.1, fun _ G view h => ?_⟩
  have := h.ends
  have e : G.grundy (view q) = value := by
    simpa [Statement.Holds, sum.1, Scoring.Reaches, G.value_grundy, Int.natCast_inj]
      using lost _ G view h
  rw [sum.2 _ G view h, ← Nat.xor_eq_iff]
  simp only [xorAll, e, Nat.xor_comm value, Nat.xor_assoc]

theorem last (sum : R.AddsUp p goal [q] heap) (inner : R.Proves ⟨q, heap, won⟩) :
    R.Proves ⟨p, goal, won⟩ := fun _ G view h => by
  have := h.ends
  have inner := inner _ G view h
  simp only [Statement.Holds, sum.1, Scoring.Reaches, ne_eq] at inner ⊢
  rw [sum.2 _ G view h]
  simpa only [xorAll, Nat.xor_zero, G.value_grundy, Int.natCast_inj] using inner

theorem empty (sum : R.AddsUp p goal [] heap) (verdict : 0 ≠ heap ↔ won = true) :
    R.Proves ⟨p, goal, won⟩ := fun _ G view h => by
  simpa only [Statement.Holds, sum.1, Scoring.Reaches, ne_eq, sum.2 _ G view h, xorAll]
    using verdict

end Rules.AddsUp
