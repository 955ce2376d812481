import Statement.Circle

/-! # Lists of arcs or intervals, and their places -/

namespace Circle

/-- `first` and `last` are the joints at its ends, with 0 for an open end. -/
structure Segment where
  (length first last : Nat)
  deriving DecidableEq

/-- The index of a segment, and an offset in it. -/
abbrev Place := Nat × Nat

def Adjacent (a b : Place) : Prop := a.1 = b.1 ∧ Consecutive a.2 b.2

def seg (list : List Segment) (i : Nat) : Segment := list.getD i ⟨0, 0, 0⟩

def Has (list : List Segment) (a : Place) : Prop := a.2 < (seg list a.1).length

def Segment.Beside (s : Segment) (offset joint : Nat) : Prop :=
  joint ≠ 0 ∧ (offset = 0 ∧ s.first = joint ∨ offset + 1 = s.length ∧ s.last = joint)

def Beside (list : List Segment) (a : Place) (joint : Nat) : Prop := (seg list a.1).Beside a.2 joint

variable {A B C : List Segment} {s t : Segment} {a : Place} {i : Nat}

@[simp] theorem seg_nil : seg [] i = ⟨0, 0, 0⟩ := rfl
@[simp] theorem seg_zero : seg (s :: A) 0 = s := rfl
@[simp] theorem seg_succ : seg (s :: A) (i + 1) = seg A i := rfl

theorem seg_map {f : Segment → Segment} (empty : f ⟨0, 0, 0⟩ = ⟨0, 0, 0⟩) :
    seg (A.map f) i = f (seg A i) := by
  cases h : A[i]? <;> simp [seg, h, empty]

theorem seg_eq (h : i < A.length) : seg A i = A[i] := by simp [seg, h]

theorem Has.lt (h : Has A a) : a.1 < A.length :=
  Nat.lt_of_not_le fun le => by simp [Has, seg, List.getElem?_eq_none le] at h

theorem Has.mem (h : Has A a) : seg A a.1 ∈ A := seg_eq h.lt ▸ List.getElem_mem _

/-- On the places the map is one to one, and keeps which are neighbours. -/
def Embeds {α : Type} (A : List Segment) (f : Place → α) (near : α → α → Prop) : Prop :=
  ∀ a b, Has A a → Has A b → (f a = f b ↔ a = b) ∧ (near (f a) (f b) ↔ Adjacent a b)

theorem embeds_id : Embeds A id Adjacent := fun _ _ _ _ => ⟨.rfl, .rfl⟩

def Segment.turned (s : Segment) (flip : Bool) : Segment := if flip then ⟨s.length, s.last, s.first⟩ else s

@[simp] theorem Segment.length_turned {flip : Bool} : (s.turned flip).length = s.length := by
  cases flip <;> rfl

/-- Empty ones apart, segment `i` of `A` is segment `g i` of `B`, which `flip i` may reverse. -/
structure Matches (g : Nat → Nat) (flip : Nat → Bool) (A B : List Segment) : Prop where
  same : ∀ i, Has A (i, 0) → seg A i = (seg B (g i)).turned (flip i)
  injective : ∀ i j, Has A (i, 0) → Has A (j, 0) → g i = g j → i = j
  onto : ∀ j, Has B (j, 0) → ∃ i, Has A (i, 0) ∧ g i = j

def placed (g : Nat → Nat) (flip : Nat → Bool) (A : List Segment) (a : Place) : Place :=
  (g a.1, if flip a.1 then (seg A a.1).length - 1 - a.2 else a.2)

theorem Has.start (h : Has A a) : Has A (a.1, 0) := Nat.zero_lt_of_lt h

namespace Matches
variable {g : Nat → Nat} {flip : Nat → Bool} (h : Matches g flip A B)
include h

theorem length (ha : Has A (i, 0)) : (seg B (g i)).length = (seg A i).length := by
  rw [h.same i ha, Segment.length_turned]

theorem embeds : Embeds A (placed g flip A) Adjacent := by
  intro ⟨i, k⟩ ⟨j, l⟩ ha hb
  by_cases e : i = j
  · subst e
    simp only [Has] at ha hb
    cases e : flip i <;> simp [placed, e, Adjacent, Consecutive]; omega
  · simp [placed, Adjacent, e, mt (h.injective i j ha.start hb.start) e]

