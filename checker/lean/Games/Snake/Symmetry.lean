import Games.Snake.Cells
import Theory.Outcome
import Theory.Transfer

/-! # Dropping cells out of reach, turning the rest, and pairing -/

namespace Snake
variable {misere : Bool} {s : Scoring} {p q : Position} {a b c : Cell}

theorem mem_stepTo : a ∈ (p.stepTo c).free ↔ a ∈ p.free ∧ a ≠ c := by simp [Position.stepTo]

instance : (game misere).Ends :=
  ⟨fun p => p.free.length, by
    rintro p _ ⟨c, free, -, rfl⟩
    exact List.length_filter_lt_length_iff_exists.2 ⟨c, free, by simp⟩⟩

/-- On these cells the map is one to one, and keeps which are beside which. -/
def Rigid (f : Cell → Cell) (live : Cell → Prop) : Prop :=
  ∀ a b, live a → live b → (f a = f b ↔ a = b) ∧ (Beside (f a) (f b) ↔ Beside a b)

/-- `q` is the image of a part of `p` that neither head can leave. -/
structure Image (f : Cell → Cell) (live : Cell → Prop) (p q : Position) : Prop where
  mover : live p.mover ∧ q.mover = f p.mover
  other : live p.other ∧ q.other = f p.other
  closed : Closed live (· ∈ p.free)
  free : ∀ b, b ∈ q.free ↔ ∃ a, live a ∧ a ∈ p.free ∧ f a = b

theorem Image.value_eq {f : Cell → Cell} {live : Cell → Prop} (rigid : Rigid f live)
    (h : Image f live p q) : (game misere).value s p = (game misere).value s q := by
  have step : ∀ p q c, Image f live p q → live c → Image f live (p.stepTo c) (q.stepTo (f c)) :=
    fun p q c h inside => ⟨h.other, ⟨inside, rfl⟩,
      fun a b ha beside free => h.closed a b ha beside (mem_stepTo.1 free).1, fun b => by
        have := fun a ha => (rigid a c ha inside).1
        simp only [mem_stepTo, h.free]; grind⟩
  refine Game.value_eq_of_bisimulation (Image f live) (fun _ _ _ _ => rfl) ?_ ?_ h
  · rintro p q _ h ⟨c, free, beside, rfl⟩
    have inside := h.closed _ _ h.mover.1 beside free
    exact ⟨_, ⟨f c, (h.free _).2 ⟨c, inside, free, rfl⟩,
      h.mover.2 ▸ (rigid _ _ h.mover.1 inside).2.2 beside, rfl⟩, step p q c h inside⟩
  · rintro p q _ h ⟨_, image, beside, rfl⟩
    obtain ⟨c, inside, free, rfl⟩ := (h.free _).1 image
    exact ⟨_, ⟨c, free, (rigid _ _ h.mover.1 inside).2.1 (h.mover.2 ▸ beside), rfl⟩,
      step p q c h inside⟩

theorem value_congr (mover : q.mover = p.mover) (other : q.other = p.other)
    (free : ∀ c, c ∈ q.free ↔ c ∈ p.free) : (game misere).value s p = (game misere).value s q :=
  Image.value_eq (f := id) (live := fun _ => True) (fun _ _ _ _ => ⟨.rfl, .rfl⟩)
    ⟨⟨trivial, mover⟩, ⟨trivial, other⟩, fun _ _ _ _ _ => trivial, fun b => by
      simp only [free, id, true_and, exists_eq_right]⟩

/-- The other player answers each cell with its image. -/
theorem lost_of_pairing {f : Cell → Cell} {live : Cell → Prop} (rigid : Rigid f live)
    (closed : Closed live (· ∈ p.free)) (heads : live p.mover ∧ f p.mover = p.other)
    (pairs : ∀ c ∈ p.free, live c → f c ∈ p.free ∧ f c ≠ c ∧ f (f c) = c) :
    (game false).Lost p := by
  refine Game.lost_of_answers (fun q => (live q.mover ∧ f q.mover = q.other) ∧
    ∀ c ∈ q.free, c ∈ p.free ∧ (live c → f c ∈ q.free)) (fun _ _ _ => rfl) ?_
    ⟨heads, fun c free => ⟨free, fun inside => (pairs c free inside).1⟩⟩
  rintro q _ ⟨heads, kept⟩ ⟨c, free, beside, rfl⟩
  have inside := closed _ _ heads.1 beside (kept c free).1
  have paired := pairs c (kept c free).1 inside
  refine .inr ⟨_, ⟨f c, mem_stepTo.2 ⟨(kept c free).2 inside, paired.2.1⟩, ?_, rfl⟩,
    ⟨inside, rfl⟩, fun a => ?_⟩
  · exact (heads.2 ▸ (rigid _ _ heads.1 inside).2.2 beside : Beside q.other _)
  · have := kept a; have := pairs a
    simp only [mem_stepTo]; grind

