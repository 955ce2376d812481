import Checker.Rows
import Statement.Snake

/-! # The cells beside a cell, and floods -/

namespace Snake
variable {a b c : Cell} {cells free : Rows}

theorem Beside.symm (h : Beside a b) : Beside b a := by unfold Beside at *; omega

theorem beside_iff : Beside a b ↔ 0 < a.1 ∧ b = (a.1 - 1, a.2) ∨ b = (a.1, a.2 + 1) ∨
    b = (a.1 + 1, a.2) ∨ 0 < a.2 ∧ b = (a.1, a.2 - 1) := by
  simp only [Beside, Prod.ext_iff]; omega

/-- The directions are up, right, down and left. -/
@[inline] def step (a : Cell) : (direction : Nat) → Option Cell
  | 0 => if 0 < a.1 then some (a.1 - 1, a.2) else none
  | 1 => some (a.1, a.2 + 1)
  | 2 => some (a.1 + 1, a.2)
  | _ => if 0 < a.2 then some (a.1, a.2 - 1) else none

theorem beside_of_step {direction : Nat} (h : step a direction = some b) : Beside a b := by
  rw [beside_iff]; unfold step at h; grind

theorem Beside.exists_step (h : Beside a b) : ∃ d ∈ [0, 1, 2, 3], step a d = some b := by
  rw [beside_iff] at h; simp [step]; grind

/-- A macro, so that `passes` is inlined four times and no cell is built. -/
@[macro_inline] def countBeside (a : Cell) (passes : Cell → Bool) : Nat :=
  (if 0 < a.1 && passes (a.1 - 1, a.2) then 1 else 0) + (if passes (a.1, a.2 + 1) then 1 else 0) +
    (if passes (a.1 + 1, a.2) then 1 else 0) + (if 0 < a.2 && passes (a.1, a.2 - 1) then 1 else 0)

theorem countBeside_pos {passes : Cell → Bool} (h : Beside a b) (yes : passes b = true) :
    0 < countBeside a passes := by
  obtain ⟨h, rfl⟩ | rfl | rfl | ⟨h, rfl⟩ := beside_iff.1 h <;> simp [countBeside, *] <;> omega

theorem two_le_countBeside {passes : Cell → Bool} (hb : Beside a b) (hc : Beside a c) (ne : b ≠ c)
    (first : passes b = true) (second : passes c = true) : 2 ≤ countBeside a passes := by
  obtain ⟨h, rfl⟩ | rfl | rfl | ⟨h, rfl⟩ := beside_iff.1 hb <;>
    obtain ⟨h', rfl⟩ | rfl | rfl | ⟨h', rfl⟩ := beside_iff.1 hc <;>
    first
    | exact absurd rfl ne
    | simp only [countBeside, *, decide_true, Bool.and_self, if_true]; omega

/-- Equality that builds no cell. -/
@[inline] def isAt (a b : Cell) : Bool := a.1 == b.1 && a.2 == b.2

@[simp] theorem isAt_eq : isAt a b = decide (a = b) := by
  rw [Bool.eq_iff_iff]; simp [isAt, Prod.ext_iff]

@[inline] def has (cells : Rows) (c : Cell) : Bool := Mask.has (cells.row c.1) c.2

theorem has_iff : has cells c = true ↔ cells.Has c.1 c.2 := by rw [has, Mask.has_eq]; rfl

def listed (cells : Rows) : List Cell := cells.map Prod.mk

theorem mem_listed : c ∈ listed cells ↔ has cells c = true := by
  rw [listed, Rows.mem_map, has_iff]
  exact ⟨fun ⟨_, _, h, e⟩ => e ▸ h, fun h => ⟨_, _, h, rfl⟩⟩

/-- Folds over `listed cells` from its end, without building it. -/
@[inline] def foldCells {α : Type} (cells : Rows) (f : Nat → Nat → α → α) (last : α) : α :=
  rows last cells.height
where
  @[specialize] columns (r mask : Nat) (rest : α) : Nat → α
    | 0 => rest
    | c + 1 => columns r mask (if Mask.has mask c then f r c rest else rest) c
  @[specialize] rows (rest : α) : Nat → α
    | 0 => rest
    | r + 1 =>
      let mask := cells.row r
      rows (if mask = 0 then rest else columns r mask rest (mask.log2 + 1)) r

