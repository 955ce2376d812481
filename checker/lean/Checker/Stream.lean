import Checker.Certificate
import Statement.SetClaim

/-! # Reading what `perebor-check --unpack` writes

Nothing here needs a proof: the claims that it gives are the ones that are checked and printed. -/

open Parser

namespace Unpacked

def isNormalForm (name value : String) : Bool :=
  name.toList.head?.any Char.isLower &&
    name.toList.all (fun c => c.isLower || c.isDigit || c = '-') &&
    !value.isEmpty && value.toList.all fun c => c.isAlphanum || "+,-./:_".toList.contains c

def named : Parser (List (String × String)) := do
  let pairs := (← many (return (← text, ← text)) (← number)).toList
  let _ ← require ((pairs.all fun (name, value) => isNormalForm name value) &&
    (pairs.zip pairs.tail).all fun (a, b) => a.1 < b.1) "the named options are not in normal form"
  return pairs

def options (version : Nat) (ruleFile : Option String) : Parser Options := do
  let flags ← number
  let _ ← require (flags < if version < 2 then 32 else 64) "an unknown option"
  let field {α : Type} (bit : Nat) (read : Parser α) : Parser (Option α) :=
    if flags.testBit bit then some <$> read else pure none
  let maxTake ← field 2 (below (2 ^ 32))
  let next ← field 3 (below (2 ^ 32))
  let drawn ← field 4 text
  let named := (← field 5 named).getD []
  return { misere := flags.testBit 0, upright := flags.testBit 1, maxTake, next, drawn, named,
           ruleFile }

/-- Margins and wins in so many plies, which no covered game has, give `none`. -/
def outcome : Parser (Option Outcome) := do
  match ← byte with
  | 0 => return some .first
  | 1 => return some .second
  | 2 => return some .draw
  | 3 => return some (.grundy (← below 65536))
  | 4 | 5 => below 65536 *> pure none
  | _ => reject "an unknown kind of outcome"

def start : Parser Start := do
  match ← byte with
  | 0 => .size <$> text
  | 1 => .position <$> text
  | _ => reject "an unknown kind of start"

def claim (covers : String → Bool) (version : Nat) (ruleFile : Option String) : Parser Claim := do
  let game ← text
  let start ← start
  let options ← options version ruleFile
  let _ ← require (SetGame.isName game = ruleFile.isSome)
    "a rule file goes with a set game, and no other"
  match ← outcome with
  | some outcome => return { game, start, options, outcome }
  | none =>
    if covers game then reject "the game has no outcome of that kind"
    else notCovered s!"the game \"{escaped game}\""

def header (covers : String → Bool) (version : Nat) (ruleFile : Option String) :
    Parser (Claim × List Claim) := do
  let count ← below 4097
  let _ ← require (0 < count) "there is no claim"
  let main ← claim covers version ruleFile
  let side := claim (fun _ => covers main.game) version ruleFile
  return (main, (← many side (count - 1)).toList)

/-- The payloads of the next records, as far as they are of this kind. -/
def records (kind : Char) : Parser (List ByteArray) := do
  let data ← read
  let mut payloads := #[]
  for _ in [0:data.size] do
    if (← remaining) = 0 || (data.get! (← get)).toNat ≠ kind.toNat then break
    payloads := payloads.push (← take (bitsAt (← take 5) 8 32))
  return payloads.toList

def optionalText (kind : Char) : Parser (Option String) := do
  match (← records kind).map String.fromUTF8? with
  | [] => pure none
  | [some text] => pure (some text)
  | _ => reject "the rule file is malformed"

/-- The certificate, and the digest of its rule file. -/
def stream (covers : String → Bool) : Parser (Certificate × Option String) := do
  let [version] ← records 'V' | reject "this is not an unpacked certificate"
  let [claims] ← records 'H' | reject "there is no header"
  let ruleFile ← optionalText 'R'
  let digest ← optionalText 'D'
  let _ ← require (digest.isSome = ruleFile.isSome) "a digest goes with a rule file"
  let chunks ← records 'C'
  let [_] ← records 'E' | reject "the certificate stops before its end"
  let version := bitsAt version 0 32
  let _ ← require (1 ≤ version ∧ version ≤ 4) "an unknown version"
  match (header covers version ruleFile).whole claims with
  | .ok (main, sides) => return ({ main, sides, chunks }, digest)
  | .error fault => throw (fault.at "header")

end Unpacked