/-- The bits of a symmetry reverse the columns, reverse the rows, and then exchange the two.
The box moves to the top left. -/
def turn (box : Box) (symmetry : Nat) (c : Cell) : Cell :=
  let row := if Mask.has symmetry 1 then box.bottom - 1 - c.1 else c.1 - box.top
  let column := if Mask.has symmetry 0 then box.right - 1 - c.2 else c.2 - box.left
  if Mask.has symmetry 2 then (column, row) else (row, column)

theorem rigid_turn (live : Rows) (symmetry : Nat) :
    Rigid (turn live.frame symmetry) (has live ·) := by
  intro a b ha hb
  have ha := (has_iff.1 ha).in_frame; have hb := (has_iff.1 hb).in_frame
  have axis : ∀ (flip : Bool) {first stop i j : Nat}, first ≤ i → i < stop → first ≤ j → j < stop →
      ∀ i' j', i' = (if flip then stop - 1 - i else i - first) →
        j' = (if flip then stop - 1 - j else j - first) →
        (i' = j' ↔ i = j) ∧ (i' + 1 = j' ∨ j' + 1 = i' ↔ i + 1 = j ∨ j + 1 = i) := by
    intro flip; cases flip <;> simp only [Bool.false_eq_true, if_true, if_false] <;> omega
  have rows := axis (Mask.has symmetry 1) ha.1 ha.2.1 hb.1 hb.2.1 _ _ rfl rfl
  have columns := axis (Mask.has symmetry 0) ha.2.2.1 ha.2.2.2 hb.2.2.1 hb.2.2.2 _ _ rfl rfl
  unfold turn
  cases Mask.has symmetry 2 <;>
    simp only [Bool.false_eq_true, if_true, if_false, Beside, Prod.ext_iff, rows, columns, and_self]
  exact ⟨and_comm, or_comm⟩

def turnAll (box : Box) (symmetry : Nat) (cells : Rows) : Rows :=
  let flipped := cells.flipped box (Mask.has symmetry 1) (Mask.has symmetry 0)
  if Mask.has symmetry 2 then flipped.transposed else flipped

theorem has_turnAll {box : Box} {symmetry : Nat} {cells : Rows} :
    has (turnAll box symmetry cells) b = true ↔
      ∃ a, box.Has a.1 a.2 ∧ has cells a = true ∧ turn box symmetry a = b := by
  have flipped : ∀ (down across : Bool) r c, (cells.flipped box down across).Has r c ↔
      ∃ a : Cell, box.Has a.1 a.2 ∧ cells.Has a.1 a.2 ∧
        (if down then box.bottom - 1 - a.1 else a.1 - box.top) = r ∧
        (if across then box.right - 1 - a.2 else a.2 - box.left) = c := by
    intro down across r c
    rw [Rows.has_flipped]
    refine ⟨fun ⟨_, _, h⟩ => ⟨(if down then box.bottom - 1 - r else box.top + r,
      if across then box.right - 1 - c else box.left + c), ?_, h, ?_⟩, ?_⟩
    · cases down <;> cases across <;> simp [Box.Has] <;> omega
    · cases down <;> cases across <;> simp <;> omega
    · rintro ⟨a, ⟨_, _, _, _⟩, h, rfl, rfl⟩
      refine ⟨by grind, by grind, ?_⟩
      refine cast ?_ h
      congr 1 <;> grind
  unfold turnAll turn
  cases Mask.has symmetry 2 <;>
    simp only [has_iff, Bool.false_eq_true, if_true, if_false, Rows.has_transposed, flipped,
      Prod.ext_iff]
  exact exists_congr fun _ => and_congr_right' (and_congr_right' and_comm)

end Snake
