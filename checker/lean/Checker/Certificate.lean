import Checker.Steps
import Statement.Claim

/-! # A whole check under given rules: every entry, and then every claim -/

open Parser

structure Certificate where
  main : Claim
  sides : List Claim
  /-- Unpacked. -/
  chunks : List ByteArray

def Certificate.claims (certificate : Certificate) : List Claim :=
  certificate.main :: certificate.sides

variable {Pos P : Type} [DecidableEq Pos] {R : Rules Pos}

def readStatement (R : Rules Pos) : Parser (Statement Pos) := do
  let position ← R.read
  let before ← remaining
  let goal ← signed
  let shortest := if -64 ≤ goal ∧ goal < 64 then 1 else if -8192 ≤ goal ∧ goal < 8192 then 2 else 3
  let _ ← require (before - (← remaining) = shortest) "a statement is not in its one encoding"
  let verdict ← byte
  let _ ← require (verdict < 2) "an unknown verdict"
  return { position, goal, won := verdict = 1 }

def maxDepth := 128
def maxEntries := 65536

def checkEntry (table : Table R) (statement step : ByteArray) :
    Except Fault {t // R.Proves t} := do
  let t ← (readStatement R).whole statement
  let ⟨proof⟩ ← (Steps.check table maxDepth t.position t.goal t.won).whole step
  return ⟨t, proof⟩

/-- The number is how many more entries the chunk may have. -/
def checkEntries (table : Table R) : Nat → Parser (Table R)
  | 0 => do if (← remaining) = 0 then pure table else reject "too many entries"
  | room + 1 => do
    if (← remaining) = 0 then return table
    let statement ← block
    match checkEntry table statement (← block) with
    | .ok ⟨t, proof⟩ => checkEntries (table.insert t proof) room
    | .error fault => throw (fault.at s!"entry {maxEntries - room - 1}")

/-- Only sizes the table, so it may stop anywhere in a malformed chunk. -/
def countEntries (chunk : ByteArray) : Nat → (offset count : Nat) → Nat
  | 0, _, count => count
  | room + 1, offset, count =>
    let skip : Parser Unit := do let length ← number; modify (· + length)
    match (skip *> skip) chunk offset with
    | .ok _ offset => countEntries chunk room offset (count + 1)
    | .error _ _ => count

def checkChunks (table : Table R) (index : Nat) : List ByteArray → Except Fault (Table R)
  | [] => pure table
  | chunk :: chunks =>
    match (checkEntries table maxEntries).whole chunk with
    | .ok table => checkChunks table (index + 1) chunks
    | .error fault => throw (fault.at s!"chunk {index}")

/-- `needs` gives the statements that imply a claim, and refuses a claim under other rules. -/
def Certificate.checkUnder (certificate : Certificate) (R : Rules Pos)
    (needs : Claim → Except Fault (List (Statement Pos))) : Except Fault Unit :=
  let entries := certificate.chunks.foldl (fun n chunk => countEntries chunk maxEntries 0 n) 0
  let needed := certificate.claims.map needs
  match needed.findSome? fun | .error fault => some fault | .ok _ => none with
  | some fault => throw (fault.at "a claim")
  | none =>
    match checkChunks (.withRoom R entries) 0 certificate.chunks with
    | .error fault => throw fault
    | .ok table =>
      let proved (t : Statement Pos) := (table.find t.position t.goal t.won).isSome
      if needed.all fun statements => statements.toOption.any (·.all proved) then pure ()
      else throw (.rejected "a claim: no entry proves it")

theorem Certificate.checkUnder_sound {certificate : Certificate} {G : Game P} {view : Pos → P}
    {needs : Claim → Except Fault (List (Statement Pos))} (sound : R.Sound G view)
    (accepted : certificate.checkUnder R needs = .ok ()) {claim : Claim}
    (mem : claim ∈ certificate.claims) :
    ∃ statements, needs claim = .ok statements ∧ ∀ t ∈ statements, t.Holds R.scoring G view := by
  simp only [checkUnder] at accepted
  split at accepted
  · cases accepted
  split at accepted
  · cases accepted
  split at accepted
  next all =>
    have met := List.all_eq_true.1 all _ (List.mem_map_of_mem mem)
    cases e : needs claim with
    | error => simp [e, Except.toOption] at met
    | ok statements =>
      simp only [e, Except.toOption, Option.any_some, List.all_eq_true] at met
      exact ⟨statements, rfl, fun t mem => (Option.get _ (met t mem)).down _ G view sound⟩
  · cases accepted
