import Checker.Certificate
import Checker.Meaning
import Games.Sets.Literal
import Games.Sets.Rules

/-! # Claims about set games -/

namespace Sets
open SetGame (RuleFile)

def isName (text : String) : Bool :=
  !text.isEmpty && text.toList.all fun c => ' ' ≤ c && (c < '\x7f' || '\x9f' < c)

/-- What the format asks of a rule file, and no proof needs. -/
def isTidy (file : RuleFile) : Bool :=
  (file.size :: file.cells).all isName && (file.firstHeads ++ file.secondHeads).Nodup &&
    file.moves.length ≤ 100000 &&
    (file.moves.all fun m => m.take.Nodup && m.turn.all fun turn => 0 < turn && turn < 2 ^ 32) &&
    [file.keepFree, file.ownToWin, file.ownToLose].all fun sets =>
      sets.length ≤ 100000 && sets.all (!·.isEmpty)

def Board.mayStart (b : Board) (p : Position) : Bool :=
  p.free.meetsAll b.keepFree && (b.verdict p.mine).isNone && 0 < p.turn

def needs (file : RuleFile) (b : Board) (main : Options) (claim : Claim) :
    Except Fault (List (Statement Position)) :=
  let next := claim.options.next
  match file.start? next claim.start with
  | none => .error (.rejected "its text is no size or position of the board")
  | some start =>
    if claim.options ≠ { misere := main.misere, ruleFile := main.ruleFile, next } then
      .error (.rejected "it has an option that the game or the main claim lacks")
    else if b.mayStart (b.position start) then
      claim.outcome.statements (b.forget (b.position start)) b.scoring
    else .error (.rejected "no play can start from its position")

def check (certificate : Certificate) : Except Fault Unit :=
  let options := certificate.main.options
  match options.ruleFile.bind RuleFile.parse? with
  | none => .error (.rejected "the rule file is malformed")
  | some file =>
    if takes : Takes file.toBoard then
      let b := Board.of file.toBoard takes file.cells.length options.misere
      let opening := b.position file.opening
      if isTidy file ∧ b.mayStart opening ∧ opening.ended = none ∧
          ¬ (options.misere ∧ file.noMoveDraws) then
        certificate.checkUnder (rules b file.layout?) (needs file b options)
      else .error (.rejected "the rule file breaks a limit of the format, or draws under --misere")
    else .error (.rejected "a move of the rule file takes nothing")

theorem check_sound {certificate : Certificate} (accepted : check certificate = .ok ())
    {claim : Claim} (mem : claim ∈ certificate.claims) : SetGame.Holds claim := by
  simp only [check] at accepted
  generalize certificate.main.options = main at accepted
  split at accepted
  next => cases accepted
  next file parsed =>
  split at accepted
  case isFalse => cases accepted
  next takes =>
  split at accepted
  case isFalse => cases accepted
  obtain ⟨statements, listed, hold⟩ := Certificate.checkUnder_sound (rules_sound ..) accepted mem
  simp only [needs] at listed
  split at listed
  next => cases listed
  next start text =>
  split at listed
  next => cases listed
  next options =>
  split at listed
  case isFalse => cases listed
  have options := Decidable.not_not.1 options
  refine ⟨file, by rw [options]; exact parsed, start, text, ?_⟩
  rw [show claim.options.misere = main.misere by rw [options]]
  have := literal_ends (misere := main.misere) takes
  exact Outcome.holds_of_statements listed hold
    (fun _ _ => by rw [literal_ending]; exact Board.admits ..)
    ((literal_value _).trans Board.value_forget.symm)

end Sets
