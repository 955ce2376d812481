/-! # Sets of cells, as one mask for each row

Column 0 is the lowest bit. A mask below 2^63 is a machine word when the program runs. -/

namespace Mask

def lows : Array Nat := Array.ofFn (n := 64) fun k => 2 ^ k.val - 1

/-- The lowest `k` bits. From a table, since shifting left goes through big numbers. -/
@[inline] def low (k : Nat) : Nat := if h : k < lows.size then lows[k] else 2 ^ k - 1

theorem testBit_low (k j : Nat) : (low k).testBit j = decide (j < k) := by
  simp [low, lows]

@[inline] def diff (a b : Nat) : Nat := a ^^^ (a &&& b)

theorem testBit_diff (a b j : Nat) : (diff a b).testBit j = (a.testBit j && !b.testBit j) := by
  simp only [diff, Nat.testBit_xor, Nat.testBit_and]
  cases a.testBit j <;> simp

/-- The bits from `first` up to, but not including, `stop`. -/
def span (first stop : Nat) : Nat := diff (low stop) (low first)

theorem testBit_span (first stop j : Nat) :
    (span first stop).testBit j = decide (first ≤ j ∧ j < stop) := by
  rw [Bool.eq_iff_iff]; simp [span, testBit_diff, testBit_low]; omega

@[inline] def has (mask j : Nat) : Bool := mask >>> j &&& 1 != 0

theorem has_eq (mask j : Nat) : has mask j = mask.testBit j := by
  rw [has, Nat.testBit, Nat.and_comm]

/-- The mask whose bit `j` is `f j` for `j < n`, with the bits of `high` above those. -/
@[specialize] def ofFn (f : Nat → Bool) (n : Nat) (high : Nat := 0) : Nat :=
  match n with
  | 0 => high
  | n + 1 => ofFn f n (high + high + if f n then 1 else 0)

theorem testBit_ofFn (f : Nat → Bool) (n high j : Nat) :
    (ofFn f n high).testBit j = if j < n then f j else high.testBit (j - n) := by
  induction n generalizing high with
  | zero => simp [ofFn]
  | succ n ih =>
    rw [ofFn, ih]
    rcases Nat.lt_trichotomy j n with h | rfl | h
    · simp only [h, Nat.lt_succ_of_lt h, if_true]
    · cases f j <;> simp <;> omega
    · rw [if_neg (show ¬ j < n by omega), if_neg (show ¬ j < n + 1 by omega),
        show j - n = j - (n + 1) + 1 by omega,
        Nat.testBit_succ]
      congr 1; split <;> omega

/-- The first of the `count` numbers from `start` on that passes, or else the one after them. -/
@[specialize] def first (passes : Nat → Bool) (start : Nat) : (count : Nat) → Nat
  | 0 => start
  | count + 1 => if passes start then start else first passes (start + 1) count

theorem first_le {passes : Nat → Bool} {j : Nat} (h : passes j = true) :
    ∀ count start, start ≤ j → first passes start count ≤ j
  | 0, _, le => le
  | count + 1, start, le => by
    rw [first]; split
    · exact le
    · exact first_le h count _ (Nat.lt_of_le_of_ne le (by rintro rfl; contradiction))

/-- One more than the last number below `n` that passes, or 0. -/
@[specialize] def stop (passes : Nat → Bool) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => if passes n then n + 1 else stop passes n

theorem stop_le (passes : Nat → Bool) (n : Nat) : stop passes n ≤ n := by
  induction n with
  | zero => exact Nat.le_refl _
  | succ n ih => rw [stop]; split <;> omega

theorem lt_stop {passes : Nat → Bool} {j n : Nat} (h : passes j = true) (lt : j < n) :
    j < stop passes n := by
  induction n with
  | zero => omega
  | succ n ih =>
    rw [stop]; split
    · exact lt
    · exact ih (Nat.lt_of_le_of_ne (by omega) (by rintro rfl; contradiction))

