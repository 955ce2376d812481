import Games.Circle.Reduction

/-! # From the literal ring to its structure -/

namespace Circle
variable {ring : Ring} {misere : Bool}

instance : (game misere).Ends :=
  ⟨List.count 0, by
    rintro p _ ⟨cell, x, ⟨empty, positive, -⟩, rfl⟩
    have ⟨lt, e⟩ := List.getElem?_eq_some_iff.1 empty
    have := List.count_pos_iff.2 (List.mem_of_getElem? empty)
    rw [List.count_set lt]; grind⟩

theorem allows_set {cell x i z : Nat} (h : Allows ring cell x) : Allows (ring.set cell x) i z ↔
    Allows ring i z ∧ ¬ Clash (Neighbours ring.length) Consecutive (cell, x) (i, z) := by
  obtain ⟨empty, positive, -⟩ := h
  have lt := (List.getElem?_eq_some_iff.1 empty).1
  have get : ∀ j, (ring.set cell x)[j]? = if cell = j then some x else ring[j]? := by
    simp [List.getElem?_set, lt]
  have used : 1 ≤ z → (z ∈ ring.set cell x ↔ x = z ∨ z ∈ ring) := fun _ => by
    simp only [List.mem_iff_getElem?, get]
    exact ⟨by grind, fun h => h.elim (fun _ => ⟨cell, by grind⟩) fun ⟨j, _⟩ => ⟨j, by grind⟩⟩
  have near : Neighbours ring.length cell i ↔ Neighbours ring.length i cell := by
    unfold Neighbours Consecutive; omega
  have next : Consecutive x z ↔ Consecutive z x := Or.comm
  simp only [Allows, Clash, get, List.length_set, near, next]
  clear get near next
  constructor
  · intro ⟨free, low, high, unused, fits⟩
    have := fits cell x
    exact ⟨⟨by grind, low, high, by grind, fun j y => by have := fits j y; grind⟩, by grind⟩
  · intro ⟨⟨free, low, high, unused, fits⟩, apart⟩
    exact ⟨by grind, low, high, by grind, fun j y => by have := fits j y; grind⟩

open Classical in
noncomputable def allowed (ring : Ring) : List (Nat × Nat) :=
  ((List.range ring.length).flatMap fun i => (List.range (ring.length + 1)).map (i, ·)).filter
    fun m => Allows ring m.1 m.2

theorem mem_allowed {m : Nat × Nat} : m ∈ allowed ring ↔ Allows ring m.1 m.2 := by
  simp only [allowed, List.mem_filter, decide_eq_true_eq, List.mem_flatMap, List.mem_map, List.mem_range]
  exact and_iff_right_of_imp fun h =>
    ⟨m.1, (List.getElem?_eq_some_iff.1 h.1).1, m.2, Nat.lt_succ_of_le h.2.2.1, rfl⟩

theorem value_ring : (game misere).value (.impartial misere) ring =
    worth (Neighbours ring.length) Consecutive misere (allowed ring) := by
  let R (p : Ring) (q : List (Nat × Nat)) := p.length = ring.length ∧ ∀ m, m ∈ q ↔ Allows p m.1 m.2
  have step : ∀ p q cell x, R p q → Allows p cell x →
      R (p.set cell x) (left (Neighbours ring.length) Consecutive q (cell, x)) :=
    fun p q cell x h legal => ⟨by simp [h.1], fun m => by rw [mem_left, allows_set legal, h.2, h.1]⟩
  refine Game.value_eq_of_bisimulation R (fun _ _ _ _ => rfl) ?_ ?_ ⟨rfl, fun _ => mem_allowed⟩
  · rintro p q _ h ⟨cell, x, legal, rfl⟩
    exact ⟨_, ⟨(cell, x), (h.2 _).2 legal, rfl⟩, step p q cell x h legal⟩
  · rintro p q _ h ⟨m, mem, rfl⟩
    exact ⟨_, ⟨_, _, (h.2 m).1 mem, rfl⟩, step p q _ _ h ((h.2 m).1 mem)⟩

