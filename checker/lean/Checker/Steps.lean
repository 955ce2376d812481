import Checker.Table

/-! # Reading steps

Each function returns the proof of the statement at hand, so it cannot accept a false one. -/

open Parser

variable {Pos : Type} [DecidableEq Pos]

/-- Reads a step for any statement. -/
abbrev Rules.Step (R : Rules Pos) :=
  (p : Pos) → (goal : Int) → (won : Bool) → Parser (PLift (R.Proves ⟨p, goal, won⟩))

namespace Steps
variable {R : Rules Pos}

@[specialize] def each {α : Type} {Q : α → Prop} (step : (a : α) → Parser (PLift (Q a)))
    {goal : Prop} : (items : List α) → ((∀ a ∈ items, Q a) → goal) → Parser (PLift goal)
  | [], conclude => pure ⟨conclude nofun⟩
  | a :: rest, conclude => do
    let ⟨first⟩ ← step a
    each step rest fun others => conclude (List.forall_mem_cons.2 ⟨first, others⟩)

def over (R : Rules Pos) : R.Step := fun p goal won => do
  let ⟨all⟩ ← require (R.lists p) "the moves cannot be listed"
  let ⟨empty⟩ ← require (R.moves p).isEmpty "the game is not over"
  let ⟨verdict⟩ ← require (R.scoring.Reaches (R.scoring.endValue (R.ending p)) goal ↔ won = true)
    "the game has ended the other way"
  return ⟨.over all (List.isEmpty_iff.1 empty) verdict⟩

