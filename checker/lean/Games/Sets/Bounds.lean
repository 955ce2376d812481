import Games.Sets.Board

/-! # Where no move draws, only an owning set gives a win -/

namespace Sets.Board
open Cells
variable {b : Board}

def mayWin (b : Board) (free own other : Cells) : Bool :=
  (own ∪ free).includesAny b.ownToWin || (other ∪ free).includesAny b.ownToLose

def bounds (b : Board) (p : Position) : Int × Int :=
  match p.ended with
  | some won => if won then (1, 1) else (-1, -1)
  | none => (if b.mayWin p.free p.theirs p.mine then -1 else 0,
      if b.mayWin p.free p.mine p.theirs then 1 else 0)

/-- A player gains only cells that are free, so no move widens the bounds. -/
theorem bounds_play {p : Position} {m : Move} (legal : b.Legal p m) :
    (b.bounds p).1 ≤ -(b.bounds (b.play p m)).2 ∧ -(b.bounds (b.play p m)).1 ≤ (b.bounds p).2 := by
  have mine (sets) (h : (p.mine ∪ m.take ∪ p.free \ m.removed).includesAny sets) :=
    includesAny_mono (b := p.mine ∪ p.free) h fun c => by have := legal.free c; grind
  have theirs (sets) (h : (p.theirs ∪ p.free \ m.removed).includesAny sets) :=
    includesAny_mono (b := p.theirs ∪ p.free) h fun c => by grind
  have now (sets) (h : (p.mine ∪ m.take).includesAny sets) :=
    mine sets (includesAny_mono h fun _ h => mem_union.2 (.inl h))
  simp only [bounds, legal.going, play, verdict, mayWin]
  by_cases loses : (p.mine ∪ m.take).includesAny b.ownToLose
  · simp [loses, now _ loses]; omega
  by_cases wins : (p.mine ∪ m.take).includesAny b.ownToWin
  · simp [loses, wins, now _ wins]; omega
  simp only [loses, wins, Bool.false_eq_true, if_false]
  clear now loses wins
  grind

theorem bounds_sound (race : b.scoring = .race) (p : Position) :
    (b.bounds p).1 ≤ b.game.value .race p ∧ b.game.value .race p ≤ (b.bounds p).2 := by
  induction p using b.game.induction with
  | step p ih =>
    by_cases over : b.game.Over p
    · rw [Game.value_over over]
      simp only [game, bounds]
      rcases p.ended with _ | _ | _ <;> simp [ending, race, race_iff.1 race, Scoring.endValue]
      omega
    · obtain ⟨q, move⟩ := Classical.not_forall_not.1 over
      obtain ⟨-, best, move, e⟩ := (b.game.solves .race p).2 _ ⟨q, move, rfl⟩
      have := ih best move
      obtain ⟨m, -, legal, rfl⟩ := move
      have := bounds_play legal
      omega

end Sets.Board