/-- In an even ring the answer to `x` is `size + 1 - x`, in the opposite cell. -/
theorem value_even {size : Nat} (even : size % 2 = 0) :
    (game false).value .grundy (List.replicate size 0) = 0 := by
  have legal : ∀ m, m ∈ allowed (List.replicate size 0) ↔ m.1 < size ∧ 1 ≤ m.2 ∧ m.2 ≤ size := by
    intro m; rw [mem_allowed, Allows]; grind
  obtain ⟨half, rfl⟩ : ∃ half, size = half + half := ⟨size / 2, by omega⟩
  refine (value_ring (misere := false)).trans (worth_of_pairing
    (fun m => (if m.1 < half then m.1 + half else m.1 - half, half + half + 1 - m.2)) ?_ ?_)
  · intro m
    simp only [legal, Clash, Neighbours, Consecutive, List.length_replicate, Prod.ext_iff]
    grind (splits := 30)
  · intro m hm v hv
    rw [legal] at hm hv
    clear legal even
    simp only [Clash, Neighbours, Consecutive, List.length_replicate]
    refine or_congr ?_ (or_congr ?_ (and_congr ?_ (not_congr ?_))) <;> grind (splits := 30)

section
variable (free : Nat → Bool) (name : Nat → Nat) (bound : Nat)

def runLength (start : Nat) : (fuel : Nat) → Nat
  | 0 => 0
  | fuel + 1 => if free start then runLength (start + 1) fuel + 1 else 0

def runStarts : List Nat := (List.range bound).filter fun k => free k && !free (k - 1)

/-- The maximal runs of free numbers below the bound, each with the names on either side. -/
def runs : List Segment := (runStarts free bound).map fun start =>
  let length := runLength free start bound
  ⟨length, name (start - 1), name (start + length)⟩

theorem runs_spec (inside : ∀ k, free k = true → 0 < k ∧ k < bound ∧ name k = 0) :
    ∃ f, Embeds (runs free name bound) f Consecutive ∧
      (∀ a, Has (runs free name bound) a → free (f a) = true ∧
        ∀ j, Beside (runs free name bound) a j ↔ j ≠ 0 ∧ (name (f a - 1) = j ∨ name (f a + 1) = j)) ∧
      ∀ k, free k = true → ∃ a, Has (runs free name bound) a ∧ f a = k := by
  have maximal : ∀ fuel start, bound ≤ start + fuel → free (start + runLength free start fuel) = false ∧
      ∀ k, start ≤ k → k < start + runLength free start fuel → free k = true := by
    intro fuel
    induction fuel with
    | zero => intro start; have := inside start; grind [runLength]
    | succ fuel ih =>
      intro start _
      have := ih (start + 1) (by omega)
      rw [runLength]; split
      · rw [Nat.add_comm (runLength ..), ← Nat.add_assoc]; grind
      · grind
  replace maximal := fun start => maximal bound start (Nat.le_add_left ..)
  have starts : ∀ k, k ∈ runStarts free bound ↔ free k = true ∧ free (k - 1) = false := fun k => by
    have := inside k; simp only [runStarts]; grind
  have distinct : (runStarts free bound).Nodup := List.nodup_range.sublist List.filter_sublist
  unfold runs
  generalize runStarts free bound = list at starts distinct
  generalize e : list.map _ = A
  have get : ∀ i (h : i < list.length), list.getD i 0 = list[i] ∧ seg A i =
      ⟨runLength free list[i] bound, name (list[i] - 1), name (list[i] + runLength free list[i] bound)⟩ :=
    fun i h => by simp [← e, seg, h]
  have lt : ∀ a, Has A a → a.1 < list.length := fun a h => by simpa [← e] using h.lt
  have start := fun i (h : i < list.length) => (starts _).1 (List.getElem_mem h)
  clear e
  refine ⟨fun a => list.getD a.1 0 + a.2, fun a b ha hb => ?_, fun a ha => ?_, fun k isFree => ?_⟩
  · have hi := lt a ha; have hj := lt b hb
    have same := List.getElem_inj (h₀ := hi) (h₁ := hj) distinct
    have apart : ∀ i j (hi : i < list.length) (hj : j < list.length),
        list[i] < list[j] → list[i] + runLength free list[i] bound < list[j] := fun i j hi hj less =>
      Nat.lt_of_not_le fun _ => by
        simpa [(start j hj).2] using (maximal list[i]).2 (list[j] - 1) (by omega) (by omega)
    have := apart _ _ hi hj; have := apart _ _ hj hi
    simp only [Has, get _ hi, get _ hj, Adjacent, Consecutive, Prod.ext_iff] at ha hb ⊢
    omega
  · have hi := lt a ha
    simp only [Has, Beside, Segment.Beside, get _ hi] at ha ⊢
    generalize list[a.1] = first at ha
    have run := (maximal first).2
    have blank := fun k low high => (inside k (run k low high)).2.2
    have := blank (first + a.2 - 1); have := blank (first + a.2 + 1)
    refine ⟨run _ (by omega) (by omega), ?_⟩
    clear run blank maximal starts get start lt inside distinct
    grind
  · induction k with
    | zero => exact absurd (inside 0 isFree).1 (Nat.lt_irrefl 0)
    | succ k ih =>
      have within : ∀ i (h : i < list.length) l, l ≤ runLength free list[i] bound → list[i] + l = k + 1 →
          ∃ a, Has A a ∧ list.getD a.1 0 + a.2 = k + 1 := fun i h l le e => by
        refine ⟨(i, l), ?_, by simpa only [get i h] using e⟩
        simp only [Has, get i h]
        exact Nat.lt_of_le_of_ne le fun last => by simpa [← last, e, isFree] using (maximal list[i]).1
      cases previous : free k
      · have ⟨i, h, e⟩ := List.getElem_of_mem ((starts _).2 ⟨isFree, previous⟩)
        exact within i h 0 (Nat.zero_le _) e
      · have ⟨a, ha, e⟩ := ih previous
        have hi := lt a ha
        simp only [Has, get _ hi] at ha e
        exact within _ hi (a.2 + 1) ha (by omega)