theorem into (ha : Has A a) :
    Has B (placed g flip A a) ∧ ∀ j, Beside B (placed g flip A a) j ↔ Beside A a j := by
  have same := h.same _ ha.start
  simp only [Has, Beside, placed, same, Segment.Beside] at ha ⊢
  cases e : flip a.1 <;> simp only [e, Segment.turned, Bool.false_eq_true, if_true, if_false] at ha ⊢
  · exact ⟨ha, fun _ => trivial⟩
  · exact ⟨by omega, fun _ => by omega⟩

theorem covers {b : Place} (hb : Has B b) : ∃ a, Has A a ∧ placed g flip A a = b := by
  obtain ⟨j, k⟩ := b
  obtain ⟨i, hi, rfl⟩ := h.onto j hb.start
  have := h.length hi
  refine ⟨(i, if flip i then (seg A i).length - 1 - k else k), ?_⟩
  simp only [Has] at hb
  cases e : flip i <;> simp [Has, placed, e] <;> omega

end Matches

/-- The lists differ only in order, directions and empty segments. -/
def Similar (A B : List Segment) : Prop := ∃ g flip, Matches g flip A B

namespace Similar

theorem refl : Similar A A :=
  ⟨id, fun _ => false, fun _ _ => rfl, fun _ _ _ _ => id, fun j h => ⟨j, h, rfl⟩⟩

