import Checker.Certificate
import Checker.Meaning
import Games.Circle.Rules

/-! # Claims about circle -/

namespace Circle

def Position.of (ring : Ring) : Position :=
  let first := ring.findIdx (· != 0)
  if first < ring.length then
    .written (.of ring.length (fun k => ring.getD (round ring.length first k) 0) (· ∈ ring))
  else .unwritten ring.length

theorem Position.value_of {misere : Bool} (ring : Ring) :
    (game misere).value (.impartial misere) ring = (either misere).value (.impartial misere) (of ring).view := by
  simp only [of]
  split
  next lt =>
    rw [value_written]
    refine (Structure.value_of rfl lt ?_ (fun k _ => ?_) (by simp)).symm
    · simpa [round, lt] using List.findIdx_getElem (w := lt)
    · have : round ring.length (ring.findIdx (· != 0)) k < ring.length := by unfold round; split <;> omega
      simp [this]
  next blank =>
    rw [view, value_inl, ← List.eq_replicate_iff.2 ⟨rfl, by simpa using blank⟩]

/-- Whether play can give the ring. -/
def isLegal (ring : Ring) : Bool :=
  ring.all (· ≤ ring.length) && (ring.filter (· != 0)).Nodup &&
    (ring.zip (ring.rotateLeft 1)).all fun (x, y) => x == 0 || y == 0 || x ≤ y + 1 && y ≤ x + 1

/-- A size is looked at before its ring is made. -/
def isSmall : Start → Bool
  | .size text => (number? text.toList).all (· ≤ 41)
  | .position text => text.toList.count ',' < 41

def needs (misere : Bool) (claim : Claim) : Except Fault (List (Statement Position)) :=
  if claim.options = { misere } ∧ isSmall claim.start then
    match ring? claim.start with
    | none => .error (.rejected "its text is no size or ring")
    | some ring =>
      if ring ≠ [] ∧ isLegal ring then claim.outcome.statements (.of ring) (.impartial misere)
      else .error (.rejected "the ring is not legal")
  else .error (.rejected "it has over 41 cells, or an option that the game or the main claim lacks")

def check (certificate : Certificate) : Except Fault Unit :=
  let misere := certificate.main.options.misere
  certificate.checkUnder (rules misere) (needs misere)

theorem check_sound {certificate : Certificate} (accepted : check certificate = .ok ())
    {claim : Claim} (mem : claim ∈ certificate.claims) : Holds claim := by
  obtain ⟨statements, listed, hold⟩ := Certificate.checkUnder_sound (rules_sound _) accepted mem
  generalize certificate.main.options.misere = misere at listed hold
  simp only [needs] at listed
  split at listed
  next valid =>
    obtain rfl : claim.options.misere = misere := congrArg Options.misere valid.1
    split at listed
    next => cases listed
    next ring text =>
      split at listed
      next => exact ⟨ring, text, Outcome.holds_of_statements listed hold
        (fun _ _ => Scoring.impartial_admits _) (Position.value_of ring)⟩
      next => cases listed
  next => cases listed

end Circle
