import Statement.Game

/-! # Claims, and the words in which they are printed -/

/-- Where play begins: the opening of a size such as `4x5`, or a position such as `..#/...`. -/
inductive Start where
  | size (text : String)
  | position (text : String)

structure Options where
  misere : Bool := false
  upright : Bool := false
  maxTake : Option Nat := none
  next : Option Nat := none
  drawn : Option String := none
  named : List (String × String) := []
  /-- The rules of a set game. -/
  ruleFile : Option String := none
  deriving DecidableEq

inductive Outcome where
  | first | second | draw
  | grundy (value : Nat)

structure Claim where
  game : String
  start : Start
  options : Options
  outcome : Outcome

/-- What an outcome says of a position. -/
def Outcome.Holds {Position : Type} (game : Game Position) (p : Position) : Outcome → Prop
  | .first => game.Won p
  | .second => game.Lost p
  | .draw => game.Drawn p
  | .grundy 0 => game.Lost p ∧ game.Grundy p 0
  | .grundy n => game.Won p ∧ game.Grundy p n

def Outcome.words : Outcome → String
  | .first => "the first player (the one to move) wins"
  | .second => "the second player (the one not to move) wins"
  | .draw => "the game is a draw"
  | .grundy 0 => "the second player (the one not to move) wins, and the Grundy value is 0"
  | .grundy n => s!"the first player (the one to move) wins, and the Grundy value is {n}"

/-- A stranger's text, with nothing that a terminal would take for a command. -/
def escaped (text : String) : String :=
  String.join <| text.toList.map fun mark =>
    if mark ∈ ['\\', '\'', '"'] then s!"\\{mark}"
    else if ' ' ≤ mark ∧ mark ≤ '~' then mark.toString
    else "\\u{" ++ String.ofList (Nat.toDigits 16 mark.toNat) ++ "}"

def Options.words (options : Options) : String :=
  (if options.misere then " --misere" else "") ++
  (if options.upright then " --upright" else "") ++
  options.maxTake.elim "" (s!" --max-take {·}") ++
  options.next.elim "" (s!" --next {·}") ++
  options.drawn.elim "" (s!" --drawn {escaped ·}") ++
  String.join (options.named.map fun (name, value) => s!" --option {escaped s!"{name}={value}"}")

def Claim.words (claim : Claim) : String :=
  let start := match claim.start with
    | .size text => escaped text
    | .position text => s!"--position '{escaped text}'"
  s!"{escaped claim.game} {start}{claim.options.words}: {claim.outcome.words}"