theorem ne_zero {mask j : Nat} (h : mask.testBit j = true) : mask ≠ 0 := by
  rintro rfl; simp at h

theorem le_log2 {mask j : Nat} (h : mask.testBit j = true) : j ≤ mask.log2 :=
  (Nat.le_log2 (ne_zero h)).2 (Nat.ge_two_pow_of_testBit h)

/-- Puts `f j` before `rest` for each set bit `j` below `n`, lowest first. -/
@[specialize] def mapOnes {α : Type} (f : Nat → α) (mask : Nat) (rest : List α) : Nat → List α
  | 0 => rest
  | n + 1 => mapOnes f mask (if has mask n then f n :: rest else rest) n

theorem mem_mapOnes {α : Type} {f : Nat → α} {mask n : Nat} {rest : List α} {a : α} :
    a ∈ mapOnes f mask rest n ↔ a ∈ rest ∨ ∃ j, j < n ∧ mask.testBit j = true ∧ f j = a := by
  induction n generalizing rest with
  | zero => simp [mapOnes]
  | succ n ih => rw [mapOnes, ih, has_eq, Nat.exists_lt_succ_right]; grind

end Mask

/-- The rectangle that includes its `top` and `left`, but not its `bottom` and `right`. -/
structure Box where
  (top bottom left right : Nat)

def Box.Has (box : Box) (r c : Nat) : Prop :=
  box.top ≤ r ∧ r < box.bottom ∧ box.left ≤ c ∧ c < box.right

/-- `ofFn` leaves no empty row at the end, so that equal sets are equal arrays. -/
structure Rows where
  masks : Array Nat
  deriving DecidableEq

namespace Rows
variable {rows other : Rows} {box : Box} {r c : Nat}

@[inline] def height (rows : Rows) : Nat := rows.masks.size

@[inline] def row (rows : Rows) (r : Nat) : Nat := rows.masks.getD r 0

def Has (rows : Rows) (r c : Nat) : Prop := (rows.row r).testBit c = true

@[inline] instance : Decidable (rows.Has r c) :=
  decidable_of_iff (Mask.has (rows.row r) c = true) (by rw [Mask.has_eq]; rfl)

theorem Has.lt_height (h : rows.Has r c) : r < rows.height :=
  Nat.lt_of_not_le fun le => by simp [Has, row, Array.getElem?_eq_none le] at h

def hash (rows : Rows) : UInt64 :=
  rows.masks.foldl (fun h mask => (h ^^^ h >>> 29 ^^^ mask.toUInt64) * 0x9e3779b97f4a7c15) 1

@[specialize] def extend (f : Nat → Nat) (masks : Array Nat) : Nat → Array Nat
  | 0 => masks
  | count + 1 => extend f (masks.push (f masks.size)) count

theorem extend_eq (f : Nat → Nat) (count n : Nat) :
    extend f ((List.range n).map f).toArray count = ((List.range (n + count)).map f).toArray := by
  induction count generalizing n with
  | zero => rfl
  | succ count ih =>
    rw [show n + (count + 1) = n + 1 + count by omega, ← ih, extend, List.range_succ]; simp

@[inline] def ofFn (n : Nat) (f : Nat → Nat) : Rows :=
  let height := Mask.stop (f · != 0) n
  ⟨extend f (.emptyWithCapacity height) height⟩

theorem masks_ofFn (n : Nat) (f : Nat → Nat) :
    (ofFn n f).masks = ((List.range (Mask.stop (f · != 0) n)).map f).toArray := by
  have := extend_eq f (Mask.stop (f · != 0) n) 0
  rwa [Nat.zero_add] at this

theorem height_ofFn (n : Nat) (f : Nat → Nat) : (ofFn n f).height ≤ n := by
  simpa [height, masks_ofFn] using Mask.stop_le _ n