theorem trans : Similar A B → Similar B C → Similar A C := by
  intro ⟨g, flip, h⟩ ⟨g', flip', h'⟩
  have into : ∀ i, Has A (i, 0) → Has B (g i, 0) := fun i hi => by
    simpa only [Has, h.length hi] using hi
  refine ⟨g' ∘ g, fun i => flip i != flip' (g i), fun i hi => ?_, fun i j hi hj e =>
    h.injective i j hi hj (h'.injective _ _ (into i hi) (into j hj) e), fun k hk => ?_⟩
  · rw [h.same i hi, h'.same _ (into i hi)]
    cases flip i <;> cases flip' (g i) <;> rfl
  · obtain ⟨j, hj, rfl⟩ := h'.onto k hk
    obtain ⟨i, hi, rfl⟩ := h.onto j hj
    exact ⟨i, hi, rfl⟩

theorem cons (turn : Bool) : Similar A B → Similar (s.turned turn :: A) (s :: B) := by
  intro ⟨g, flip, h⟩
  refine ⟨fun | 0 => 0 | i + 1 => g i + 1, fun | 0 => turn | i + 1 => flip i, ?_, ?_, ?_⟩
  · rintro (_ | i) hi
    · rfl
    · exact h.same i hi
  · rintro (_ | i) (_ | j) hi hj <;> simp
    exact h.injective i j hi hj
  · rintro (_ | j) hj
    · exact ⟨0, by simpa [Has] using hj, rfl⟩
    · obtain ⟨i, hi, rfl⟩ := h.onto j hj
      exact ⟨i + 1, hi, rfl⟩

theorem of_perm (h : A.Perm B) : Similar A B := by
  induction h with
  | nil => exact refl
  | cons _ _ ih => exact ih.cons false
  | trans _ _ first second => exact first.trans second
  | swap =>
    refine ⟨fun | 0 => 1 | 1 => 0 | i + 2 => i + 2, fun _ => false, ?_, ?_, ?_⟩
    · rintro (_ | _ | i) _ <;> rfl
    · rintro (_ | _ | i) (_ | _ | j) _ _ <;> simp
    · rintro (_ | _ | j) hj
      · exact ⟨1, hj, rfl⟩
      · exact ⟨0, hj, rfl⟩
      · exact ⟨j + 2, hj, rfl⟩

theorem nonempty : Similar (A.filter (·.length != 0)) A := by
  induction A with
  | nil => exact refl
  | cons s A ih =>
    by_cases empty : s.length = 0
    · rw [List.filter_cons_of_neg (by simpa)]
      refine ih.trans ⟨(· + 1), fun _ => false, fun _ _ => rfl, fun _ _ _ _ => Nat.succ.inj, ?_⟩
      rintro (_ | j) hj
      · simp [Has, empty] at hj
      · exact ⟨j, hj, rfl⟩
    · rw [List.filter_cons_of_pos (by simpa)]
      exact ih.cons false

end Similar

/-- A place with the joints on either side of it, or 0. -/
structure Spot where
  place : Place
  (before after : Nat)

@[inline] def Segment.spot (s : Segment) (a : Place) : Spot :=
  ⟨a, if a.2 = 0 then s.first else 0, if a.2 + 1 = s.length then s.last else 0⟩

def Segment.spots (s : Segment) (index : Nat) (rest : List Spot) : Nat → List Spot
  | 0 => rest
  | k + 1 => s.spots index (s.spot (index, k) :: rest) k

/-- The first `count` places of each segment. The number is the index of the first segment. -/
@[specialize] def spotsOf (count : Segment → Nat → Nat) : List Segment → Nat → List Spot
  | [], _ => []
  | s :: list, index => s.spots index (spotsOf count list (index + 1)) (count s index)

theorem mem_spotsOf {count : Segment → Nat → Nat} {x : Spot} {n : Nat} :
    x ∈ spotsOf count A n ↔
      ∃ i, i < A.length ∧ ∃ k, k < count (seg A i) (n + i) ∧ x = (seg A i).spot (n + i, k) := by
  have one : ∀ (s : Segment) n c rest, x ∈ s.spots n rest c ↔ (∃ k, k < c ∧ x = s.spot (n, k)) ∨ x ∈ rest := by
    intro s n c
    induction c with
    | zero => simp [Segment.spots]
    | succ c ih => intro rest; rw [Segment.spots, ih, Nat.exists_lt_succ_right, List.mem_cons, or_assoc]
  induction A generalizing n with
  | nil => simp [spotsOf]
  | cons s A ih =>
    rw [spotsOf, one, propext ih, List.length_cons, Nat.exists_lt_succ_left]
    simp only [seg_zero, seg_succ, Nat.add_zero, Nat.add_assoc, Nat.add_comm 1]

def spot (A : List Segment) (a : Place) : Spot := (seg A a.1).spot a

def spots (A : List Segment) : List Spot := spotsOf (fun s _ => s.length) A 0

theorem mem_spots {x : Spot} : x ∈ spots A ↔ ∃ a, Has A a ∧ x = spot A a := by
  simp only [spots, mem_spotsOf, Nat.zero_add]
  exact ⟨fun ⟨i, _, k, h, e⟩ => ⟨(i, k), h, e⟩, fun ⟨a, h, e⟩ => ⟨a.1, h.lt, a.2, h, e⟩⟩

theorem beside_iff {j : Nat} : Beside A a j ↔ j ≠ 0 ∧ ((spot A a).before = j ∨ (spot A a).after = j) := by
  simp only [Beside, Segment.Beside, spot, Segment.spot]; grind

/-- The list with two segments in the place of one. -/
def replaced (s t : Segment) : List Segment → Nat → List Segment
  | [], _ => []
  | _ :: list, 0 => s :: t :: list
  | other :: list, i + 1 => other :: replaced s t list i

theorem seg_replaced (h : i < A.length) (j : Nat) : seg (replaced s t A i) j =
    if j < i then seg A j else if j = i then s else if j = i + 1 then t else seg A (j - 1) := by
  induction A generalizing i j with
  | nil => cases h
  | cons _ A ih =>
    rcases i with _ | i
    · rcases j with _ | _ | j <;> simp [replaced]
    · rcases j with _ | j
      · simp [replaced]
      · rw [replaced, seg_succ, ih (Nat.lt_of_succ_lt_succ h)]
        rcases j with _ | j <;> simp
        cases i <;> simp

theorem replaced_perm (h : i < A.length) :
    (replaced s t A i).Perm (s :: t :: A.eraseIdx i) ∧ A.Perm (seg A i :: A.eraseIdx i) := by
  induction A generalizing i with
  | nil => cases h
  | cons _ A ih =>
    rcases i with _ | i
    · exact ⟨.rfl, .rfl⟩
    · have ⟨first, second⟩ := ih (Nat.lt_of_succ_lt_succ h)
      exact ⟨(first.cons _).trans (List.perm_middle (l₁ := [s, t])).symm, (second.cons _).trans (.swap ..)⟩

end Circle
