import Games.Circle.Structure

/-! # Reducing a structure keeps its moves and their clashes -/

namespace Circle

/-- The joints that the segments mention, latest first, before the given ones. -/
def jointsOf (joints : List Nat) : List Segment → List Nat
  | [] => joints
  | s :: list => jointsOf (add s.last (add s.first joints)) list
where
  add (j : Nat) (joints : List Nat) := if j == 0 || joints.any (· == j) then joints else j :: joints

theorem mem_jointsOf {j : Nat} {A : List Segment} {joints : List Nat} (real : j ≠ 0)
    (h : j ∈ joints ∨ ∃ s ∈ A, s.first = j ∨ s.last = j) : j ∈ jointsOf joints A := by
  have add : ∀ k joints, j ∈ jointsOf.add k joints ↔ k = j ∨ j ∈ joints := by
    intro k joints; unfold jointsOf.add; grind
  induction A generalizing joints with
  | nil => simpa [jointsOf] using h
  | cons s A ih => exact ih (by simp only [add]; grind)

/-- The place of a joint in the list, counted from 1 at its end, or 0. -/
def nameIn (j : Nat) : List Nat → Nat
  | [] => 0
  | k :: joints => if k = j then joints.length + 1 else nameIn j joints

theorem nameIn_le (j : Nat) (joints : List Nat) : nameIn j joints ≤ joints.length := by
  induction joints <;> grind [nameIn]

theorem nameIn_spec {j : Nat} {joints : List Nat} (mem : j ∈ joints) :
    nameIn j joints ≠ 0 ∧ ∀ k, nameIn k joints = nameIn j joints → k = j := by
  induction joints with
  | nil => cases mem
  | cons l joints ih =>
    refine ⟨by grind [nameIn], fun k => ?_⟩
    have := nameIn_le j joints; have := nameIn_le k joints
    grind [nameIn]

@[inline] def rename (joints : List Nat) (j : Nat) : Nat := if j = 0 then 0 else nameIn j joints

def Segment.renamed (joints : List Nat) (s : Segment) : Segment :=
  ⟨s.length, rename joints s.first, rename joints s.last⟩

theorem seg_renamed {joints : List Nat} {A : List Segment} {i : Nat} :
    seg (A.map (.renamed joints)) i = (seg A i).renamed joints := seg_map rfl

theorem beside_renamed {joints : List Nat} {A : List Segment} {a : Place} {k : Nat} :
    Beside (A.map (.renamed joints)) a k ↔ k ≠ 0 ∧ ∃ j, Beside A a j ∧ nameIn j joints = k := by
  simp only [Beside, seg_renamed, Segment.Beside, Segment.renamed, rename]
  constructor
  · rintro ⟨real, h | h⟩
    · exact ⟨real, (seg A a.1).first, by grind⟩
    · exact ⟨real, (seg A a.1).last, by grind⟩
  · grind

def isDead (intervals : List Segment) (j : Nat) : Bool :=
  j != 0 && !intervals.any fun s => s.first == j || s.last == j

/-- An arc less the cells beside a joint that ends no interval. -/
def Segment.shortened (intervals : List Segment) (arc : Segment) : Segment :=
  match isDead intervals arc.first, isDead intervals arc.last with
  | false, false => arc
  | true, false => ⟨arc.length - 1, 0, arc.last⟩
  | false, true => ⟨arc.length - 1, arc.first, 0⟩
  | true, true => ⟨arc.length - 2, 0, 0⟩

/-- A lone cell between two joints needs a lone number between the same two. -/
def Segment.bridged (intervals : List Segment) (arc : Segment) : Segment :=
  if arc.length = 1 ∧ arc.first ≠ 0 ∧ arc.last ≠ 0 ∧ arc.first ≠ arc.last ∧
      intervals.any (fun s => s.length == 1 &&
        (s.first == arc.first && s.last == arc.last || s.first == arc.last && s.last == arc.first)) = false
  then ⟨0, 0, 0⟩ else arc

namespace Structure
variable {s : Structure} {misere : Bool} {A I : List Segment}

def renamed (s : Structure) : Structure :=
  let joints := jointsOf [] s.arcs
  ⟨s.arcs.map (.renamed joints), s.intervals.map (.renamed joints)⟩

theorem fits_renamed (m : Place × Place) : s.renamed.Fits m ↔ s.Fits m := by
  simp only [Fits, renamed, Has, seg_renamed, Segment.renamed, beside_renamed]
  refine and_congr_right fun ha => and_congr_right fun _ => ?_
  constructor
  · intro h j beside
    have ⟨real, injective⟩ := nameIn_spec (mem_jointsOf (joints := []) beside.1
      (.inr ⟨_, Has.mem ha, beside.2.imp And.right And.right⟩))
    have ⟨_, k, offered, e⟩ := h _ ⟨real, j, beside, rfl⟩
    exact injective k e ▸ offered
  · exact fun h k ⟨real, j, beside, e⟩ => ⟨real, j, h j beside, e⟩