theorem has_ofFn {n : Nat} {f : Nat → Nat} :
    (ofFn n f).Has r c ↔ r < n ∧ (f r).testBit c = true := by
  have := Mask.stop_le (f · != 0) n
  by_cases h : r < Mask.stop (f · != 0) n
  · simp [Has, row, masks_ofFn, h]; omega
  · simp only [Has, row, masks_ofFn]
    refine iff_of_false (by simp [h]) fun ⟨lt, bit⟩ => h (Mask.lt_stop ?_ lt)
    simpa using Mask.ne_zero bit

/-- The cells of a grid of this height and width that pass. -/
@[inline] def ofCells (height width : Nat) (passes : Nat → Nat → Bool) : Rows :=
  ofFn height fun r => Mask.ofFn (passes r) width

theorem has_ofCells {height width : Nat} {passes : Nat → Nat → Bool} :
    (ofCells height width passes).Has r c ↔ r < height ∧ c < width ∧ passes r c = true := by
  simp [ofCells, has_ofFn, Mask.testBit_ofFn]

def without (rows : Rows) (box : Box) : Rows :=
  let columns := Mask.span box.left box.right
  ofFn rows.height fun r =>
    if box.top ≤ r ∧ r < box.bottom then Mask.diff (rows.row r) columns else rows.row r

theorem has_without : (rows.without box).Has r c ↔ rows.Has r c ∧ ¬ box.Has r c := by
  have := @Has.lt_height rows r c
  simp only [without, has_ofFn]
  split <;> simp only [Has, Box.Has, Mask.testBit_diff, Mask.testBit_span] at this ⊢ <;> grind

def within (rows : Rows) (box : Box) : Rows :=
  let columns := Mask.span box.left box.right
  ofFn (min rows.height box.bottom) fun r => if box.top ≤ r then rows.row r &&& columns else 0

theorem has_within : (rows.within box).Has r c ↔ rows.Has r c ∧ box.Has r c := by
  have := @Has.lt_height rows r c
  simp only [within, has_ofFn]
  split <;> simp only [Has, Box.Has, Nat.testBit_and, Mask.testBit_span, Nat.zero_testBit]
    at this ⊢ <;> grind

def diff (rows other : Rows) : Rows :=
  ofFn rows.height fun r => Mask.diff (rows.row r) (other.row r)

theorem has_diff : (rows.diff other).Has r c ↔ rows.Has r c ∧ ¬ other.Has r c := by
  have := @Has.lt_height rows r c
  simp only [diff, has_ofFn]
  simp only [Has, Mask.testBit_diff] at this ⊢; grind

/-- Whether the box holds a cell of the set. -/
def meets (rows : Rows) (box : Box) : Bool :=
  let columns := Mask.span box.left box.right
  let rec go : Nat → Bool
    | 0 => false
    | r + 1 => box.top ≤ r && (rows.row r &&& columns != 0 || go r)
  go (min rows.height box.bottom)

theorem exists_of_meets (h : rows.meets box = true) : ∃ r c, rows.Has r c ∧ box.Has r c := by
  have le := Nat.min_le_right rows.height box.bottom
  unfold meets at h
  generalize min rows.height box.bottom = n at h le
  induction n with
  | zero => cases h
  | succ r ih =>
    simp only [meets.go, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, bne_iff_ne] at h
    obtain ⟨top, here | above⟩ := h
    · obtain ⟨c, bit⟩ := Nat.exists_testBit_of_ne_zero here
      simp only [Nat.testBit_and, Mask.testBit_span, Bool.and_eq_true, decide_eq_true_eq] at bit
      exact ⟨r, c, bit.1, top, le, bit.2⟩
    · exact ih above (by omega)

/-- The columns that are used in the first `n` rows, or set in `used`. -/
def columns (rows : Rows) (used : Nat) : (n : Nat) → Nat
  | 0 => used
  | n + 1 => rows.columns (used ||| rows.row n) n

theorem testBit_columns {used n : Nat} (h : used.testBit c = true ∨ r < n ∧ rows.Has r c) :
    (rows.columns used n).testBit c = true := by
  induction n generalizing used with
  | zero => simpa [columns] using h
  | succ n ih => exact ih (by simp only [Nat.testBit_or, Has] at h ⊢; grind)

