import Checker.Rows
import Games.Colouring.Embedding

/-! # The checker's positions: narrow, wide, or a family of widths -/

namespace Colouring

/-- How many numbers below `n` pass, added to `found`. -/
@[specialize] def count (passes : Nat → Bool) (n : Nat) (found : Nat := 0) : Nat :=
  match n with
  | 0 => found
  | n + 1 => count passes n (if passes n then found + 1 else found)

theorem count_eq (passes : Nat → Bool) (n found : Nat) :
    count passes n found = (List.range n).countP passes + found := by
  induction n generalizing found with
  | zero => simp [count]
  | succ n ih => rw [count, ih, List.range_succ, List.countP_append]; grind

theorem count_pos {passes : Nat → Bool} {n : Nat} :
    0 < count passes n ↔ ∃ v < n, passes v = true := by simp [count_eq]

@[inline] def table (n : Nat) (f : Nat → Nat) : Array Nat := Rows.extend f (.emptyWithCapacity n) n

theorem table_eq (n : Nat) (f : Nat → Nat) : table n f = ((List.range n).map f).toArray := by
  have := Rows.extend_eq f n 0
  rwa [Nat.zero_add] at this

theorem size_table (n : Nat) (f : Nat → Nat) : (table n f).size = n := by simp [table_eq]

theorem getD_table (n v : Nat) (f : Nat → Nat) :
    (table n f).getD v 0 = if v < n then f v else 0 := by
  split <;> simp [table_eq, *]

/-- The lines are numbered from 0, with the rows first. -/
structure Layout where
  wide : Bool
  /-- In a family, the blank cells of an untouched column. Otherwise 0. -/
  height : Nat
  rows : Nat
  /-- For each line, those with which it shares a cell. -/
  masks : Array Nat
  /-- For each line, its blank cells. -/
  counts : Array Nat
  deriving DecidableEq

namespace Layout
variable {t : Layout} {u v : Nat}

@[inline] def size (t : Layout) : Nat := t.counts.size
@[inline] def mask (t : Layout) (v : Nat) : Nat := t.masks.getD v 0
@[inline] def blanks (t : Layout) (v : Nat) : Nat := t.counts.getD v 0
@[inline] def shared (t : Layout) (u v : Nat) : Bool := Mask.has (t.mask u) v

theorem lt_size (h : 0 < t.blanks v) : v < t.size :=
  Nat.lt_of_not_le fun le => by simp [blanks, Array.getElem?_eq_none le] at h

structure Valid (t : Layout) : Prop where
  symm : ∀ u v, t.shared u v = t.shared v u
  irrefl : ∀ v, t.shared v v = false
  inside : ∀ u v, t.shared u v = true → u < t.size ∧ v < t.size
  le : ∀ v < t.size, (List.range t.size).countP (t.shared v) ≤ t.blanks v
  rows_le : t.rows ≤ t.size
  family : t.height = 0 ∨ t.wide = true ∧ t.rows ≤ t.height

variable {wide : Bool} {height rows n : Nat} {meet : Nat → Nat → Bool} {cells : Nat → Nat}

@[inline] def ofFn (wide : Bool) (height rows n : Nat) (meet : Nat → Nat → Bool)
    (cells : Nat → Nat) : Layout :=
  ⟨wide, height, rows, table n fun u => Mask.ofFn (meet u) n, table n cells⟩

theorem size_ofFn : (ofFn wide height rows n meet cells).size = n := size_table ..

theorem blanks_ofFn :
    (ofFn wide height rows n meet cells).blanks v = if v < n then cells v else 0 := getD_table ..

theorem shared_ofFn :
    (ofFn wide height rows n meet cells).shared u v = (decide (u < n ∧ v < n) && meet u v) := by
  simp only [shared, mask, ofFn, getD_table, Mask.has_eq]
  split <;> simp [Mask.testBit_ofFn, *]

theorem degree_ofFn (lt : v < n) : (List.range n).countP
    ((ofFn wide height rows n meet cells).shared v) = (List.range n).countP (meet v) :=
  count_congr fun u mem => by simp [shared_ofFn, lt, List.mem_range.1 mem]

