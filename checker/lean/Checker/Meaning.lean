import Checker.Rules
import Statement.Claim

/-! # The statements that a claim about one position stands for -/

variable {Pos P L : Type}

def Outcome.statements (p : Pos) : Outcome → Scoring → Except Fault (List (Statement Pos))
  | .first, .race => .ok [⟨p, 1, true⟩]
  | .first, _ => .ok [⟨p, 0, true⟩]
  | .second, _ => .ok [⟨p, 0, false⟩]
  | .draw, .race => .ok [⟨p, 0, true⟩, ⟨p, 1, false⟩]
  | .grundy n, .grundy => .ok [⟨p, n, false⟩]
  | _, _ => .error (.rejected "the game has no outcome of that kind")

/-- The statements are about `G`, and give the outcome of any position of equal value. -/
theorem Outcome.holds_of_statements {outcome : Outcome} {s : Scoring} {p : Pos} {G : Game P}
    {view : Pos → P} {statements : List (Statement Pos)} {literal : Game L} [literal.Ends]
    {start : L} (listed : outcome.statements p s = .ok statements)
    (hold : ∀ t ∈ statements, t.Holds s G view)
    (admits : ∀ l, literal.Over l → s.Admits (literal.ending l))
    (equal : literal.value s start = G.value s (view p)) : outcome.Holds literal start := by
  have ⟨won, lost⟩ := Game.outcome_iff admits start
  have least := literal.lossValue_le s start
  rcases outcome with _ | _ | _ | n <;> cases s <;> cases listed <;>
    simp [Statement.Holds, Scoring.Reaches, ← equal] at hold <;>
    simp only [Scoring.lossValue] at lost least
  case grundy.grundy.refl =>
    have spec := literal.grundy_spec start
    rw [show literal.grundy start = n by rw [literal.value_grundy] at hold; omega] at spec
    cases n
    · exact ⟨lost.2 hold, spec⟩
    · exact ⟨won.2 (by omega), spec⟩
  all_goals simp only [Holds, Game.Drawn, won, lost]; omega
