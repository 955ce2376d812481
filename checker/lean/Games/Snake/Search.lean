import Games.Snake.Cells

/-! # Finding blocks and covers

Nothing here is proved. `Bound.lean` is sound for any blocks and any covers, so a fault here can only
make a good path fail. A cell is `16 * row + column`, and row 15 and column 15 are never free. -/

namespace Snake.Search

@[inline] def index (c : Cell) : Nat := 16 * c.1 + c.2

@[inline] def holds (cells : Rows) (i : Nat) : Bool := Mask.has (cells.row (i / 16)) (i % 16)

@[inline] def next (i direction : Nat) : Nat :=
  (i + match direction with | 0 => 240 | 1 => 1 | 2 => 16 | _ => 255) % 256

@[inline] def colour (i : Nat) : Nat := (i / 16 + i) % 2

def zeros : ByteArray := ⟨.replicate 256 0⟩

/-- The state of the depth-first search of Hopcroft and Tarjan. -/
structure Blocks where
  /-- 0 until a cell is visited. -/
  depths : ByteArray
  /-- The visited cells that are in no block yet, as a stack. -/
  pending : ByteArray
  /-- How many cells are pending. -/
  count : Nat
  /-- The least depth beside the subtree that was searched last. -/
  highest : UInt8
  /-- The entry and the other cells of each block. -/
  found : List (Nat × Rows)

/-- The pending cells from `start` on. -/
def collect (state : Blocks) (start height : Nat) : Rows :=
  (state.count - start).fold (init := ⟨.replicate height 0⟩) fun k _ block =>
    let i := (state.pending.get! (start + k)).toNat
    setRow block (i / 16) (block.row (i / 16) ||| Mask.low (i % 16) + 1)

/-- Searches from a cell in the last `left` directions. -/
def visit (free : Rows) : (fuel cell left : Nat) → (depth highest : UInt8) → Blocks → Blocks
  | 0, _, _, _, highest, state | _, _, 0, _, highest, state => { state with highest }
  | fuel + 1, cell, left + 1, depth, highest, state =>
    let i := next cell left
    let seen := state.depths.get! i
    if seen != 0 then visit free fuel cell left depth (min highest seen) state
    else if !holds free i then visit free fuel cell left depth highest state
    else
      let start := state.count
      let state := visit free fuel i 4 (depth + 1) (depth + 1) { state with
        depths := state.depths.set! i (depth + 1)
        pending := state.pending.set! start i.toUInt8
        count := start + 1 }
      if state.highest < depth then visit free fuel cell left depth (min highest state.highest) state
      else
        visit free fuel cell left depth highest
          { state with count := start, found := (cell, collect state start free.height) :: state.found }

def blocks (free : Rows) (head : Cell) : List (Nat × Rows) :=
  (visit free 1024 (index head) 4 1 1 ⟨zeros.set! (index head) 1, zeros, 0, 0, []⟩).found

def blocksAt (blocks : List (Nat × Rows)) (entry : Cell) : List Rows :=
  blocks.foldl (fun own block => if block.1 = index entry then block.2 :: own else own) []

def chessboard (parity : Nat) : Rows := .ofCells 15 15 fun r c => (r + c) % 2 = parity
def evenCells := chessboard 0
def oddCells := chessboard 1

def countBits (mask : Nat) : Nat :=
  let pairs := mask - (mask >>> 1 &&& 0x5555)
  let fours := (pairs &&& 0x3333) + (pairs >>> 2 &&& 0x3333)
  let bytes := fours + fours >>> 4 &&& 0x0f0f
  bytes + bytes >>> 8 &&& 31

/-- The colour that gives the lower bound. -/
def rarerColour (block : Rows) (entry : Cell) : Rows :=
  let (like, unlike) := if colour (index entry) = 0 then (evenCells, oddCells) else (oddCells, evenCells)
  let count (cells : Rows) :=
    block.height.fold (fun r _ sum => sum + countBits (block.row r &&& cells.row r)) 0
  if count like < count unlike then like else unlike

/-- A choice of edges, while a path that adds to it is sought. -/
structure Choice where
  /-- How many more edges each cell may have. -/
  room : ByteArray
  /-- For each cell, a bit for each direction in which its edge is chosen. -/
  edges : ByteArray
  seen : ByteArray
  succeeded : Bool

@[inline] def toggle (edges : ByteArray) (i direction : Nat) : ByteArray :=
  edges.set! i (edges.get! i ^^^ 1 <<< direction.toUInt8)

/-- Seeks a path to a cell of colour 1 with room. It leaves colour 0 by an edge that is not chosen,
and colour 1 by one that is. If there is one, its edges are toggled. -/
def augment (cells : Rows) : (fuel cell left : Nat) → Choice → Choice
  | 0, _, _, choice | _, _, 0, choice => { choice with succeeded := false }
  | fuel + 1, cell, left + 1, choice =>
    let i := next cell left
    if holds cells i && choice.seen.get! i == 0 &&
        (choice.edges.get! cell >>> left.toUInt8 &&& 1).toNat == colour cell then
      let choice :=
        if colour i == 1 && choice.room.get! i != 0 then
          { choice with room := choice.room.set! i (choice.room.get! i - 1), succeeded := true }
        else augment cells fuel i 4 { choice with seen := choice.seen.set! i 1 }
      if choice.succeeded then
        { choice with edges := toggle (toggle choice.edges cell left) i (left ^^^ 2) }
      else augment cells fuel cell left choice
    else augment cells fuel cell left choice

/-- A least cover, from a greatest choice of edges as in König's theorem: the cells of colour 1 that
the searches which failed have seen, and those of colour 0 that they have not. No path can pass
through what such a search has seen, so `failed` keeps the later ones out of it. -/
def leastCover (block : Rows) (entry exit : Cell) : Rows :=
  let cells := insert entry block
  let indexes := cells.map fun r c => 16 * r + c
  let room := ((indexes.foldl (·.set! · 2) zeros).set! (index entry) 1).set! (index exit) 1
  let serve (state : Choice × ByteArray) (i : Nat) : Choice × ByteArray :=
    let (choice, failed) := state
    if colour i == 1 || choice.room.get! i == 0 || failed.get! i != 0 then (choice, failed) else
    let choice := augment cells 1024 i 4 { choice with seen := failed.set! i 1 }
    if choice.succeeded then
      ({ choice with room := choice.room.set! i (choice.room.get! i - 1) }, failed)
    else (choice, choice.seen)
  let failed := (indexes.foldl (fun state i => serve (serve state i) i)
    (⟨room, zeros, zeros, false⟩, zeros)).2
  .ofCells cells.height 15 fun r c => (failed.get! (16 * r + c)).toNat == (r + c) % 2

end Snake.Search
