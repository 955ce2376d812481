import Checker.Parser
import Games.Colouring.Board

/-! # Reading positions and witnesses

Nothing here needs a proof: a position is valid by its type, and a witness is checked afterwards. -/

open Parser

namespace Colouring

/-- Bytes past the end count as 0, and `packed` then refuses the position. -/
@[inline] def bitAt (data : ByteArray) (i : Nat) : Bool :=
  Mask.has (data.get! (i >>> 3)).toNat (i &&& 7)

/-- Reads `lines` numbers in unary from bit `first` on, and gives the bit after them. -/
def unary (data : ByteArray) (first : Nat) (read : Array Nat) : (lines : Nat) → Array Nat × Nat
  | 0 => (read, first)
  | lines + 1 =>
    let stop := Mask.first (!bitAt data ·) first 17
    unary data (stop + 1) (read.push (stop - first)) lines

/-- Every line has a blank cell, and none but a row of a wide board has more than 16. -/
def Board.fits (b : Board) : Bool :=
  0 = count (fun v => b.blanks v = 0 || 16 < b.blanks v && (!b.wide || b.rows ≤ v)) b.size

def readNarrow (sides : Nat) : Parser Board := do
  let (rows, columns) := (sides % 16 + 1, sides / 16 + 1)
  let first := 8 * (← get)
  let (own, stop) := unary (← read) (first + rows * columns) #[] (rows + columns)
  let data ← packed (stop - first)
  return .ofCells false 0 rows columns (fun r c => bitAt data (r * columns + c)) (own.getD · 0)
    (.inl rfl)

def readWide (misere : Bool) : Parser Board := do
  let rows ← byte
  let height ← byte
  let columns ← byte
  let ⟨_, family⟩ ← require ((0 < rows ∧ max rows height ≤ 16 ∧ 0 < columns) ∧
    (height = 0 ∨ true = true ∧ rows ≤ height)) "a wide board has no rows, or too many"
  let _ ← require (height = 0 ∨ misere = false) "a family of widths needs normal play"
  let data ← packed (columns * (rows + 4))
  return .ofCells true height rows columns (fun r c => bitAt data (c * (rows + 4) + r))
    (fun v => if v < rows then 0 else bitsAt data ((v - rows) * (rows + 4) + rows) 4) family

def readBoard (misere : Bool) : Parser Board := do
  let first ← byte
  let b ← (if first = 0 ∧ (← read).get! (← get) = 0 then byte *> readWide misere
    else readNarrow first)
  let _ ← require b.fits "a line has no blank cell, or too many"
  return b

/-- Reads 4 bits for each of `rows` rows and `columns` columns. Each names a line of its own kind,
counted from `firstRow` or `firstColumn`. -/
def readLines (rows columns firstRow firstColumn : Nat) : Parser (List Nat) := do
  let data ← packed (4 * (rows + columns))
  let entry (i : Nat) := (data.get! (i >>> 1)).toNat >>> (4 * (i &&& 1)) &&& 15
  let _ ← require (0 = count (fun i => (if i < rows then rows else columns) ≤ entry i) (rows + columns))
    "the order of the lines is not a permutation"
  return (table (rows + columns) fun i => entry i + if i < rows then firstRow else firstColumn).toList

namespace Board

/-- The lines that a narrow witness names, and how many of them are the new rows. -/
def readRelabelling (b : Board) : Parser (List Nat × Nat) := do
  let columns := b.size - b.rows
  match ← byte with
  | 0 => return (← readLines b.rows columns 0 b.rows, b.rows)
  | 1 => return (← readLines columns b.rows b.rows 0, columns)
  | _ => reject "the transposition flag is neither 0 nor 1"

/-- The columns, each after the number by which it is sorted once the rows are in this order. -/
def keyed (b : Board) (rows : List Nat) : List (Nat × Nat) :=
  (List.range' b.rows (b.size - b.rows)).map fun c =>
    (32 * rows.foldr (fun r high => 2 * high + (b.shared c r).toNat) 0 + b.blanks c, c)

/-- The witness of `SAME`, as all the lines in their new order, and the number of rows. -/
def readOrder (b : Board) : Parser (List Nat × Nat) :=
  if b.wide then do
    let rows ← readLines b.rows 0 0 0
    return (rows ++ ((b.keyed rows).mergeSort (·.1 ≤ ·.1)).map (·.2), b.rows)
  else b.readRelabelling

/-- The witness of a pairing, as the partner of each line. On a wide board a column is paired with
the image that has its rank among equal columns, or with the next if it is its own image. -/
def readPartners (b : Board) : Parser (List Nat) :=
  if b.wide then do
    let rows ← readLines b.rows 0 0 0
    let columns := b.keyed (List.range b.rows)
    let having (key : Nat) := (columns.filter (·.1 = key)).map (·.2)
    return rows ++ (columns.zip (b.keyed rows)).map fun ((key, c), image, _) =>
      let rank := (having key).idxOf c
      (having image).getD (if image = key then rank ^^^ 1 else rank) c
  else (·.1) <$> b.readRelabelling

end Board
end Colouring