theorem valid_ofFn (symm : ∀ u v, meet u v = meet v u) (irrefl : ∀ v, meet v v = false)
    (le : ∀ v < n, (List.range n).countP (meet v) ≤ cells v) (rows_le : rows ≤ n)
    (family : height = 0 ∨ wide = true ∧ rows ≤ height) :
    (ofFn wide height rows n meet cells).Valid where
  symm u v := by simp only [shared_ofFn, symm u v, and_comm]
  irrefl v := by simp [shared_ofFn, irrefl]
  inside u v := by simp +contextual [shared_ofFn, size_ofFn]
  le v lt := by
    rw [size_ofFn] at lt ⊢
    rw [degree_ofFn lt, blanks_ofFn, if_pos lt]; exact le v lt
  rows_le := size_ofFn.symm ▸ rows_le
  family

end Layout

structure Board extends Layout where
  valid : toLayout.Valid

instance : DecidableEq Board := fun a b =>
  decidable_of_iff (a.toLayout = b.toLayout) (by cases a; cases b; simp)

namespace Board
variable {b : Board} {m u v : Nat} {l : List Nat}

def hash (b : Board) : UInt64 :=
  (Rows.hash ⟨b.masks⟩ + b.height.toUInt64) * 0x9e3779b97f4a7c15 + Rows.hash ⟨b.counts⟩

def graph (b : Board) : Graph :=
  ⟨List.range b.size, b.shared, b.blanks, b.valid.symm, b.valid.irrefl⟩

theorem valid_graph (b : Board) : b.graph.Valid :=
  ⟨List.nodup_range, fun v mem => b.valid.le v (List.mem_range.1 mem)⟩

/-- The board with `m` more untouched columns, of which only they and the lines `l` are kept. -/
def within (b : Board) (m : Nat) (l : List Nat) : Graph where
  lines := l ++ List.range' b.size m
  shared u v := b.shared u v || decide (u < b.rows ∧ b.size ≤ v ∧ v < b.size + m ∨
    v < b.rows ∧ b.size ≤ u ∧ u < b.size + m)
  blanks v := if v < b.rows then b.blanks v + m
    else if b.size ≤ v ∧ v < b.size + m then b.height else b.blanks v
  symm u v := by simp only [b.valid.symm u v, or_comm]
  irrefl v := by have := b.valid.rows_le; simp [b.valid.irrefl]; omega

abbrev widened (b : Board) (m : Nat) : Graph := b.within m (List.range b.size)

/-- How many columns the member `k` of a family adds. -/
def added (b : Board) (k : Nat) : Nat := if b.height = 0 then 0 else k * (2 - b.height % 2)

/-- A board that is no family is each of its own members. -/
def member (k : Nat) (b : Board) : Graph := b.widened (b.added k)

theorem added_eq_zero (h : b.height = 0) (k : Nat) : b.added k = 0 := if_pos h

theorem added_even (b : Board) (k : Nat) : b.added k * (b.height - 1) % 2 = 0 := by
  rw [added]; split
  · simp
  rcases Nat.mod_two_eq_zero_or_one b.height with even | odd
  · simp [even, Nat.mul_mod]
  · rw [Nat.mul_mod, show (b.height - 1) % 2 = 0 by omega]; rfl

theorem height_narrow (h : b.wide = false) : b.height = 0 :=
  b.valid.family.resolve_right (by simp [h])

theorem mem_within : v ∈ (b.within m l).lines ↔ v ∈ l ∨ b.size ≤ v ∧ v < b.size + m := by
  simp [within]

theorem mem_widened : v ∈ (b.widened m).lines ↔ v < b.size + m := by
  rw [mem_within, List.mem_range]; omega

theorem within_zero : b.within 0 l = b.graph.on l :=
  Graph.ext (List.append_nil _) (fun u v => by simp [within, graph, Graph.on]; omega)
    fun v => by simp only [within, graph, Graph.on]; grind