/-- Each arc may shrink to a part, from `shift` on, that holds all its cells that take a number. -/
theorem value_shrunk (f : Segment → Segment) (shift : Segment → Nat) (empty : f ⟨0, 0, 0⟩ = ⟨0, 0, 0⟩)
    (part : ∀ arc k, k < (f arc).length →
      k + shift arc < arc.length ∧ ∀ j, arc.Beside (k + shift arc) j ↔ (f arc).Beside k j)
    (holds : ∀ (arc : Segment) k l, ∀ s ∈ I, k < arc.length → (∀ j, arc.Beside k j → s.Beside l j) →
      shift arc ≤ k ∧ k - shift arc < (f arc).length) :
    value misere ⟨A.map f, I⟩ = value misere ⟨A, I⟩ := by
  refine value_eq (f := fun a => (a.1, a.2 + shift (seg A a.1))) ?_ embeds_id ?_ ?_
  · intro ⟨i, _⟩ ⟨j, _⟩ _ _
    by_cases e : i = j <;> simp [e, Adjacent, Consecutive]; omega
  · intro a x ha hx
    simp only [Has, seg_map empty] at ha hx
    simp only [mem_allMoves, Fits, Has, Beside, seg_map empty, part _ _ ha, hx, id, true_and]
  · intro m mem
    have ⟨ha, hx, takes⟩ := mem_allMoves.1 mem
    have ⟨le, lt⟩ := holds _ _ _ _ hx.mem ha takes
    exact ⟨⟨(m.1.1, m.1.2 - shift (seg A m.1.1)), by simpa only [Has, seg_map empty] using lt,
      Prod.ext rfl (Nat.sub_add_cancel le)⟩, _, hx, rfl⟩

theorem value_shortened : value misere ⟨A.map (.shortened I), I⟩ = value misere ⟨A, I⟩ := by
  refine value_shrunk _ (fun arc => if isDead I arc.first then 1 else 0) rfl ?_ ?_
  · intro arc k
    unfold Segment.shortened Segment.Beside
    cases isDead I arc.first <;> cases isDead I arc.last <;>
      simp only [Bool.false_eq_true, if_true, if_false] <;>
      exact fun _ => ⟨by omega, fun _ => and_congr_right fun _ => by omega⟩
  · intro arc k l s mem lt takes
    have dead : ∀ j, isDead I j = true → j ≠ 0 ∧ ¬ arc.Beside k j := by
      intro j h
      simp only [isDead, Bool.and_eq_true, Bool.not_eq_true', List.any_eq_false] at h
      have := h.2 s mem; have := takes j
      grind [Segment.Beside]
    have first := dead arc.first; have last := dead arc.last
    clear dead takes
    revert first last
    unfold Segment.shortened Segment.Beside
    cases isDead I arc.first <;> cases isDead I arc.last <;> simp <;> omega

theorem value_bridged : value misere ⟨A.map (.bridged I), I⟩ = value misere ⟨A, I⟩ := by
  refine value_shrunk _ (fun _ => 0) rfl ?_ ?_
  · intro arc k
    unfold Segment.bridged
    split <;> simp
  · intro arc k l s mem lt takes
    unfold Segment.bridged
    split
    next h =>
      obtain ⟨lone, hasFirst, hasLast, differ, none⟩ := h
      have first := (takes arc.first ⟨hasFirst, .inl ⟨by omega, rfl⟩⟩).2
      have last := (takes arc.last ⟨hasLast, .inr ⟨by omega, rfl⟩⟩).2
      refine absurd ?_ (List.any_eq_false.1 none s mem)
      simp only [Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq]; omega
    next => exact ⟨Nat.zero_le _, lt⟩

def reduced (s : Structure) : Structure :=
  let intervals := s.intervals.filter (·.length != 0)
  let arcs := (s.arcs.map fun arc => (arc.shortened intervals).bridged intervals).filter (·.length != 0)
  if arcs.isEmpty || intervals.isEmpty then ⟨[], []⟩ else renamed ⟨arcs, intervals⟩

theorem value_reduced : s.reduced.value misere = s.value misere := by
  have last : ∀ A I, value misere (if A.isEmpty || I.isEmpty then ⟨[], []⟩ else renamed ⟨A, I⟩) =
      value misere ⟨A, I⟩ := by
    refine fun A I => value_congr fun m => ?_
    rcases A with _ | ⟨_, A⟩
    · simp [Fits, Has]
    rcases I with _ | ⟨_, I⟩
    · simp [Fits, Has]
    exact fits_renamed m
  have nonempty : ∀ A I, value misere ⟨List.filter (·.length != 0) A, I⟩ = value misere ⟨A, I⟩ :=
    fun _ _ => value_similar .nonempty .refl
  rw [reduced, last, nonempty]
  refine .trans ?_ (value_similar (s := ⟨s.arcs, s.intervals.filter (·.length != 0)⟩) .refl .nonempty)
  refine .trans ?_ (value_bridged.trans value_shortened)
  rw [List.map_map]; rfl

end Structure
end Circle
