import Theory.Value

/-! # Values agree with the definitions of `Statement/Game.lean` -/

/-- The value of a lost position. A won one has a positive value. -/
def Scoring.lossValue : Scoring → Int
  | .race => -1
  | _ => 0

/-- The endings that a scoring can express. -/
def Scoring.Admits : Scoring → Result → Prop
  | .grundy, ending => ending = .loss
  | .winLoss, ending => ending ≠ .draw
  | .race, _ => True

/-- The scoring of an impartial game. -/
def Scoring.impartial (misere : Bool) : Scoring := if misere then .winLoss else .grundy

theorem Scoring.impartial_admits (misere : Bool) : (impartial misere).Admits (noMove misere) := by
  cases misere <;> simp [impartial, Admits, noMove]

namespace Game
variable {P : Type} {G : Game P} {s : Scoring} {p : P}

theorem won_iff : G.Won p ↔ G.Over p ∧ G.ending p = .win ∨ ∃ q, G.move p q ∧ G.Lost q :=
  ⟨fun | .ended a b => .inl ⟨a, b⟩ | .move a b => .inr ⟨_, a, b⟩,
   fun | .inl ⟨a, b⟩ => .ended a b | .inr ⟨_, a, b⟩ => .move a b⟩

theorem lost_iff : G.Lost p ↔ (G.Over p → G.ending p = .loss) ∧ ∀ q, G.move p q → G.Won q :=
  ⟨fun ⟨a, b⟩ => ⟨a, b⟩, fun ⟨a, b⟩ => ⟨a, b⟩⟩

/-- No position of any game is both won and lost. -/
theorem Won.not_lost (won : G.Won p) : ¬ G.Lost p :=
  Won.rec (motive_1 := fun p _ => ¬ G.Lost p) (motive_2 := fun p _ => ¬ G.Won p)
    (fun over win lost => by simpa [win] using (lost_iff.1 lost).1 over)
    (fun move _ ih lost => ih ((lost_iff.1 lost).2 _ move))
    (fun loss _ ih won => match won_iff.1 won with
      | .inl ⟨over, win⟩ => by simpa [win] using loss over
      | .inr ⟨q, legal, lost⟩ => ih q legal lost) won

/-- No position of any game has two Grundy values. -/
theorem Grundy.unique {m n : Nat} (hm : G.Grundy p m) (hn : G.Grundy p n) : m = n := by
  induction hm generalizing n with
  | @least p m f _ absent below ih =>
    obtain ⟨g, values, absent', below'⟩ := hn
    rcases Nat.lt_trichotomy m n with h | h | h
    · obtain ⟨q, move, e⟩ := below' m h
      exact (absent q move ((ih q move (values q move)).trans e)).elim
    · exact h
    · obtain ⟨q, move, e⟩ := below n h
      exact (absent' q move ((ih q move (values q move)).symm.trans e)).elim

variable [G.Ends]

/-- Every position of a game that ends has a Grundy value. -/
theorem grundy_spec (G : Game P) [G.Ends] (p : P) : G.Grundy p (G.grundy p) :=
  G.induction (motive := fun p => G.Grundy p (G.grundy p))
    (fun _ ih => .least G.grundy ih (fun _ => grundy_ne) fun _ => exists_grundy) p

theorem value_race_range (G : Game P) [G.Ends] (p : P) :
    -1 ≤ G.value .race p ∧ G.value .race p ≤ 1 := by
  induction p using G.induction with
  | step p ih =>
    by_cases over : G.Over p
    · rw [value_over over]; cases G.ending p <;> simp [Scoring.endValue]
    · obtain ⟨q, move⟩ := Classical.not_forall_not.1 over
      obtain ⟨-, best, move, e⟩ := (G.solves .race p).2 _ ⟨q, move, rfl⟩
      have := ih best move
      omega

theorem lossValue_le (G : Game P) [G.Ends] (s : Scoring) (p : P) : s.lossValue ≤ G.value s p := by
  cases s
  · exact (G.solves .grundy p).1
  · have := (G.solves .winLoss p).1; simp only [Scoring.lossValue]; omega
  · exact (G.value_race_range p).1

theorem outcome_iff (admits : ∀ p, G.Over p → s.Admits (G.ending p)) (p : P) :
    (G.Won p ↔ 0 < G.value s p) ∧ (G.Lost p ↔ G.value s p = s.lossValue) := by
  induction p using G.induction with
  | step p ih =>
    rw [won_iff, lost_iff]
    by_cases over : G.Over p
    · have admitted := admits p over
      have none : ∀ q, ¬ G.move p q := over
      rw [value_over over]
      revert admitted
      cases s <;> cases G.ending p <;>
        simp [Scoring.endValue, Scoring.lossValue, Scoring.Admits, over, none]
    · obtain ⟨q, move⟩ := Classical.not_forall_not.1 over
      have won : (∃ q, G.move p q ∧ G.Lost q) ↔ ∃ q, G.move p q ∧ G.value s q = s.lossValue :=
        exists_congr fun q => and_congr_right fun h => (ih q h).2
      have lost : (∀ q, G.move p q → G.Won q) ↔ ∀ q, G.move p q → 0 < G.value s q :=
        forall_congr' fun q => forall_congr' fun h => (ih q h).1
      simp only [over, false_and, false_or, false_implies, true_and, won, lost]
      have follows := G.solves s p
      have least := G.lossValue_le s
      clear ih won lost admits over
      cases s <;> simp only [Scoring.Follows, Scoring.lossValue] at follows least ⊢
      · have := follows.2.2 0; grind
      · have : ¬ ∀ w, ¬ ∃ q, G.move p q ∧ G.value .winLoss q = w := fun h => h _ ⟨q, move, rfl⟩
        simp only [this, false_and, or_false] at follows
        grind
      · obtain ⟨-, best, move, e⟩ := follows.2 _ ⟨q, move, rfl⟩
        have bound := fun q h => (follows.2 _ ⟨q, h, rfl⟩).1
        have := G.value_race_range best
        clear follows
        grind

theorem won_iff_value (admits : ∀ p, G.Over p → s.Admits (G.ending p)) :
    G.Won p ↔ 0 < G.value s p := (outcome_iff admits p).1

theorem lost_iff_value (admits : ∀ p, G.Over p → s.Admits (G.ending p)) :
    G.Lost p ↔ G.value s p = s.lossValue := (outcome_iff admits p).2

/-- The copying lemma: if every move from a set has an answer back into it, or leaves a win
anyway, then all of the set is lost. -/
theorem lost_of_answers (S : P → Prop) (ending : ∀ p, S p → G.Over p → G.ending p = .loss)
    (answer : ∀ p q, S p → G.move p q → G.Won q ∨ ∃ r, G.move q r ∧ S r) (h : S p) :
    G.Lost p := by
  suffices (S p → G.Lost p) ∧ ∀ r, G.move p r → S r → G.Lost r from this.1 h
  clear h
  induction p using G.induction with
  | step p ih =>
    refine ⟨fun h => ⟨ending p h, fun q move => ?_⟩, fun r move => (ih r move).1⟩
    obtain won | ⟨r, reply, back⟩ := answer p q h move
    · exact won
    · exact .move reply ((ih q move).2 r reply back)

end Game