end

/-- The cell that lies `k` after the first. -/
def round (size first k : Nat) : Nat := if first + k < size then first + k else first + k - size

/-- `cell k` is what lies `k` after a written cell, and `used` tells the written numbers. -/
def Structure.of (size : Nat) (cell : Nat → Nat) (used : Nat → Bool) : Structure :=
  reduced ⟨runs (fun k => k < size && cell k == 0) cell (size + 1),
    runs (fun x => 1 ≤ x && x ≤ size && !used x) (fun x => if used x then x else 0) (size + 1)⟩

theorem Structure.value_of {size first : Nat} {cell : Nat → Nat} {used : Nat → Bool}
    (length : ring.length = size) (lt : first < size) (written : cell 0 ≠ 0)
    (cells : ∀ k, k ≤ size → ring[round size first k]? = some (cell k))
    (numbers : ∀ x, x ≠ 0 → (used x = true ↔ x ∈ ring)) :
    (of size cell used).value misere = (game misere).value (.impartial misere) ring := by
  have positive : ∀ k, cell k = 0 → 0 < k := fun k h => Nat.pos_of_ne_zero fun e => written (e ▸ h)
  have ⟨f, arcs, intoArcs, ontoArcs⟩ := runs_spec (fun k => k < size && cell k == 0) cell (size + 1)
    fun k => by have := positive k; clear cells numbers; grind
  have ⟨g, intervals, intoIntervals, ontoIntervals⟩ := runs_spec (fun x => 1 ≤ x && x ≤ size && !used x)
    (fun x => if used x then x else 0) (size + 1) fun k => by clear cells numbers; grind
  simp only [Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, Bool.not_eq_true']
    at intoArcs ontoArcs intoIntervals ontoIntervals
  rw [value_ring, length, of, value_reduced]
  refine value_eq (f := fun a => round size first (f a)) (fun a b ha hb => ?_) intervals
    (fun a x ha hx => ?_) fun m mem => ?_
  · rw [← (arcs a b ha hb).1, ← (arcs a b ha hb).2]
    have ⟨_, emptyA⟩ := (intoArcs a ha).1; have ⟨_, emptyB⟩ := (intoArcs b hb).1
    have := positive _ emptyA; have := positive _ emptyB
    simp only [round, Neighbours, Consecutive]
    split <;> split <;> omega
  · have ⟨⟨high, empty⟩, needs⟩ := intoArcs a ha
    have ⟨⟨range, unused⟩, offers⟩ := intoIntervals x hx
    have low := positive _ empty
    simp only [mem_allowed, needs, offers]
    clear needs offers intoArcs ontoArcs intoIntervals ontoIntervals arcs intervals positive ha hx
    generalize f a = k at *; generalize g x = z at *
    have near : ∀ i, i < size →
        (Neighbours size (round size first k) i ↔ i = round size first (k - 1) ∨ i = round size first (k + 1)) := by
      clear cells numbers; simp only [round, Neighbours, Consecutive]; grind (splits := 30)
    have around : ∀ y, (∃ i, Neighbours size (round size first k) i ∧ ring[i]? = some y) ↔
        cell (k - 1) = y ∨ cell (k + 1) = y := fun y => by
      have within : ∀ {i y}, ring[i]? = some y → i < size :=
        fun h => length ▸ (List.getElem?_eq_some_iff.1 h).1
      have before := cells (k - 1) (by omega); have after := cells (k + 1) high
      refine ⟨fun ⟨i, h, e⟩ => ?_, ?_⟩
      · obtain rfl | rfl := (near i (within e)).1 h
        · exact .inl (Option.some.inj (before.symm.trans e))
        · exact .inr (Option.some.inj (after.symm.trans e))
      · rintro (rfl | rfl)
        · exact ⟨_, (near _ (within before)).2 (.inl rfl), before⟩
        · exact ⟨_, (near _ (within after)).2 (.inr rfl), after⟩
    have next : ∀ y, y ≠ 0 → y ∈ ring → (Consecutive z y ↔
        (if used (z - 1) then z - 1 else 0) = y ∨ (if used (z + 1) then z + 1 else 0) = y) := by
      intro y real mem
      have := (numbers y real).2 mem
      clear cells numbers near around; unfold Consecutive; grind
    simp only [Allows, length, ← around]
    refine ⟨fun h y ⟨real, i, beside, e⟩ =>
      ⟨real, (next y real (List.mem_of_getElem? e)).1 (h.2.2.2.2 i y beside e real)⟩,
      fun h => ⟨by rw [cells k (by omega), empty], range.1, range.2, ?_, fun i y beside e real =>
        (next y real (List.mem_of_getElem? e)).2 (h y ⟨real, i, beside, e⟩).2⟩⟩
    simp [← numbers z (by omega), unused]
  · have ⟨empty, low, high, unused, _⟩ := mem_allowed.1 mem
    have := (List.getElem?_eq_some_iff.1 empty).1
    have ⟨k, within, e⟩ : ∃ k, k < size ∧ round size first k = m.1 :=
      ⟨if first ≤ m.1 then m.1 - first else m.1 + size - first, by unfold round; split <;> split <;> omega⟩
    have ⟨a, ha, place⟩ := ontoArcs k ⟨within, Option.some.inj ((cells k (by omega)).symm.trans (e ▸ empty))⟩
    exact ⟨⟨a, ha, by rw [place, e]⟩,
      ontoIntervals m.2 ⟨⟨low, by omega⟩, by simpa [← numbers m.2 (by omega)] using unused⟩⟩

/-- The ring in which only `x` is written, wherever that is. -/
def Structure.opening (size x : Nat) : Structure :=
  .of size (fun k => if k = 0 ∨ k = size then x else 0) (· == x)

theorem Structure.value_opening {size cell x : Nat} (lt : cell < size) (real : x ≠ 0) :
    (opening size x).value misere =
      (game misere).value (.impartial misere) ((List.replicate size 0).set cell x) := by
  refine value_of (first := cell) (by simp) lt (by simpa) (fun k _ => by unfold round; grind) fun y _ => ?_
  exact ⟨fun e => beq_iff_eq.1 e ▸ List.mem_set (by simpa) _,
    fun mem => by have := List.mem_or_eq_of_mem_set mem; grind⟩

end Circle
