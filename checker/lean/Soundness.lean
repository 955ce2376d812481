import Checker.Stream
import Games.Colouring.Check
import Games.Circle.Check
import Games.Sets.Check
import Games.Snake.Check
import Games.Squares.Check
import Statement.Holds

/-! # The checker, and the main theorem -/

/-- The checker of one game, with the proof that it accepts only true claims about that game. -/
structure GameChecker where
  covers : String → Bool
  check : Certificate → Except Fault Unit
  sound : ∀ certificate, check certificate = .ok () →
    ∀ claim ∈ certificate.claims, covers claim.game = true → claim.Holds

def gameChecker (name : String) (check : Certificate → Except Fault Unit) {Holds : Claim → Prop}
    (sound : ∀ {certificate}, check certificate = .ok () →
      ∀ {claim}, claim ∈ certificate.claims → Holds claim)
    (named : ∀ claim : Claim, claim.game = name → Holds claim → claim.Holds := by
      intro claim game holds; simpa [Claim.Holds, game] using holds) : GameChecker where
  covers game := game = name
  check
  sound _ accepted claim mem game := named claim (of_decide_eq_true game) (sound accepted mem)

def setGameChecker : GameChecker where
  covers := SetGame.isName
  check := Sets.check
  sound _ accepted claim mem named := by
    have other (game : String) (h : SetGame.isName game = false) : claim.game ≠ game :=
      fun e => by simp [e, h] at named
    simp (disch := decide) only [Claim.Holds, other, named, if_false, if_true]
    exact Sets.check_sound accepted mem

def checkers : List GameChecker := [
  gameChecker "colouring" Colouring.check Colouring.check_sound,
  gameChecker "circle" Circle.check Circle.check_sound,
  gameChecker "snake" Snake.check Snake.check_sound,
  gameChecker "squares" Squares.check Squares.check_sound,
  setGameChecker,
]

def check (certificate : Certificate) : Except Fault Unit :=
  let game := certificate.main.game
  match checkers.find? (·.covers game) with
  | none => .error (.notCovered s!"the game \"{escaped game}\"")
  | some checker =>
    if certificate.claims.all (·.game = game) then checker.check certificate
    else .error (.rejected "a claim: its game differs from that of the main claim")

/-- If the checker accepts a certificate, then each of its claims holds under the literal rules. -/
theorem check_sound (certificate : Certificate) (accepted : check certificate = .ok ()) :
    ∀ claim ∈ certificate.claims, claim.Holds := by
  intro claim mem
  simp only [check] at accepted
  split at accepted
  next => cases accepted
  next checker found =>
    split at accepted
    next all =>
      have game := of_decide_eq_true (List.all_eq_true.1 all claim mem)
      exact checker.sound _ accepted claim mem (game ▸ List.find?_some found :)
    next => cases accepted
