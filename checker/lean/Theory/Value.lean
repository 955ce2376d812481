import Statement.Game

/-! # The value of a position under each scoring -/

/-- `race` has only the values 1, 0 and -1 here. -/
inductive Scoring where
  | grundy | winLoss | race
  deriving DecidableEq

def Scoring.endValue : Scoring → Result → Int
  | .grundy, _ => 0
  | _, .win => 1
  | .race, .loss => -1
  | _, _ => 0

/-- How a value follows from the set of the values after a move. -/
def Scoring.Follows (options : Int → Prop) (ending : Result) (v : Int) : Scoring → Prop
  | .grundy => 0 ≤ v ∧ ¬ options v ∧ ∀ m, 0 ≤ m → m < v → options m
  | .winLoss => (v = 0 ∨ v = 1) ∧ (v = 1 ↔ options 0 ∨ (∀ w, ¬ options w) ∧ ending = .win)
  | .race => ((∀ w, ¬ options w) → v = Scoring.race.endValue ending) ∧
      ∀ w, options w → -w ≤ v ∧ options (-v)

theorem Nat.exists_least {Q : Nat → Prop} (n : Nat) (h : Q n) :
    ∃ m, m ≤ n ∧ Q m ∧ ∀ k, k < m → ¬ Q k := by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    by_cases smaller : ∃ k, k < n ∧ Q k
    · obtain ⟨k, hk, q⟩ := smaller
      obtain ⟨m, hm, rest⟩ := ih k hk q
      exact ⟨m, by omega, rest⟩
    · exact ⟨n, Nat.le_refl _, h, fun k hk q => smaller ⟨k, hk, q⟩⟩

namespace Scoring
variable {s : Scoring} {options : Int → Prop} {e e' : Result} {v v' : Int}

