import Games.Circle.Reduction

/-! # Playing a move in a structure

Cutting at a new joint leaves just the moves that do not clash. A skipped place gives a list that is
similar to that of a place that is tried. -/

namespace Circle
variable {A : List Segment} {a c : Place} {joint : Nat}

def cut (A : List Segment) (c : Place) (joint : Nat) : List Segment :=
  let s := seg A c.1
  replaced ⟨c.2, s.first, joint⟩ ⟨s.length - 1 - c.2, joint, s.last⟩ A c.1

/-- Where a place was before segment `i` became two, the second of them from `offset` on. -/
def joined (i offset : Nat) (a : Place) : Place :=
  if a.1 ≤ i then a else if a.1 = i + 1 then (i, offset + a.2) else (a.1 - 1, a.2)

theorem cut_embeds (hc : Has A c) : Embeds (cut A c joint) (joined c.1 (c.2 + 1)) Adjacent := by
  have short : ∀ a, Has (cut A c joint) a → a.1 = c.1 → a.2 < c.2 := fun a h e => by
    simpa [Has, cut, seg_replaced hc.lt, e] using h
  intro a b ha hb
  have := short a ha; have := short b hb
  clear short ha hb hc
  simp only [joined, Adjacent, Consecutive, Prod.ext_iff]
  grind (splits := 30)

theorem cut_into (hc : Has A c) (real : joint ≠ 0) (ha : Has (cut A c joint) a) :
    Has A (joined c.1 (c.2 + 1) a) ∧ c ≠ joined c.1 (c.2 + 1) a ∧ ∀ j, Beside (cut A c joint) a j ↔
      Beside A (joined c.1 (c.2 + 1) a) j ∨ j = joint ∧ Adjacent c (joined c.1 (c.2 + 1) a) := by
  have lt := hc.lt
  obtain ⟨i, k⟩ := a
  obtain ⟨n, l⟩ := c
  simp only [Has, Beside, cut, seg_replaced lt, joined] at hc ha ⊢
  obtain h | rfl | rfl | h : i < n ∨ i = n ∨ i = n + 1 ∨ n + 1 < i := by omega
  all_goals grind [Segment.Beside, Adjacent, Consecutive]

theorem cut_onto {b : Place} (hc : Has A c) (hb : Has A b) (ne : c ≠ b) :
    ∃ a, Has (cut A c joint) a ∧ joined c.1 (c.2 + 1) a = b := by
  have lt := hc.lt
  obtain ⟨i, k⟩ := b
  obtain ⟨n, l⟩ := c
  simp only [Has, cut, seg_replaced lt, joined] at hc hb ⊢
  by_cases before : i < n ∨ i = n ∧ k < l
  · exact ⟨(i, k), by grind⟩
  by_cases e : i = n
  · exact ⟨(i + 1, k - l - 1), by grind⟩
  · exact ⟨(i + 1, k), by grind⟩

def tried (A : List Segment) : List Spot :=
  spotsOf (fun s i => if A.findIdx (· = s) < i then 0
    else if s.first = s.last then (s.length + 1) / 2 else s.length) A 0

theorem of_mem_tried {x : Spot} (mem : x ∈ tried A) : ∃ a, Has A a ∧ x = spot A a := by
  simp only [tried, mem_spotsOf, Nat.zero_add] at mem
  have ⟨i, _, k, lt, e⟩ := mem
  exact ⟨(i, k), by simp only [Has]; grind, e⟩

theorem exists_tried (ha : Has A a) (joint : Nat) : ∃ b, spot A b ∈ tried A ∧ Has A b ∧
    (∀ j, Beside A b j ↔ Beside A a j) ∧ Similar (cut A a joint) (cut A b joint) := by
  have lt : A.findIdx (· = seg A a.1) < A.length := List.findIdx_lt_length.2 ⟨_, ha.mem, by simp⟩
  have equal : seg A (A.findIdx (· = seg A a.1)) = seg A a.1 := by
    rw [seg_eq lt]; exact of_decide_eq_true (List.findIdx_getElem (w := lt))
  generalize first : A.findIdx (· = seg A a.1) = i at lt equal
  have rest : (A.eraseIdx a.1).Perm (A.eraseIdx i) :=
    (((replaced_perm (s := seg A i) (t := seg A i) ha.lt).2.symm.trans
      (equal ▸ (replaced_perm (s := seg A i) (t := seg A i) lt).2)).cons_inv)
  have listed : ∀ k, k < (if (seg A a.1).first = (seg A a.1).last then ((seg A a.1).length + 1) / 2
      else (seg A a.1).length) → spot A (i, k) ∈ tried A := fun k h =>
    mem_spotsOf.2 ⟨i, lt, k, by simpa [equal, first] using h, by simp [spot]⟩
  have opened := (replaced_perm (s := ⟨a.2, (seg A a.1).first, joint⟩)
    (t := ⟨(seg A a.1).length - 1 - a.2, joint, (seg A a.1).last⟩) ha.lt).1.trans ((rest.cons _).cons _)
  have closed := fun s t => Similar.of_perm (replaced_perm (s := s) (t := t) lt).1.symm
  unfold Has at ha
  by_cases mirror : (seg A a.1).first = (seg A a.1).last ∧ ((seg A a.1).length + 1) / 2 ≤ a.2
  · refine ⟨(i, (seg A a.1).length - 1 - a.2), listed _ (by rw [if_pos mirror.1]; omega),
      by simp only [Has, equal]; omega, fun j => by simp only [Beside, Segment.Beside, equal]; omega,
      (Similar.of_perm (opened.trans (.swap ..))).trans (.trans ?_ (closed ..))⟩
    simp only [equal, mirror.1, show (seg A a.1).length - 1 - ((seg A a.1).length - 1 - a.2) = a.2 by omega]
    exact .cons (s := ⟨_, _, _⟩) true (.cons (s := ⟨_, _, _⟩) true .refl)
  · refine ⟨(i, a.2), listed _ (by split <;> omega), by simpa only [Has, equal] using ha,
      fun j => by simp only [Beside, equal], (Similar.of_perm opened).trans ?_⟩
    simp only [cut, equal]; exact closed ..