/-- The least box around a set that is not empty. -/
def frame (rows : Rows) : Box :=
  let used := rows.columns 0 rows.height
  let right := used.log2 + 1
  { top := Mask.first (rows.row · != 0) 0 rows.height, bottom := rows.height,
    left := Mask.first (Mask.has used) 0 right, right }

theorem Has.in_frame (h : rows.Has r c) : rows.frame.Has r c :=
  have used := testBit_columns (used := 0) (.inr ⟨h.lt_height, h⟩)
  ⟨Mask.first_le (by simpa using Mask.ne_zero h) _ _ (Nat.zero_le _), h.lt_height,
    Mask.first_le (by rwa [Mask.has_eq]) _ _ (Nat.zero_le _),
    Nat.lt_succ_of_le (Mask.le_log2 used)⟩

/-- `f` of each cell, by row and then by column. -/
@[inline] def map {α : Type} (rows : Rows) (f : Nat → Nat → α) : List α :=
  go [] rows.height
where
  @[specialize] go (rest : List α) : Nat → List α
    | 0 => rest
    | r + 1 => go (Mask.mapOnes (f r) (rows.row r) rest ((rows.row r).log2 + 1)) r

theorem mem_map {α : Type} {f : Nat → Nat → α} {a : α} :
    a ∈ rows.map f ↔ ∃ r c, rows.Has r c ∧ f r c = a := by
  have : ∀ n rest, a ∈ map.go rows f rest n ↔
      a ∈ rest ∨ ∃ r, r < n ∧ ∃ c, rows.Has r c ∧ f r c = a := by
    intro n
    induction n with
    | zero => simp [map.go]
    | succ n ih =>
      intro rest
      have : (∃ c, c < (rows.row n).log2 + 1 ∧ (rows.row n).testBit c = true ∧ f n c = a) ↔
          ∃ c, rows.Has n c ∧ f n c = a :=
        exists_congr fun c => and_iff_right_of_imp fun h => Nat.lt_succ_of_le (Mask.le_log2 h.1)
      rw [map.go, ih, Mask.mem_mapOnes, this, Nat.exists_lt_succ_right (n := n), or_assoc,
        or_comm (b := ∃ r, r < n ∧ _)]
  simp only [map, this, List.not_mem_nil, false_or]
  exact exists_congr fun r => and_iff_right_of_imp fun ⟨_, h, _⟩ => h.lt_height

def transposed (rows : Rows) : Rows :=
  ofCells ((rows.columns 0 rows.height).log2 + 1) rows.height fun r c => rows.Has c r

theorem has_transposed : rows.transposed.Has r c ↔ rows.Has c r := by
  simp only [transposed, has_ofCells, decide_eq_true_eq]
  exact ⟨(·.2.2), fun h => ⟨h.in_frame.2.2.2, h.lt_height, h⟩⟩

/-- What a box holds, moved to the top left, and with its rows or columns reversed. -/
def flipped (rows : Rows) (box : Box) (flipRows flipColumns : Bool) : Rows :=
  let width := box.right - box.left
  ofFn (box.bottom - box.top) fun r =>
    let mask := rows.row (if flipRows then box.bottom - 1 - r else box.top + r)
    if flipColumns then Mask.ofFn (fun c => Mask.has mask (box.right - 1 - c)) width
    else mask >>> box.left &&& Mask.low width

theorem has_flipped {flipRows flipColumns : Bool} :
    (rows.flipped box flipRows flipColumns).Has r c ↔
      r < box.bottom - box.top ∧ c < box.right - box.left ∧
        rows.Has (if flipRows then box.bottom - 1 - r else box.top + r)
          (if flipColumns then box.right - 1 - c else box.left + c) := by
  simp only [flipped, has_ofFn]
  cases flipColumns <;> simp [Has, Mask.testBit_ofFn, Mask.has_eq, Mask.testBit_low, and_comm]

end Rows
