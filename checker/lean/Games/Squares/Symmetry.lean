import Games.Squares.Corners
import Theory.Transfer

/-! # Shifting and turning the corners keeps the value -/

namespace Squares.Corners
variable {p q : Corners} {misere : Bool} {s : Scoring}

def transposed (p : Corners) : Corners := { p with rows := p.rows.transposed }

theorem value_transposed : (game misere).value s p.transposed = (game misere).value s p := by
  let R (p q : Corners) := p.side = q.side ∧ ∀ r c, p.Has r c ↔ q.Has c r
  have step : ∀ p q r c, R p q → R (p.child r c) (q.child c r) := fun p q r c h => by
    refine ⟨congrArg (· + 1) h.1, fun i j => ?_⟩
    simp only [has_child, has_eroded, h.2, h.1, Meets]
    grind
  refine Game.value_eq_of_bisimulation R (fun _ _ _ _ => rfl) ?_ ?_
    ⟨rfl, fun _ _ => Rows.has_transposed⟩
  · rintro p q _ h ⟨r, c, corner, rfl⟩
    exact ⟨_, ⟨c, r, (h.2 r c).1 corner, rfl⟩, step p q r c h⟩
  · rintro p q _ h ⟨c, r, corner, rfl⟩
    exact ⟨_, ⟨r, c, (h.2 r c).2 corner, rfl⟩, step p q r c h⟩