theorem Follows.unique (h : s.Follows options e v) (h' : s.Follows options e' v')
    (he : (∀ w, ¬ options w) → e = e') : v = v' := by
  cases s <;> simp only [Follows] at h h'
  · have := h.2.2 v'; have := h'.2.2 v; grind
  · grind
  · by_cases none : ∀ w, ¬ options w
    · rw [h.1 none, h'.1 none, he none]
    · obtain ⟨w, hw⟩ := Classical.not_forall_not.1 none
      have := (h.2 _ (h'.2 w hw).2).1
      have := (h'.2 _ (h.2 w hw).2).1
      omega

theorem exists_follows (s : Scoring) (e : Result) (n : Nat)
    (bound : ∀ w, options w → w.natAbs ≤ n) : ∃ v, s.Follows options e v ∧ v.natAbs ≤ n + 1 := by
  cases s <;> simp only [Follows]
  · obtain ⟨m, hm, absent, least⟩ := Nat.exists_least (Q := fun m => ¬ options m) (n + 1)
      fun h => by have := bound _ h; omega
    refine ⟨m, ⟨by omega, absent, fun k h0 hk => ?_⟩, by omega⟩
    simpa [Int.toNat_of_nonneg h0] using least k.toNat (by omega)
  · by_cases h : options 0 ∨ (∀ w, ¬ options w) ∧ e = .win
    · exact ⟨1, by simp [h], by omega⟩
    · exact ⟨0, by simp only [h]; simp, by omega⟩
  · by_cases none : ∀ w, ¬ options w
    · exact ⟨_, ⟨fun _ => rfl, fun w h => (none w h).elim⟩, by cases e <;> simp [endValue]⟩
    · obtain ⟨w, hw⟩ := Classical.not_forall_not.1 none
      have shift : ∀ w, options w → options (((w + n).toNat : Nat) - n) := fun w h => by
        have := bound w h
        rwa [show (((w + n).toNat : Nat) : Int) - n = w by omega]
      obtain ⟨m, -, hm, least⟩ := Nat.exists_least (Q := fun m => options (m - n)) _ (shift w hw)
      have := bound _ hm
      refine ⟨-(m - n), ⟨fun h => (none h).elim, fun u hu => ⟨?_, by simpa using hm⟩⟩, by omega⟩
      have := mt (least (u + n).toNat) (not_not_intro (shift u hu))
      have := bound u hu
      omega

end Scoring

namespace Game
variable {P : Type} {G : Game P} {s : Scoring} {p q : P}

/-- Play cannot go on for ever. -/
class Ends (G : Game P) : Prop where
  rank : ∃ rank : P → Nat, ∀ p q, G.move p q → rank q < rank p

theorem Ends.wf (G : Game P) [ends : G.Ends] : WellFounded fun q p => G.move p q :=
  let ⟨rank, falls⟩ := ends.rank
  Subrelation.wf (fun h => falls _ _ h) (InvImage.wf rank Nat.lt_wfRel.wf)

theorem induction (G : Game P) [G.Ends] {motive : P → Prop}
    (step : ∀ p, (∀ q, G.move p q → motive q) → motive p) (p : P) : motive p :=
  (Ends.wf G).induction p step

/-- The function obeys the recursion of the scoring. -/
def Solves (G : Game P) (s : Scoring) (f : P → Int) : Prop :=
  ∀ p, s.Follows (fun w => ∃ q, G.move p q ∧ f q = w) (G.ending p) (f p)

theorem exists_solves (G : Game P) [ends : G.Ends] (s : Scoring) : ∃ f, G.Solves s f := by
  obtain ⟨rank, falls⟩ := ends.rank
  let f : P → Int := (Ends.wf G).fix fun p f => Classical.epsilon fun v =>
    s.Follows (fun w => ∃ q, ∃ h : G.move p q, f q h = w) (G.ending p) v ∧ v.natAbs ≤ rank p + 1
  suffices ∀ p, s.Follows (fun w => ∃ q, ∃ _ : G.move p q, f q = w) (G.ending p) (f p) ∧
      (f p).natAbs ≤ rank p + 1 from ⟨f, fun p => by simpa only [exists_prop] using (this p).1⟩
  refine G.induction fun p ih => ?_
  rw [show f p = _ from WellFounded.fix_eq ..]
  refine Classical.epsilon_spec (s.exists_follows _ _ fun w ⟨q, h, e⟩ => ?_)
  have := (ih q h).2; have := falls p q h
  have : f q = w := e
  omega

/-- It means something only if the game ends. -/
noncomputable def value (G : Game P) (s : Scoring) : P → Int := Classical.epsilon (G.Solves s)

noncomputable def grundy (G : Game P) (p : P) : Nat := (G.value .grundy p).toNat

variable [G.Ends]

theorem solves (G : Game P) [G.Ends] (s : Scoring) : G.Solves s (G.value s) :=
  Classical.epsilon_spec (G.exists_solves s)

theorem value_grundy (G : Game P) [G.Ends] (p : P) : G.value .grundy p = G.grundy p :=
  (Int.toNat_of_nonneg (G.solves .grundy p).1).symm

theorem grundy_ne (h : G.move p q) : G.grundy q ≠ G.grundy p := fun e =>
  (G.solves .grundy p).2.1 ⟨q, h, by simp only [value_grundy, e]⟩

theorem exists_grundy {m : Nat} (h : m < G.grundy p) : ∃ q, G.move p q ∧ G.grundy q = m := by
  have := (G.solves .grundy p).2.2 m
  simp only [value_grundy] at this
  obtain ⟨q, move, e⟩ := this (by omega) (by omega)
  exact ⟨q, move, by omega⟩

theorem grundy_eq {n : Nat} (absent : ∀ q, G.move p q → G.grundy q ≠ n)
    (below : ∀ m, m < n → ∃ q, G.move p q ∧ G.grundy q = m) : G.grundy p = n := by
  rcases Nat.lt_trichotomy (G.grundy p) n with h | h | h
  · obtain ⟨q, move, e⟩ := below _ h
    exact (grundy_ne move e).elim
  · exact h
  · obtain ⟨q, move, e⟩ := exists_grundy h
    exact (absent q move e).elim

theorem value_over (over : G.Over p) : G.value s p = s.endValue (G.ending p) := by
  have none : ∀ w, ¬ ∃ q, G.move p q ∧ G.value s q = w := fun _ ⟨q, h, _⟩ => over q h
  refine (G.solves s p).unique (e' := G.ending p) ?_ fun _ => rfl
  cases s <;> cases G.ending p <;> simp only [Scoring.Follows, none] <;> simp [Scoring.endValue]

end Game
