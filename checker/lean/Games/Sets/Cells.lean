/-! # Sets of cells, as the bits of a number

Up to 63 cells, that is a machine word when the program runs. -/

namespace Sets

structure Cells where
  bits : Nat
  deriving DecidableEq

namespace Cells
variable {α : Type} {a b : Cells} {c : Nat}

instance : Membership Nat Cells := ⟨fun a c => a.bits.testBit c = true⟩
instance : EmptyCollection Cells := ⟨⟨0⟩⟩
instance : Union Cells := ⟨fun a b => ⟨a.bits ||| b.bits⟩⟩
instance : Inter Cells := ⟨fun a b => ⟨a.bits &&& b.bits⟩⟩
instance : SDiff Cells := ⟨fun a b => ⟨a.bits ^^^ (a.bits &&& b.bits)⟩⟩
instance : HasSubset Cells := ⟨fun a b => ∀ c, c ∈ a → c ∈ b⟩

/-- A long set is taken modulo a prime, so that all of its cells count. -/
instance : Hashable Cells :=
  ⟨fun a => (if a.bits >>> 62 = 0 then a.bits else a.bits % 4611686018427387847).toUInt64⟩

def Meets (a b : Cells) : Prop := ∃ c, c ∈ a ∧ c ∈ b

theorem mem_def : c ∈ a ↔ a.bits.testBit c = true := .rfl

theorem subset_def : a ⊆ b ↔ ∀ c, c ∈ a → c ∈ b := .rfl

@[simp, grind .] theorem not_mem_empty : c ∉ (∅ : Cells) := by
  change ¬ Nat.testBit 0 c = true; simp

@[simp, grind =] theorem mem_union : c ∈ a ∪ b ↔ c ∈ a ∨ c ∈ b := by
  simp [mem_def, Union.union]

@[simp, grind =] theorem mem_inter : c ∈ a ∩ b ↔ c ∈ a ∧ c ∈ b := by
  simp [mem_def, Inter.inter]

@[simp, grind =] theorem mem_diff : c ∈ a \ b ↔ c ∈ a ∧ c ∉ b := by
  simp only [mem_def, SDiff.sdiff, Nat.testBit_xor, Nat.testBit_and]
  cases a.bits.testBit c <;> simp

@[ext] theorem ext (h : ∀ c, c ∈ a ↔ c ∈ b) : a = b :=
  congrArg mk (Nat.eq_of_testBit_eq fun c => Bool.eq_iff_iff.2 (h c))

@[inline] instance : Decidable (a ⊆ b) :=
  decidable_of_iff ((a ∩ b).bits = a.bits) <| by
    rw [← mk.injEq]; change a ∩ b = a ↔ _; simp [Cells.ext_iff, subset_def]

@[inline] instance : Decidable (a.Meets b) :=
  decidable_of_iff (¬ (a ∩ b).bits = 0) <| by
    rw [← mk.injEq]; change ¬ a ∩ b = ∅ ↔ _; simp [Cells.ext_iff, Meets]

theorem bits_diff_lt (h : a.Meets b) : (a \ b).bits < a.bits := by
  obtain ⟨c, inA, inB⟩ := h
  refine Nat.lt_of_le_of_ne (Nat.le_of_testBit fun _ h => (mem_diff.1 h).1) fun e => ?_
  exact (mem_diff.1 (mem_def.2 (e ▸ mem_def.1 inA))).2 inB

def meetsAll (a : Cells) : List Cells → Bool
  | [] => true
  | s :: sets => decide (s.Meets a) && a.meetsAll sets

@[simp] theorem meetsAll_iff {sets : List Cells} : a.meetsAll sets ↔ ∀ s ∈ sets, s.Meets a := by
  induction sets <;> simp [meetsAll, *]

def includesAny (a : Cells) : List Cells → Bool
  | [] => false
  | s :: sets => decide (s ⊆ a) || a.includesAny sets

theorem includesAny_iff {sets : List Cells} : a.includesAny sets ↔ ∃ s ∈ sets, s ⊆ a := by
  induction sets <;> simp [includesAny, *]

theorem includesAny_mono {sets : List Cells} (h : a.includesAny sets) (more : a ⊆ b) :
    b.includesAny sets :=
  let ⟨s, mem, within⟩ := includesAny_iff.1 h
  includesAny_iff.2 ⟨s, mem, fun c h => more c (within c h)⟩

/-- The union of the sets of those items that pass. -/
@[inline] def gather (items : List α) (passes : α → Bool) (set : α → Cells) : Cells :=
  items.foldl (fun all item => if passes item then all ∪ set item else all) ∅

@[simp] theorem mem_gather {items : List α} {passes : α → Bool} {set : α → Cells} :
    c ∈ gather items passes set ↔ ∃ item ∈ items, passes item ∧ c ∈ set item := by
  suffices ∀ a, c ∈ items.foldl (fun all item => if passes item then all ∪ set item else all) a ↔
      c ∈ a ∨ ∃ item ∈ items, passes item ∧ c ∈ set item by simp [gather, this]
  induction items with
  | nil => simp
  | cons item _ ih => intro a; cases h : passes item <;> simp [ih, h, or_assoc]

def singles : Array Cells := Array.ofFn (n := 1024) fun c => ⟨2 ^ c.val⟩

/-- From a table, since powers go through big numbers. -/
@[inline] def single (c : Nat) : Cells := if h : c < singles.size then singles[c] else ⟨2 ^ c⟩

