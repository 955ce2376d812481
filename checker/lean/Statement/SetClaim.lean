import Statement.RuleFile

/-! # What a claim about a set game means -/

namespace SetGame

/-- A set game is named `SLUG.json`. The name says nothing of its rules. -/
def isName (game : String) : Bool :=
  let slug := game.toList.take (game.toList.length - 5)
  game.toList = slug ++ ".json".toList && 1 ≤ slug.length && slug.length ≤ 64 &&
    slug.all fun c => c.isLower || c.isDigit || c = '-'

/-- The column and the row of a chess name, from 0 at `a1`. After column `z` comes `aa`. -/
def square? (name : String) : Option (Nat × Nat) := do
  let (letters, digits) := name.toList.span Char.isLower
  let column := letters.foldl (fun n letter => 26 * n + (letter.toNat - 'a'.toNat + 1)) 0
  let row ← number? digits
  guard (1 ≤ letters.length ∧ letters.length ≤ 2 ∧ 1 ≤ row ∧ row ≤ 1024)
  return (column - 1, row - 1)

/-- Where the cells lie, if they have chess names in a box of at most 4,096 squares. -/
structure Layout where
  squares : List (Nat × Nat)
  (columns rows : Nat)

def RuleFile.layout? (file : RuleFile) : Option Layout := do
  let squares ← file.cells.mapM square?
  let columns := (← (squares.map (·.1)).max?) + 1
  let rows := (← (squares.map (·.2)).max?) + 1
  if columns * rows ≤ 4096 then some { squares, columns, rows } else none

/-- The mark of each cell. They are typed as a grid if the cells lie in one, and else in order. -/
def RuleFile.marks? (file : RuleFile) (text : List Char) : Option (List Char) := do
  let marks := ".#XOAB".toList
  match file.layout? with
  | none => if text.length = file.cells.length ∧ text ⊆ marks then some text else none
  | some { squares, columns, rows } =>
    let grid ← Grid.ofRows? marks (.ofList text)
    let typed := squares.map fun (column, row) => grid.mark (rows - 1 - row) column
    guard (grid.rows = rows ∧ grid.columns = columns)
    -- A square with no cell is `#`.
    guard (typed.countP (· ≠ '#') = text.countP (· ∉ ['#', '/']))
    return typed

def RuleFile.opening (file : RuleFile) : Position where
  free := (List.range file.cells.length).filter (· ∉ file.firstHeads ++ file.secondHeads)
  mine := file.firstHeads
  theirs := file.secondHeads
  myPrevious := file.firstHeads
  theirPrevious := file.secondHeads
  turn := 1

/-- A position is `MARKS` or `SIZE:MARKS`, and `--next` gives its turn. -/
def RuleFile.start? (file : RuleFile) (next : Option Nat) : Start → Option Position
  | .size size => if size = file.size ∧ next = none then some file.opening else none
  | .position text => do
    let typed ← (text.toList.splitOn ':').getLast?
    guard (text.toList = typed ∨ text.toList = file.size.toList ++ ':' :: typed)
    let marks ← file.marks? typed
    let marked (any : String) := (marks.zipIdx.filter (·.1 ∈ any.toList)).map (·.2)
    return { free := marked ".", mine := marked "XA", theirs := marked "OB",
             myPrevious := marked "A", theirPrevious := marked "B", turn := next.getD 1 }

def Holds (claim : Claim) : Prop :=
  ∃ file, claim.options.ruleFile.bind RuleFile.parse? = some file ∧
    ∃ start, file.start? claim.options.next claim.start = some start ∧
      claim.outcome.Holds (game file.toBoard claim.options.misere) start

end SetGame