/-- A shift or a reflection of one axis, as it pairs the corners of squares of side `k`. -/
def Paired (flip : Bool) (offset k i i' : Nat) : Prop :=
  if flip then i + i' + k = offset else i' = offset + i

/-- The two sets of corners are paired by these maps of the rows and of the columns. -/
structure Image (flipRows flipColumns : Bool) (down across : Nat) (p q : Corners) : Prop where
  side : p.side = q.side
  forth : ∀ r c, p.Has r c → ∃ r' c',
    Paired flipRows down p.side r r' ∧ Paired flipColumns across p.side c c' ∧ q.Has r' c'
  back : ∀ r' c', q.Has r' c' → ∃ r c,
    Paired flipRows down p.side r r' ∧ Paired flipColumns across p.side c c' ∧ p.Has r c

section
variable {flip flipRows flipColumns : Bool} {offset down across k i i' r r' c c' : Nat}

theorem Paired.eq_iff {j j' : Nat} (h : Paired flip offset k i i')
    (h' : Paired flip offset k j j') : i = j ↔ i' = j' := by
  cases flip <;> simp [Paired] at h h' <;> omega

theorem Paired.overlap (small : Paired flip offset k r r')
    (large : Paired flip offset (k + 1) i i') :
    r < i + (k + 1) ∧ i < r + k ↔ r' < i' + (k + 1) ∧ i' < r' + k := by
  cases flip <;> simp [Paired] at small large <;> omega

theorem Paired.succ_iff : Paired flip offset (k + 1) i i' ↔
    Paired flip offset k i (i' + flip.toNat) ∧
      Paired flip offset k (i + 1) (i' + (!flip).toNat) := by
  cases flip <;> simp [Paired] <;> omega

theorem Image.has_iff (h : Image flipRows flipColumns down across p q)
    (row : Paired flipRows down p.side r r') (column : Paired flipColumns across p.side c c') :
    p.Has r c ↔ q.Has r' c' := by
  constructor
  · intro corner
    obtain ⟨_, _, row', column', image⟩ := h.forth r c corner
    rwa [(row.eq_iff row').1 rfl, (column.eq_iff column').1 rfl]
  · intro corner
    obtain ⟨_, _, row', column', image⟩ := h.back r' c' corner
    rwa [(row.eq_iff row').2 rfl, (column.eq_iff column').2 rfl]

theorem Paired.exists_forth {a b : Nat} (first : Paired flip offset k i a)
    (second : Paired flip offset k (i + 1) b) : Paired flip offset (k + 1) i (min a b) := by
  cases flip <;> simp [Paired] at * <;> omega

theorem Paired.exists_back {a b : Nat} (first : Paired flip offset k a i')
    (second : Paired flip offset k b (i' + 1)) : Paired flip offset (k + 1) (min a b) i' := by
  cases flip <;> simp [Paired] at * <;> omega

theorem Image.child (h : Image flipRows flipColumns down across p q)
    (row : Paired flipRows down p.side r r') (column : Paired flipColumns across p.side c c') :
    Image flipRows flipColumns down across (p.child r c) (q.child r' c') := by
  have same : ∀ {i j i' j'}, Paired flipRows down (p.side + 1) i i' →
      Paired flipColumns across (p.side + 1) j j' →
      ((p.child r c).Has i j ↔ (q.child r' c').Has i' j') := by
    intro i j i' j' hi hj
    have ⟨i₀, i₁⟩ := Paired.succ_iff.1 hi
    have ⟨j₀, j₁⟩ := Paired.succ_iff.1 hj
    rw [has_child, has_child, ← h.side]
    refine and_congr ?_ (not_congr ?_)
    · rw [has_eroded, has_eroded, h.has_iff i₀ j₀, h.has_iff i₁ j₀,
        h.has_iff i₀ j₁, h.has_iff i₁ j₁]
      cases flipRows <;> cases flipColumns <;> simp [and_comm, and_left_comm, and_assoc]
    · simpa only [Meets, and_assoc] using and_congr (row.overlap hi) (column.overlap hj)
  refine ⟨congrArg (· + 1) h.side, fun i j corner => ?_, fun i j corner => ?_⟩
  all_goals have ⟨first, _, _, last⟩ := has_eroded.1 (has_child.1 corner).1
  · obtain ⟨_, _, i₀, j₀, -⟩ := h.forth _ _ first
    obtain ⟨_, _, i₁, j₁, -⟩ := h.forth _ _ last
    have hi := i₀.exists_forth i₁; have hj := j₀.exists_forth j₁
    exact ⟨_, _, hi, hj, (same hi hj).1 corner⟩
  · obtain ⟨_, _, i₀, j₀, -⟩ := h.back _ _ first
    obtain ⟨_, _, i₁, j₁, -⟩ := h.back _ _ last
    have hi := i₀.exists_back i₁; have hj := j₀.exists_back j₁
    exact ⟨_, _, hi, hj, (same hi hj).2 corner⟩

theorem Image.value_eq (h : Image flipRows flipColumns down across p q) :
    (game misere).value s p = (game misere).value s q := by
  refine Game.value_eq_of_bisimulation (Image flipRows flipColumns down across)
    (fun _ _ _ _ => rfl) ?_ ?_ h
  · rintro p q _ h ⟨r, c, corner, rfl⟩
    obtain ⟨r', c', row, column, image⟩ := h.forth r c corner
    exact ⟨_, ⟨r', c', image, rfl⟩, h.child row column⟩
  · rintro p q _ h ⟨r', c', corner, rfl⟩
    obtain ⟨r, c, row, column, image⟩ := h.back r' c' corner
    exact ⟨_, ⟨r, c, image, rfl⟩, h.child row column⟩

end

def flipped (p : Corners) (flipRows flipColumns : Bool) : Corners :=
  { p with rows := p.rows.flipped p.rows.frame flipRows flipColumns }

theorem value_flipped {flipRows flipColumns : Bool} :
    (game misere).value s (p.flipped flipRows flipColumns) = (game misere).value s p := by
  have forth : ∀ (flip : Bool) {first stop i : Nat}, i < stop - first →
      Paired flip (if flip then stop - 1 + p.side else first) p.side i
        (if flip then stop - 1 - i else first + i) := by
    intro flip _ _ _ _; cases flip <;> simp [Paired]; omega
  have back : ∀ (flip : Bool) {first stop i' : Nat}, first ≤ i' → i' < stop →
      ∃ i, i < stop - first ∧ (if flip then stop - 1 - i else first + i) = i' := by
    intro flip first stop i' _ _
    cases flip
    · exact ⟨i' - first, by simp; omega⟩
    · exact ⟨stop - 1 - i', by simp; omega⟩
  refine Image.value_eq (flipRows := flipRows) (flipColumns := flipColumns)
    (down := if flipRows then p.rows.frame.bottom - 1 + p.side else p.rows.frame.top)
    (across := if flipColumns then p.rows.frame.right - 1 + p.side else p.rows.frame.left)
    ⟨rfl, fun r c corner => ?_, fun r' c' corner => ?_⟩
  · have ⟨hr, hc, image⟩ := Rows.has_flipped.1 corner
    exact ⟨_, _, forth flipRows hr, forth flipColumns hc, image⟩
  · have ⟨top, bottom, left, right⟩ := corner.in_frame
    obtain ⟨r, hr, rfl⟩ := back flipRows top bottom
    obtain ⟨c, hc, rfl⟩ := back flipColumns left right
    exact ⟨r, c, forth flipRows hr, forth flipColumns hc, Rows.has_flipped.2 ⟨hr, hc, corner⟩⟩

/-- The bits of a symmetry reverse the columns, reverse the rows, and then exchange the two. -/
def image (p : Corners) (symmetry : Nat) : Corners :=
  let q := p.flipped (Mask.has symmetry 1) (Mask.has symmetry 0)
  if Mask.has symmetry 2 then q.transposed else q

theorem value_image {symmetry : Nat} :
    (game misere).value s (p.image symmetry) = (game misere).value s p := by
  simp only [image]; split <;> simp only [value_transposed, value_flipped]

end Squares.Corners
