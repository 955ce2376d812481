import Games.Circle.Moves

/-! # Trimming: cutting intervals, and dropping isolated numbers -/

namespace Circle
open Structure
variable {A I rest : List Segment} {misere : Bool}

theorem value_perm (h : I.Perm rest) : value misere ⟨A, I⟩ = value misere ⟨A, rest⟩ :=
  value_similar .refl (.of_perm h)

/-- Whether two neighbouring cells take two neighbouring numbers, beside these joints or 0. -/
def isTaken (arcs : List Segment) (lower upper : Nat) : Bool :=
  arcs.any fun arc => (arc.length - 1).any fun k _ =>
    let one := if k = 0 then arc.first else 0
    let other := if k + 2 = arc.length then arc.last else 0
    (one == 0 || one == lower) && (other == 0 || other == upper) ||
      (one == 0 || one == upper) && (other == 0 || other == lower)

theorem isTaken_of {a b : Place} {lower upper : Nat} (ha : Has A a) (hb : Has A b) (near : Adjacent a b)
    (one : ∀ j, Beside A a j → j = lower) (other : ∀ j, Beside A b j → j = upper) :
    isTaken A lower upper = true := by
  refine List.any_eq_true.2 ⟨_, ha.mem, ?_⟩
  simp only [Has, Beside, Segment.Beside, ← near.1] at ha hb one other
  generalize seg A a.1 = arc at *
  have near : _ ∨ _ := near.2
  rw [Nat.any_eq_finRange_any]
  refine List.any_eq_true.2 ⟨⟨min a.2 b.2, by omega⟩, List.mem_finRange _, ?_⟩
  have := one arc.first; have := one arc.last; have := other arc.first; have := other arc.last
  clear one other
  grind (splits := 30)

/-- The cut keeps the moves, and could only make those clash that `isTaken` looks for. -/
theorem value_split {low high first last : Nat}
    (unused : isTaken A (if low = 0 then first else 0) (if high = 0 then last else 0) = false) :
    value misere ⟨A, ⟨low + 1, first, 0⟩ :: ⟨high + 1, 0, last⟩ :: rest⟩ =
      value misere ⟨A, ⟨low + 1 + (high + 1), first, last⟩ :: rest⟩ := by
  generalize split : (⟨low + 1, first, 0⟩ :: ⟨high + 1, 0, last⟩ :: rest : List Segment) = I
  generalize whole : (⟨low + 1 + (high + 1), first, last⟩ :: rest : List Segment) = J
  have into : ∀ x, Has I x → Has J (joined 0 (low + 1) x) ∧
      ∀ j, Beside J (joined 0 (low + 1) x) j ↔ Beside I x j := by
    subst split whole; clear unused
    rintro ⟨_ | _ | i, k⟩ <;> simp [Has, Beside, joined, Segment.Beside] <;> grind
  have onto : ∀ y, Has J y → ∃ x, Has I x ∧ joined 0 (low + 1) x = y := by
    subst split whole
    rintro ⟨_ | i, k⟩ h
    · simp only [Has, seg_zero] at h
      by_cases early : k < low + 1
      · exact ⟨(0, k), early, rfl⟩
      · exact ⟨(1, k - (low + 1)), by simp [Has, joined]; omega⟩
    · exact ⟨(i + 2, k), h, rfl⟩
  have short : ∀ x, Has I x → x.1 = 0 → x.2 ≤ low := by
    subst split; rintro ⟨_, k⟩ h rfl; exact Nat.le_of_lt_succ h
  have apart : ∀ m v, Fits ⟨A, I⟩ m → Fits ⟨A, I⟩ v → Adjacent m.1 v.1 → ¬ (m.2 = (0, low) ∧ v.2 = (1, 0)) := by
    subst split; clear into onto short
    rintro ⟨a, _⟩ ⟨b, _⟩ hm hv near ⟨rfl, rfl⟩
    refine Bool.eq_false_iff.1 unused (isTaken_of hm.1 hv.1 near (fun j h => ?_) fun j h => ?_)
    · have := hm.2.2 j h; simp only [Beside, Segment.Beside, seg_zero] at this; split <;> omega
    · have := hv.2.2 j h; simp only [Beside, Segment.Beside, seg_succ, seg_zero] at this; split <;> omega
  clear split whole unused
  refine worth_map (fun m => (m.1, joined 0 (low + 1) m.2)) (fun ⟨a, y⟩ => ?_) fun m hm v hv => ?_
  · simp only [mem_allMoves]
    constructor
    · intro ⟨ha, hy, takes⟩
      obtain ⟨x, hx, rfl⟩ := onto y hy
      exact ⟨(a, x), ⟨ha, hx, by simpa only [into x hx] using takes⟩, rfl⟩
    · rintro ⟨m, ⟨ha, hx, takes⟩, ⟨⟩⟩
      exact ⟨ha, (into _ hx).1, by simpa only [into _ hx] using takes⟩
  · rw [mem_allMoves] at hm hv
    have one := short _ hm.2.1; have other := short _ hv.2.1
    have forth := apart m v hm hv
    have back := fun near : Adjacent m.1 v.1 => apart v m hv hm ⟨near.1.symm, near.2.symm⟩
    clear into onto short apart hm hv
    refine or_congr .rfl (or_congr ?_ (and_congr_right fun near => not_congr ?_))
    · clear forth back; simp only [joined, Prod.ext_iff]; grind (splits := 30)
    · replace forth := forth near; replace back := back near
      simp only [joined, Adjacent, Consecutive, Prod.ext_iff] at forth back ⊢; grind (splits := 30)