@[simp] theorem mem_single {d : Nat} : c ∈ single d ↔ d = c := by
  have : single d = ⟨2 ^ d⟩ := by
    rw [single]; split
    · exact Array.getElem_ofFn ..
    · rfl
  simp [this, mem_def, Nat.testBit_two_pow]

def ofList (cells : List Nat) : Cells := gather cells (fun _ => true) single

@[simp, grind =] theorem mem_ofList {cells : List Nat} : c ∈ ofList cells ↔ c ∈ cells := by
  simp [ofList]

/-- Adds to `done` the images of the cells `first + i`, for each bit `i` of `bits`. -/
@[specialize] def addImages (f : Nat → Nat) (bits first : Nat) (done : Cells) : Cells :=
  if bits = 0 then done
  else if bits % 2 = 1 then addImages f (bits / 2) (first + 1) (done ∪ single (f first))
  else if bits % 256 = 0 then addImages f (bits / 256) (first + 8) done
  else addImages f (bits / 2) (first + 1) done

theorem mem_addImages {f : Nat → Nat} {bits first : Nat} {done : Cells} :
    c ∈ addImages f bits first done ↔ c ∈ done ∨ ∃ i, bits.testBit i ∧ f (first + i) = c := by
  have skip (bits first k : Nat) : (∃ i, bits.testBit i ∧ f (first + i) = c) ↔
      (∃ i, (bits % 2 ^ k).testBit i ∧ f (first + i) = c) ∨
        ∃ i, (bits / 2 ^ k).testBit i ∧ f (first + k + i) = c := by
    simp only [Nat.testBit_mod_two_pow, Nat.testBit_div_two_pow]
    refine ⟨fun ⟨i, h⟩ => ?_, ?_⟩
    · by_cases low : i < k
      · exact .inl ⟨i, by simpa [low] using h⟩
      · exact .inr ⟨i - k, by rwa [show i - k + k = i by omega,
          show first + k + (i - k) = first + i by omega]⟩
    · rintro (⟨i, h, e⟩ | ⟨i, h, e⟩)
      · exact ⟨i, (Bool.and_eq_true_iff.1 h).2, e⟩
      · exact ⟨i + k, h, by rwa [Nat.add_comm i, ← Nat.add_assoc]⟩
  fun_induction addImages f bits first done with
  | case1 => simp
  | case2 bits first _ _ odd ih =>
    refine Iff.trans ih ?_
    rw [skip bits first 1, Nat.pow_one, odd]
    simp [Nat.testBit_one_eq_true_iff_self_eq_zero, or_assoc]
  | case3 bits first _ _ _ zero ih =>
    refine Iff.trans ih ?_
    rw [skip bits first 8]; simp [zero]
  | case4 bits first _ _ even _ ih =>
    refine Iff.trans ih ?_
    rw [skip bits first 1, Nat.pow_one, show bits % 2 = 0 by omega]; simp

@[inline] def image (f : Nat → Nat) (a : Cells) : Cells := addImages f a.bits 0 ∅

theorem mem_image {f : Nat → Nat} : c ∈ a.image f ↔ ∃ d, d ∈ a ∧ f d = c := by
  rw [image, mem_addImages]; simp only [not_mem_empty, false_or, Nat.zero_add]; rfl

/-! ## Closures -/

/-- One pass, in which each item that `fires` on the cells so far adds its set. -/
@[specialize] def grow (fires : α → Cells → Bool) (set : α → Cells) : List α → Cells → Cells
  | [], a => a
  | item :: items, a => grow fires set items (if fires item a then a ∪ set item else a)

theorem subset_grow {fires : α → Cells → Bool} {set : α → Cells} (items : List α) (h : c ∈ a) :
    c ∈ grow fires set items a := by
  induction items generalizing a with
  | nil => exact h
  | cons _ _ ih => exact ih (by split <;> simp [h])

theorem closed_of_grow {fires : α → Cells → Bool} {set : α → Cells} {items : List α}
    (fixed : grow fires set items a = a) : ∀ item ∈ items, fires item a → set item ⊆ a := by
  induction items with
  | nil => nofun
  | cons item items ih =>
    rw [grow] at fixed
    have first (h : fires item a) : set item ⊆ a := fun c mem =>
      fixed ▸ subset_grow items (by simp [h, mem])
    refine List.forall_mem_cons.2 ⟨first, ih ?_⟩
    split at fixed
    next h => rwa [show a ∪ set item = a from ext fun c => by simpa using first h c] at fixed
    next => exact fixed

/-- Grows until nothing is added, or else gives `all` once the passes are used up. -/
@[specialize] def closure (fires : α → Cells → Bool) (set : α → Cells) (items : List α)
    (all : Cells) : (passes : Nat) → Cells → Cells
  | 0, _ => all
  | passes + 1, a =>
    let grown := grow fires set items a
    if grown = all then all else if grown = a then a else closure fires set items all passes grown

theorem closure_closed {fires : α → Cells → Bool} {set : α → Cells} {items : List α} {all : Cells}
    {passes : Nat} {item : α} (mem : item ∈ items) (within : set item ⊆ all) :
    fires item (closure fires set items all passes a) →
      set item ⊆ closure fires set items all passes a := by
  fun_induction closure fires set items all passes a with
  | case1 | case2 => exact fun _ => within
  | case3 _ _ _ _ fixed => exact closed_of_grow fixed item mem
  | case4 => assumption

end Cells
end Sets