def same (R : Rules Pos) (p : Pos) : Parser {q // R.Equal p q} := do
  let ⟨q, read⟩ ← (R.same p).attach
  return ⟨q, fun _ _ _ h => read _ (h.same p)⟩

def index (count : Nat) : Parser (Fin count) := do
  let i ← number
  if h : i < count then pure ⟨i, h⟩ else reject "a number is out of range"

def pairMember (R : Rules Pos) (p : Pos) : Parser {q // R.Equal p q} := do
  if (← below 2) = 1 then same R p else pure ⟨p, fun _ _ _ _ => rfl⟩

def pairs {p : Pos} {goal : Int} {heap : Nat} (parts : List Pos)
    (sum : R.AddsUp p goal parts heap) : Nat → Parser {parts // R.AddsUp p goal parts heap}
  | 0 => pure ⟨parts, sum⟩
  | count + 1 => do
    let ⟨i, hi⟩ ← index parts.length
    let ⟨a, first⟩ ← pairMember R parts[i]
    let ⟨j, hj⟩ ← index (parts.eraseIdx i).length
    let ⟨b, second⟩ ← pairMember R (parts.eraseIdx i)[j]
    let ⟨equal⟩ ← require (b = a) "the parts of a pair differ"
    pairs _ (sum.cancel hi hj first (equal ▸ second)) count

def others (inner : R.Step) {p : Pos} {goal : Int} (won : Bool) (chosen : Pos) :
    (parts : List Pos) → (heap : Nat) → R.AddsUp p goal (chosen :: parts) heap →
      Parser (PLift (R.Proves ⟨p, goal, won⟩))
  | [], heap, sum => do
    let ⟨proof⟩ ← inner chosen heap won
    return ⟨sum.last proof⟩
  | part :: parts, heap, sum => do
    let value ← below 32768
    let ⟨lost⟩ ← inner part value false
    others inner won chosen parts (heap ^^^ value) (sum.known lost)

def sum (inner : R.Step) (hasPairs : Bool) (p : Pos) (goal : Int) (won : Bool)
    (allowed : R.scoring.allows goal = true) : Parser (PLift (R.Proves ⟨p, goal, won⟩)) := do
  let ⟨grundy⟩ ← require (R.scoring = .grundy) "SUM needs Grundy values"
  let split := R.parts p
  let heap := goal.toNat ^^^ split.2
  let count ← (if hasPairs then number else pure 0)
  let ⟨parts, sum⟩ ← pairs (p := p) (heap := heap) split.1 (.start grundy allowed) count
  if none : parts = [] then
    let ⟨verdict⟩ ← require (0 ≠ heap ↔ won = true) "the heaps add up the other way"
    return ⟨Rules.AddsUp.empty (none ▸ sum) verdict⟩
  else
    let ⟨i, hi⟩ ← index parts.length
    others inner won parts[i] _ heap (sum.choose hi)

def otherGoal (inner : R.Step) : R.Step := fun p goal won => do
  let other ← signed
  if valid : R.scoring = .grundy ∧ won = true ∧ other ≠ goal then
    let ⟨proof⟩ ← inner p other false
    return ⟨.otherValue valid proof⟩
  else
    let ⟨valid⟩ ← require (R.scoring = .race ∧ if won then goal < other else other < goal)
      "the other goal does not imply this one"
    let ⟨proof⟩ ← inner p other won
    return ⟨.otherThreshold valid proof⟩

def strategy (inner : R.Step) (p : Pos) (goal : Int) (allowed : R.scoring.allows goal = true) :
    Parser (PLift (R.Proves ⟨p, goal, false⟩)) := do
  let moves := R.moves p
  if none : moves.isEmpty then over R p goal false else
  let ⟨all⟩ ← require (R.lists p) "the moves cannot be listed"
  let after := R.scoring.goalAfter goal
  let ⟨children⟩ ← each (fun q => inner q after true) moves id
  each (fun g : Nat => inner p g true) _
    (Rules.Proves.strategy allowed all (mt List.isEmpty_iff.2 none) children)

/-- The first number is how much deeper steps may nest. -/
def check (table : Table R) : Nat → R.Step
  | 0, _, _, _ => reject "steps nest too deep"
  | depth + 1, p, goal, won => do
    let ⟨allowed⟩ ← require (R.scoring.allows goal) "a goal is out of range"
    match ← byte with
    | 0 =>
      let ⟨plain⟩ ← require (goal = 0 ∧ won = true ∧ R.scoring ≠ .race)
        "FINISH proves only a plain win"
      let ⟨found⟩ ← require (R.finish p) "no move wins at once"
      return ⟨by obtain ⟨rfl, rfl, plain⟩ := plain; exact .finish plain found⟩
    | 1 => over R p goal won
    | 2 =>
      match table.find p goal won with
      | some proof => pure proof
      | none => reject "it cites a statement that no earlier entry proves"
    | 3 =>
      let ⟨win⟩ ← require (won = true) "MOVE proves only a win"
      let ⟨q, played⟩ ← (R.play p).attach
      let ⟨lost⟩ ← check table depth q (R.scoring.goalAfter goal) false
      return ⟨by subst win; exact .move allowed played lost⟩
    | 4 =>
      let ⟨loss⟩ ← require (won = false) "STRATEGY proves only a loss"
      let ⟨proof⟩ ← strategy (check table depth) p goal allowed
      return ⟨by subst loss; exact proof⟩
    | 5 => sum (check table depth) false p goal won allowed
    | 6 =>
      let ⟨q, equal⟩ ← same R p
      let ⟨proof⟩ ← check table depth q goal won
      return ⟨.same equal proof⟩
    | 7 => otherGoal (check table depth) p goal won
    | 8 =>
      let ⟨race⟩ ← require (R.scoring = .race) "BOUND needs numeric values"
      let ⟨decides⟩ ← require (if won then goal ≤ (R.bounds p).1 else (R.bounds p).2 < goal)
        "the bounds do not decide"
      return ⟨.bound race decides⟩
    | 9 =>
      let ⟨left, read⟩ ← (R.lemma ⟨p, goal, won⟩).attach
      each (fun t : Statement Pos => check table depth t.position t.goal t.won) left
        fun all _ G view h => read _ (h.lemma _ allowed) fun t mem => all t mem _ G view h
    | 10 => sum (check table depth) true p goal won allowed
    | _ => reject "an unknown step"

end Steps