/-- The pieces of an interval, before `rest`. The piece at hand has `low + 1` numbers so far. -/
def pieces (arcs rest : List Segment) (last first low : Nat) : (more : Nat) → List Segment
  | 0 => ⟨low + 1, first, last⟩ :: rest
  | more + 1 =>
    if isTaken arcs (if low = 0 then first else 0) (if more = 0 then last else 0)
    then pieces arcs rest last first (low + 1) more
    else ⟨low + 1, first, 0⟩ :: pieces arcs rest last 0 0 more

theorem value_pieces {last first low more : Nat} (done : List Segment) :
    value misere ⟨A, done ++ pieces A rest last first low more⟩ =
      value misere ⟨A, ⟨low + 1 + more, first, last⟩ :: (done ++ rest)⟩ := by
  induction more generalizing first low done with
  | zero => exact value_perm List.perm_middle
  | succ more ih =>
    rw [pieces]
    cases taken : isTaken A (if low = 0 then first else 0) (if more = 0 then last else 0)
    · rw [← value_split taken, value_perm (.swap ..), Nat.add_comm more]
      exact (value_perm List.perm_middle).trans (ih (_ :: done))
    · rw [if_pos rfl, ih, Nat.add_assoc (low + 1), Nat.add_comm 1]

def allPieces (arcs : List Segment) : List Segment → List Segment
  | [] => []
  | ⟨0, first, last⟩ :: list => ⟨0, first, last⟩ :: allPieces arcs list
  | ⟨more + 1, first, last⟩ :: list => pieces arcs (allPieces arcs list) last first 0 more

theorem value_allPieces (done : List Segment) :
    value misere ⟨A, done ++ allPieces A I⟩ = value misere ⟨A, done ++ I⟩ := by
  induction I generalizing done with
  | nil => rfl
  | cons s I ih =>
    refine .trans ?_ ((ih (s :: done)).trans (value_perm List.perm_middle.symm))
    obtain ⟨_ | more, first, last⟩ := s
    · exact value_perm List.perm_middle
    · rw [allPieces, value_pieces, Nat.add_comm]; rfl

def isolated : Segment := ⟨1, 0, 0⟩

def freeCells (arcs : List Segment) : List Spot := (spots arcs).filter fun x => x.before == 0 && x.after == 0

theorem isolated_places (I : List Segment) : ∃ places : List Place, places.Nodup ∧
    places.length = I.count isolated ∧ ∀ x, x ∈ places ↔ seg I x.1 = isolated ∧ x.2 = 0 := by
  induction I with
  | nil => exact ⟨[], by simp [isolated]⟩
  | cons s I ih =>
    have ⟨places, distinct, length, mem⟩ := ih
    have distinct : (places.map fun x => (x.1 + 1, x.2)).Nodup :=
      distinct.map _ fun _ _ ne e => ne (by simpa [Prod.ext_iff] using e)
    by_cases e : s = isolated
    · refine ⟨(0, 0) :: _, List.nodup_cons.2 ⟨by simp, distinct⟩, by simp [e, length], ?_⟩
      rintro ⟨_ | i, k⟩ <;> simp [e, mem]
    · refine ⟨_, distinct, by simp [e, length], ?_⟩
      rintro ⟨_ | i, k⟩ <;> simp [e, mem]