theorem member_eq (h : b.height = 0) (k : Nat) : b.member k = b.graph := by
  rw [member, added_eq_zero h]; exact within_zero

theorem shared_old (hu : u < b.size) (hv : v < b.size) :
    (b.within m l).shared u v = b.shared u v := by
  simp [within]; omega

theorem shared_new (new : b.size ≤ v ∧ v < b.size + m) :
    (b.within m l).shared v u = decide (u < b.rows) := by
  have := b.valid.inside v u; have := b.valid.rows_le
  simp only [within]; grind

theorem blanks_old (hv : v < b.size) :
    (b.within m l).blanks v = b.blanks v + if v < b.rows then m else 0 := by
  simp only [within]; grind

theorem blanks_new (new : b.size ≤ v ∧ v < b.size + m) : (b.within m l).blanks v = b.height := by
  have := b.valid.rows_le
  simp only [within]; grind

theorem degree_old (old : ∀ u ∈ l, u < b.size) (hv : v < b.size) :
    (b.within m l).degree v = l.countP (b.shared v) + if v < b.rows then m else 0 := by
  change (l ++ List.range' b.size m).countP _ = _
  rw [List.countP_append, count_congr fun u mem => shared_old hv (old u mem),
    count_congr (l := List.range' b.size m) (q := fun _ => decide (v < b.rows))
      fun u mem => (Graph.symm ..).trans (shared_new (List.mem_range'_1.1 mem))]
  split <;> simp [*]

theorem own_old (old : ∀ u ∈ l, u < b.size) (hv : v < b.size) :
    (b.within m l).own v = b.blanks v - l.countP (b.shared v) := by
  rw [Graph.own, degree_old old hv, blanks_old hv]; omega

theorem nodup_within (nodup : l.Nodup) (old : ∀ u ∈ l, u < b.size) : (b.within m l).lines.Nodup :=
  List.nodup_append.2 ⟨nodup, List.nodup_range' .., fun u hu v hv => by
    have := old u hu; have := List.mem_range'_1.1 hv; omega⟩

theorem valid_within (k : Nat) (sub : l.Sublist (List.range b.size)) :
    (b.within (b.added k) l).Valid := by
  have old (u) (mem : u ∈ l) := List.mem_range.1 (sub.subset mem)
  have nodup := nodup_within (m := b.added k) (sub.nodup List.nodup_range) old
  refine ⟨nodup, fun v mem => ?_⟩
  obtain mem | new := mem_within.1 mem
  · rw [degree_old old (old v mem), blanks_old (old v mem)]
    exact Nat.add_le_add_right (Nat.le_trans sub.countP_le (b.valid.le v (old v mem))) _
  · have := Graph.degree_le (l := List.range b.rows) nodup
      (fun u meets => by simpa [shared_new new] using meets.2.2) mem
    have := b.valid.family
    have := b.added_eq_zero (k := k)
    rw [List.length_range] at *
    rw [blanks_new new]; omega

theorem valid_member (b : Board) (k : Nat) : (b.member k).Valid := valid_within k (.refl _)

/-- Whether two lines cross in a blank cell. -/
@[inline] def cross (rows : Nat) (blank : Nat → Nat → Bool) (u v : Nat) : Bool :=
  if u < rows then rows ≤ v && blank u (v - rows) else v < rows && blank v (u - rows)

/-- The board with these shared cells, and `own` private ones in each line. -/
@[inline] def ofCells (wide : Bool) (height rows columns : Nat) (blank : Nat → Nat → Bool)
    (own : Nat → Nat) (family : height = 0 ∨ wide = true ∧ rows ≤ height) : Board :=
  ⟨.ofFn wide height rows (rows + columns) (cross rows blank)
      fun v => count (cross rows blank v) (rows + columns) (own v),
    Layout.valid_ofFn (by simp only [cross]; grind) (by simp only [cross]; grind)
      (by simp [count_eq]) (Nat.le_add_right ..) family⟩

end Board
end Colouring
