import Statement.Claim

/-! # How the text of a claim is read -/

/-- A decimal number in its one spelling. -/
def number? (text : List Char) : Option Nat :=
  if text.length > 20 then none else
  let n := text.foldl (fun n digit => 10 * n + (digit.toNat - '0'.toNat)) 0
  if Nat.toDigits 10 n = text then some n else none

/-- Rows and columns count from 0 at the top left. -/
structure Grid where
  rows : Nat
  columns : Nat
  mark : (row column : Nat) → Char

/-- `4x5` is 4 rows of 5 cells, all marked `.`. -/
def Grid.ofSize? (text : String) : Option Grid :=
  match (text.toList.splitOn 'x').map number? with
  | [some rows, some columns] =>
    if 0 < rows ∧ 0 < columns then some { rows, columns, mark := fun _ _ => '.' } else none
  | _ => none

/-- `..#/...` is typed row by row. The rows are equally long, and hold only the given marks. -/
def Grid.ofRows? (marks : List Char) (text : String) : Option Grid :=
  let lines := text.toList.splitOn '/'
  let columns := (lines.headD []).length
  if 0 < columns ∧ ∀ line ∈ lines, line.length = columns ∧ ∀ mark ∈ line, mark ∈ marks then
    some { rows := lines.length, columns, mark := fun r c => (lines.getD r []).getD c '#' }
  else none

/-- The grid of a game in which `.` is free and `#` is taken. -/
def Start.grid? : Start → Option Grid
  | .size text => Grid.ofSize? text
  | .position text => Grid.ofRows? ['.', '#'] text
