import Checker.Certificate
import Checker.Meaning
import Games.Squares.Rules

/-! # Claims about growing squares -/

namespace Squares

def needs (misere : Bool) (claim : Claim) : Except Fault (List (Statement Corners)) :=
  let next := claim.options.next
  match claim.start.grid? with
  | none => .error (.rejected "its text is no size or grid")
  | some grid =>
    if claim.options ≠ { misere, next } then
      .error (.rejected "it has an option that the game or the main claim lacks")
    else if grid.rows ≤ 40 ∧ grid.columns ≤ 40 ∧ 0 < next.getD 1 then
      claim.outcome.statements (.ofGrid grid (min (next.getD 1 - 1) 40)) (.impartial misere)
    else .error (.rejected "the grid is larger than 40x40, or --next is 0")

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
    next => cases listed
    next options =>
      obtain rfl : claim.options.misere = misere :=
        congrArg Options.misere (Decidable.not_not.1 options)
      split at listed
      next fits =>
        exact ⟨grid, text, Outcome.holds_of_statements listed hold
          (fun _ _ => Scoring.impartial_admits _) (value_opening fits.1 fits.2.2 ..)⟩
      next => cases listed

end Squares
