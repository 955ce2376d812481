import Checker.Certificate
import Checker.Meaning
import Games.Snake.Rules

/-! # Claims about snake -/

namespace Snake

def needs (misere : Bool) (claim : Claim) : Except Fault (List (Statement Board)) :=
  match grid? claim.start with
  | none => .error (.rejected "its text is no size or grid")
  | some grid =>
    if claim.options = { misere } ∧ grid.rows ≤ 15 ∧ grid.columns ≤ 15 then
      match marked grid 'A', marked grid 'B' with
      | [mover], [other] => claim.outcome.statements ⟨ofList (marked grid '.'), mover, other⟩ .winLoss
      | _, _ => .error (.rejected "a snake position has one A and one B")
    else .error (.rejected "it is larger than 15x15, or has an option that the game or the main claim lacks")

def check (certificate : Certificate) : Except Fault Unit :=
  let misere := certificate.main.options.misere
  certificate.checkUnder (rules misere) (needs misere)

theorem check_sound {certificate : Certificate} (accepted : check certificate = .ok ())
    {claim : Claim} (mem : claim ∈ certificate.claims) : Holds claim := by
  obtain ⟨statements, listed, hold⟩ := Certificate.checkUnder_sound (rules_sound _) accepted mem
  generalize certificate.main.options.misere = misere at listed hold
  simp only [needs] at listed
  split at listed
  next => cases listed
  next grid text =>
    split at listed
    next valid =>
      obtain rfl : claim.options.misere = misere := congrArg Options.misere valid.1
      split at listed
      next a b mover other =>
        refine ⟨grid, a, b, text, mover, other, Outcome.holds_of_statements listed hold (fun _ _ => ?_)
          (value_congr rfl rfl fun _ => mem_listed.trans has_ofList)⟩
        cases claim.options.misere <;> nofun
      next => cases listed
    next => cases listed

end Snake