theorem foldCells_eq {α : Type} (f : Nat → Nat → α → α) (last : α) :
    foldCells cells f last = (listed cells).foldr (fun c => f c.1 c.2) last := by
  let fold := List.foldr (fun c : Cell => f c.1 c.2) last
  have row : ∀ r mask n rest,
      foldCells.columns f r mask (fold rest) n = fold (Mask.mapOnes (Prod.mk r) mask rest n) := by
    intro r mask n
    induction n with
    | zero => exact fun _ => rfl
    | succ n ih => intro rest; simp only [foldCells.columns, Mask.mapOnes, ← ih]; split <;> rfl
  have all : ∀ n rest,
      foldCells.rows cells f (fold rest) n = fold (Rows.map.go cells Prod.mk rest n) := by
    intro n
    induction n with
    | zero => exact fun _ => rfl
    | succ n ih =>
      intro rest; simp only [foldCells.rows, Rows.map.go, ← ih, ← row]
      split
      next empty => rw [empty]; rfl
      next => rfl
  exact all _ []

@[inline] def sumCells (cells : Rows) (f : Cell → Nat) : Nat :=
  foldCells cells (fun r c sum => f (r, c) + sum) 0

theorem sumCells_eq (f : Cell → Nat) : sumCells cells f = ((listed cells).map f).sum := by
  rw [sumCells, foldCells_eq, List.sum, List.foldr_map]

@[inline] def filterCells (cells : Rows) (passes : Cell → Bool) : List Cell :=
  foldCells cells (fun r c rest => if passes (r, c) then (r, c) :: rest else rest) []

theorem mem_filterCells {passes : Cell → Bool} :
    c ∈ filterCells cells passes ↔ has cells c = true ∧ passes c = true := by
  rw [filterCells, foldCells_eq, ← mem_listed]
  induction listed cells <;> grind

/-- Works in place, if the set is not shared. -/
@[inline] def setRow (cells : Rows) (r mask : Nat) : Rows := ⟨cells.masks.setIfInBounds r mask⟩

theorem row_setRow (r mask i : Nat) :
    (setRow cells r mask).row i = if i = r ∧ r < cells.height then mask else cells.row i := by
  simp only [setRow, Rows.row, Rows.height, Array.getD_eq_getD_getElem?]; grind

theorem height_setRow (r mask : Nat) : (setRow cells r mask).height = cells.height :=
  Array.size_setIfInBounds

theorem row_beyond {r : Nat} (h : cells.height ≤ r) : cells.row r = 0 := by
  simp [Rows.row, Array.getElem?_eq_none h]

/-- Only a last row that becomes empty needs a new array. -/
@[inline] def erase (cells : Rows) (c : Cell) : Rows :=
  let mask := Mask.diff (cells.row c.1) (Mask.span c.2 (c.2 + 1))
  if c.1 + 1 < cells.height ∨ c.1 < cells.height ∧ mask ≠ 0 then setRow cells c.1 mask
  else cells.without ⟨c.1, c.1 + 1, c.2, c.2 + 1⟩

theorem has_erase : has (erase cells c) a = true ↔ has cells a = true ∧ a ≠ c := by
  simp only [has_iff, erase, ne_eq, Prod.ext_iff]
  split
  · simp only [Rows.Has, row_setRow]
    split <;> grind [Mask.testBit_diff, Mask.testBit_span]
  · simp only [Rows.has_without, Box.Has]
    exact and_congr_right fun _ => by omega

def insert (c : Cell) (cells : Rows) : Rows :=
  .ofFn (max cells.height (c.1 + 1)) fun r =>
    if r = c.1 then cells.row r ||| Mask.span c.2 (c.2 + 1) else cells.row r

theorem has_insert : has (insert c cells) a = true ↔ a = c ∨ has cells a = true := by
  have := @Rows.Has.lt_height cells a.1 a.2
  simp only [has_iff, insert, Rows.has_ofFn, Prod.ext_iff]
  split <;> simp only [Rows.Has, Nat.testBit_or, Mask.testBit_span] at this ⊢ <;> grind

def ofList (cells : List Cell) : Rows := cells.foldr insert ⟨#[]⟩

theorem has_ofList {cells : List Cell} : has (ofList cells) a = true ↔ a ∈ cells := by
  induction cells with
  | nil => simp [ofList, has_iff, Rows.Has, Rows.row]
  | cons c cells ih => rw [List.mem_cons, ← ih]; exact has_insert

/-- A row, and its free cells that are beside it or the rows above and below. -/
@[inline] def spread (free above row below : Nat) : Nat :=
  row ||| free &&& (row + row ||| row >>> 1 ||| above ||| below)

@[inline] def grownRow (cells free : Rows) (r : Nat) : Nat :=
  spread (free.row r) (cells.row (r - 1)) (cells.row r) (cells.row (r + 1))