def highestJoint : List Segment → Nat
  | [] => 0
  | s :: list => max (max s.first s.last) (highestJoint list)

theorem Beside.le_highest {j : Nat} (h : Beside A a j) : j ≤ highestJoint A := by
  obtain ⟨i, k⟩ := a
  induction A generalizing i with
  | nil => simp [Beside, Segment.Beside] at h; omega
  | cons s A ih =>
    rcases i with _ | i
    · simp only [Beside, Segment.Beside, seg_zero] at h; simp only [highestJoint]; omega
    · exact Nat.le_trans (ih i h) (Nat.le_max_right ..)

@[inline] instance {m v : Place × Place} : Decidable (Clash Adjacent Adjacent m v) :=
  decidable_of_iff (m.1.1 = v.1.1 ∧ m.1.2 = v.1.2 ∨ m.2.1 = v.2.1 ∧ m.2.2 = v.2.2 ∨
    (m.1.1 = v.1.1 ∧ (m.1.2 + 1 = v.1.2 ∨ v.1.2 + 1 = m.1.2)) ∧
      ¬ (m.2.1 = v.2.1 ∧ (m.2.2 + 1 = v.2.2 ∨ v.2.2 + 1 = m.2.2)))
    (by simp only [Clash, Adjacent, Consecutive, Prod.ext_iff])

namespace Structure
variable {s : Structure} {misere : Bool} {m : Place × Place}

def newJoint (s : Structure) : Nat := max (highestJoint s.arcs) (highestJoint s.intervals) + 1

def after (s : Structure) (m : Place × Place) : Structure :=
  let joint := s.newJoint
  reduced ⟨cut s.arcs m.1 joint, cut s.intervals m.2 joint⟩

theorem value_after (fits : s.Fits m) :
    (s.after m).value misere = worth Adjacent Adjacent misere (left Adjacent Adjacent s.allMoves m) := by
  have real : s.newJoint ≠ 0 := Nat.succ_ne_zero _
  have newCell : ∀ a, ¬ Beside s.arcs a s.newJoint := fun a h => by
    have := h.le_highest; unfold newJoint at this; omega
  have newNumber : ∀ x, ¬ Beside s.intervals x s.newJoint := fun x h => by
    have := h.le_highest; unfold newJoint at this; omega
  refine value_reduced.trans (value_eq (cut_embeds fits.1) (cut_embeds fits.2.1) ?_ ?_)
  · intro a x ha hx
    have cell := cut_into fits.1 real ha
    have number := cut_into fits.2.1 real hx
    simp only [mem_left, mem_allMoves, Fits, Clash, cell.1, cell.2.1, cell.2.2, number.1, number.2.1,
      number.2.2, true_and, false_or]
    clear cell number ha hx
    refine ⟨by grind, fun h => ⟨fun j => by have := h j; grind, by have := h s.newJoint; grind⟩⟩
  · intro v mem
    have ⟨mem, apart⟩ := mem_left.1 mem
    have ⟨ha, hx, _⟩ := mem_allMoves.1 mem
    exact ⟨cut_onto fits.1 ha (apart ∘ .inl), cut_onto fits.2.1 hx (apart ∘ .inr ∘ .inl)⟩

def choices (s : Structure) : List (Place × Place) := pairings (tried s.intervals) (tried s.arcs)

theorem fits_of_choice (mem : m ∈ s.choices) : s.Fits m := by
  have ⟨cell, hc, number, hn, rest⟩ := mem_pairings.1 mem
  exact mem_allMoves.1 (mem_pairings.2
    ⟨cell, mem_spots.2 (of_mem_tried hc), number, mem_spots.2 (of_mem_tried hn), rest⟩)

theorem exists_choice (fits : s.Fits m) :
    ∃ v ∈ s.choices, (s.after m).value misere = (s.after v).value misere := by
  have ⟨a, cell, _, needs, arcs⟩ := exists_tried fits.1 s.newJoint
  have ⟨x, number, _, offers, intervals⟩ := exists_tried fits.2.1 s.newJoint
  refine ⟨(a, x), mem_pairings.2 ⟨_, cell, _, number, takes_iff.2 ?_, rfl⟩, ?_⟩
  · simpa only [needs, offers] using fits.2.2
  · simp only [after, value_reduced]; exact value_similar arcs intervals

/-- Whether some move clashes with all. -/
def hasFinish (s : Structure) : Bool :=
  let moves := s.allMoves
  moves.any fun m => moves.all fun v => Clash Adjacent Adjacent m v

end Structure
end Circle
