import Statement.Json
import Statement.SetGame

/-! # What the fields of a rule file mean

Each `←` fails, and the text is then no rule file, unless the value is of the kind that it names. -/

namespace SetGame

/-- A rule file with one board. -/
structure RuleFile extends Board where
  size : String
  /-- The names of the cells. -/
  cells : List String
  (firstHeads secondHeads : List Cell)

def cells? (names : List String) : Json → Option (List Cell) :=
  Json.list? fun name => do names.idxOf? (← name.text?)

def player? : Json → Option Player
  | .text "first" => some .first
  | .text "second" => some .second
  | _ => none

def draws? : Json → Option Bool
  | .null | .text "loses" => some false
  | .text "draws" => some true
  | _ => none

def move? (names : List String) (json : Json) : Option Move := do
  let field ← json.object? ["take", "block", "turn", "player", "after"]
  return {
    take := ← cells? names (field "take")
    block := (← (field "block").optional? (cells? names)).getD []
    turn := ← (field "turn").optional? Json.number?
    player := ← (field "player").optional? player?
    after := ← (field "after").optional? (cells? names) }

def RuleFile.parse? (text : String) : Option RuleFile := do
  let file ← (← Json.parse? text).object? ["name", "rules", "boards"]
  let _ ← [file "name", file "rules"].mapM (Json.optional? Json.text?)
  let .object [(size, board)] := file "boards" | none
  let field ← board.object?
    ["cells", "moves", "heads", "keep_free", "own_to_win", "own_to_lose", "no_move"]
  let names ← (field "cells").list? Json.text?
  guard (names.length ≤ 1024 ∧ names.Nodup)
  let heads := (← (field "heads").optional? (Json.object? ["first", "second"])).getD fun _ => .null
  let sets? key := ((field key).optional? (Json.list? (cells? names))).map (·.getD [])
  return {
    size, cells := names
    moves := ← (field "moves").list? (move? names)
    firstHeads := (← (heads "first").optional? (cells? names)).getD []
    secondHeads := (← (heads "second").optional? (cells? names)).getD []
    keepFree := ← sets? "keep_free"
    ownToWin := ← sets? "own_to_win"
    ownToLose := ← sets? "own_to_lose"
    noMoveDraws := ← draws? (field "no_move") }

end SetGame