theorem value_isolated (enough : (freeCells A).length ≤ I.count isolated) :
    value misere ⟨A, I⟩ = value misere ⟨A, isolated :: I⟩ := by
  have ⟨numbers, distinct, length, mem⟩ := isolated_places (isolated :: I)
  have surplus : Surplus Adjacent (allMoves ⟨A, isolated :: I⟩) ((freeCells A).map (·.place)) numbers := by
    refine ⟨distinct, by simp [length]; omega, fun y hy m legal => ?_, fun y hy a => ?_⟩
    all_goals have ⟨lone, start⟩ := (mem y).1 hy
    · have ⟨_, hx, _⟩ := mem_allMoves.1 legal
      have : m.2.1 = y.1 → m.2.2 < 1 := fun e => by simp only [Has, e, lone] at hx; exact hx
      simp only [Adjacent, Consecutive]; omega
    · have bare : spot (isolated :: I) y = ⟨y, 0, 0⟩ := by rw [spot, lone]; simp [Segment.spot, isolated]
      have hy : Has (isolated :: I) y := by rw [Has, lone, start]; exact Nat.one_pos
      simp only [mem_allMoves, Fits, ← takes_iff, bare, hy, true_and, Spot.takes, Bool.or_self,
        freeCells, List.mem_map, List.mem_filter, mem_spots]
      exact ⟨fun h => ⟨_, ⟨⟨a, h.1, rfl⟩, h.2⟩, rfl⟩, by rintro ⟨_, ⟨⟨a, ha, rfl⟩, h⟩, rfl⟩; exact ⟨ha, h⟩⟩
  refine .trans ?_ (surplus.worth_eq (x := (0, 0)) (q := (allMoves ⟨A, isolated :: I⟩).filter (·.2 ≠ (0, 0)))
    ((mem _).2 ⟨rfl, rfl⟩) (by simp)).symm
  refine value_eq embeds_id (g := fun x => (x.1 + 1, x.2)) (fun _ _ _ _ => by simp [Adjacent, Prod.ext_iff])
    (fun a x ha hx => ?_) ?_
  · rw [List.mem_filter, mem_allMoves]
    exact ⟨fun h => h.1.2.2, fun h => ⟨⟨ha, hx, h⟩, by simp⟩⟩
  · rintro ⟨a, i, k⟩ h
    rw [List.mem_filter, mem_allMoves] at h
    have ⟨⟨ha, hx, _⟩, kept⟩ := h
    rcases i with _ | i
    · simp [Has, isolated] at hx kept; contradiction
    · exact ⟨⟨a, ha, rfl⟩, (i, k), hx, rfl⟩

/-- Keeps only the first `room` isolated numbers. -/
def withoutSurplus (room : Nat) : List Segment → List Segment
  | [] => []
  | s :: list =>
    if s = isolated then (if room = 0 then withoutSurplus 0 list else s :: withoutSurplus (room - 1) list)
    else s :: withoutSurplus room list

theorem value_withoutSurplus {room : Nat} (done : List Segment)
    (enough : (freeCells A).length ≤ room + done.count isolated) :
    value misere ⟨A, done ++ withoutSurplus room I⟩ = value misere ⟨A, done ++ I⟩ := by
  induction I generalizing room done with
  | nil => rfl
  | cons s I ih =>
    rw [withoutSurplus, value_perm (List.perm_middle (l₂ := I))]
    split
    next e =>
      subst e
      split
      · exact (ih done (by omega)).trans (value_isolated (by rw [List.count_append]; omega))
      · exact (value_perm List.perm_middle).trans (ih (_ :: done) (by rw [List.count_cons_self]; omega))
    next ne => exact (value_perm List.perm_middle).trans (ih (_ :: done) (by rwa [List.count_cons_of_ne ne]))

def Structure.trimmed (s : Structure) : Structure :=
  let room := (freeCells s.arcs).length
  let kept := withoutSurplus room s.intervals
  ⟨s.arcs, if kept.foldl (· + ·.length) 0 > 21 then kept else withoutSurplus room (allPieces s.arcs s.intervals)⟩

theorem Structure.value_trimmed {s : Structure} : s.trimmed.value misere = s.value misere := by
  simp only [trimmed]
  split
  · exact value_withoutSurplus [] (Nat.le_refl _)
  · exact (value_withoutSurplus [] (Nat.le_refl _)).trans (value_allPieces [])

end Circle