theorem testBit_grownRow (h : has cells a = true) (beside : Beside a b) (open_ : has free b = true) :
    (grownRow cells free b.1).testBit b.2 = true := by
  rw [has_iff] at h open_
  have double : (cells.row b.1 + cells.row b.1).testBit (b.2 - 1 + 1) =
      (cells.row b.1).testBit (b.2 - 1) := by
    rw [Nat.testBit_succ]; congr 1; omega
  simp only [grownRow, spread, Rows.Has, Nat.testBit_or, Nat.testBit_and, Nat.testBit_shiftRight]
    at h open_ ⊢
  obtain ⟨_, rfl⟩ | rfl | rfl | ⟨positive, rfl⟩ := beside_iff.1 beside.symm
  · simp [h, open_]
  · simp [Nat.add_comm 1, h, open_]
  · simp [h, open_]
  · rw [Nat.sub_add_cancel positive] at double; simp [double, h, open_]

/-- Grows the first `n` rows in place, upwards. `below` is what row `n` was before. -/
def sweep (free : Rows) (cells : Rows) (below : Nat) : (n : Nat) → Rows
  | 0 => cells
  | r + 1 =>
    let row := cells.row r
    sweep free (setRow cells r (spread (free.row r) (cells.row (r - 1)) row below)) row r

theorem row_sweep {below n : Nat} (fits : n ≤ cells.height) (r : Nat) :
    (sweep free cells below n).row r = if n ≤ r then cells.row r else
      spread (free.row r) (cells.row (r - 1)) (cells.row r)
        (if r + 1 = n then below else cells.row (r + 1)) := by
  induction n generalizing cells below with
  | zero => rfl
  | succ n ih =>
    rw [sweep, ih (by rw [height_setRow]; omega)]
    simp only [row_setRow]; grind

/-- The cells, and the free ones beside them. -/
def grown (cells free : Rows) : Rows :=
  let height := cells.height
  if grownRow cells free height = 0 then sweep free cells 0 height
  else sweep free ⟨cells.masks.push 0⟩ 0 (height + 1)

theorem row_grown {r : Nat} (le : r ≤ cells.height) : (grown cells free).row r = grownRow cells free r := by
  have longer : ∀ i, (Rows.mk (cells.masks.push 0)).row i = cells.row i := by
    simp only [Rows.row, Array.getD_eq_getD_getElem?]; grind
  have := @row_beyond cells r; have := @row_beyond cells (r + 1)
  simp only [grown]
  split
  · rw [row_sweep (Nat.le_refl _)]; grind [grownRow]
  · rw [row_sweep (by simp [Rows.height])]; simp only [longer]; grind [grownRow]

/-- `wider` holds the cells, and the free ones beside them. -/
structure Spreads (cells free wider : Rows) : Prop where
  keeps : ∀ a, has cells a = true → has wider a = true
  reaches : ∀ a b, has cells a = true → Beside a b → has free b = true → has wider b = true

theorem spreads_grown : Spreads cells free (grown cells free) where
  keeps a h := by
    rw [has_iff] at h ⊢
    rw [Rows.Has, row_grown (Nat.le_of_lt h.lt_height)]
    simp [grownRow, spread, show (cells.row a.1).testBit a.2 = true from h]
  reaches a b h beside open_ := by
    have := (has_iff.1 h).lt_height
    rw [has_iff, Rows.Has, row_grown (by unfold Beside at beside; omega)]
    exact testBit_grownRow h beside open_

/-- No step leads out of the set into a free cell. -/
def Closed (inside free : Cell → Prop) : Prop := ∀ a b, inside a → Beside a b → free b → inside b

def isClosed (cells free : Rows) : Bool :=
  Mask.stop (fun r => grownRow cells free r != cells.row r) (cells.height + 1) == 0

theorem closed_of_isClosed (h : isClosed cells free = true) : Closed (has cells ·) (has free ·) := by
  intro a b inside beside open_
  have := (has_iff.1 inside).lt_height
  have same : grownRow cells free b.1 = cells.row b.1 := Decidable.byContradiction fun differs =>
    Nat.ne_zero_of_lt (Mask.lt_stop (j := b.1) (by simpa using differs)
      (by unfold Beside at beside; omega)) (beq_iff_eq.1 h)
  have bit := testBit_grownRow inside beside open_
  exact has_iff.2 (by rwa [same] at bit)

/-- All that can be reached from the cells, if that takes fewer rounds than the given number. -/
def flooded (cells free : Rows) : Nat → Option {live : Rows //
    (∀ a, has cells a = true → has live a = true) ∧ Closed (has live ·) (has free ·)}
  | 0 => none
  | rounds + 1 =>
    if h : isClosed cells free then some ⟨cells, fun _ => id, closed_of_isClosed h⟩
    else (flooded (grown cells free) free rounds).map fun live =>
      ⟨live.1, fun a inside => live.2.1 a (spreads_grown.keeps a inside), live.2.2⟩

end Snake
