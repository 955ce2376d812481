import Checker.Rows
import Theory.Outcome

/-! # Growing squares, played on the corners of the places where the next square fits -/

namespace Squares

structure Corners where
  side : Nat
  rows : Rows
  side_pos : 0 < side
  deriving DecidableEq

/-- Two squares, each given by its side and its corner, share a cell. -/
def Meets (k r c k' r' c' : Nat) : Prop := r < r' + k' ∧ r' < r + k ∧ c < c' + k' ∧ c' < c + k

/-- The corners of the squares of side `other` that meet every square of this `side` whose corner
is in the box. -/
@[inline] def meetingAll (box : Box) (side other : Nat) : Box :=
  ⟨box.bottom - other, box.top + side, box.right - other, box.left + side⟩

theorem meets_of_meetingAll {box : Box} {side other r c r' c' : Nat} (inside : box.Has r c)
    (h : (meetingAll box side other).Has r' c') : Meets side r c other r' c' := by
  simp only [meetingAll, Box.Has, Meets] at *; omega

@[inline] def meeting (side r c other : Nat) : Box := meetingAll ⟨r, r + 1, c, c + 1⟩ side other

theorem has_meeting {side r c other r' c' : Nat} :
    (meeting side r c other).Has r' c' ↔ Meets side r c other r' c' := by
  simp only [meeting, meetingAll, Box.Has, Meets]; omega

namespace Corners
variable {p : Corners} {r c i j : Nat}

abbrev Has (p : Corners) (r c : Nat) : Prop := p.rows.Has r c

/-- The position for the next side, were nothing drawn now. -/
def eroded (p : Corners) : Corners where
  side := p.side + 1
  side_pos := Nat.succ_pos _
  rows := .ofFn (p.rows.height - 1) fun r =>
    let both := p.rows.row r &&& p.rows.row (r + 1)
    both &&& both >>> 1

theorem has_eroded : p.eroded.Has i j ↔
    p.Has i j ∧ p.Has (i + 1) j ∧ p.Has i (j + 1) ∧ p.Has (i + 1) (j + 1) := by
  have := @Rows.Has.lt_height p.rows (i + 1) j
  simp only [Has, eroded, Rows.has_ofFn]
  simp only [Rows.Has, Nat.testBit_and, Nat.testBit_shiftRight, Nat.add_comm 1, Bool.and_eq_true]
    at this ⊢
  grind

@[inline] def without (p : Corners) (box : Box) : Corners := { p with rows := p.rows.without box }

/-- Without the squares that meet one that is smaller by 1, drawn at this corner. -/
def avoiding (p : Corners) (r c : Nat) : Corners := p.without (meeting (p.side - 1) r c p.side)

def child (p : Corners) (r c : Nat) : Corners := p.eroded.avoiding r c

theorem side_child : (p.child r c).side = p.side + 1 := rfl

theorem has_child :
    (p.child r c).Has i j ↔ p.eroded.Has i j ∧ ¬ Meets p.side r c (p.side + 1) i j :=
  Rows.has_without.trans (and_congr_right' (not_congr has_meeting))

/-- The corners of the squares of side `other` that meet every square of the position. -/
def blockers (p : Corners) (other : Nat) : Box :=
  if p.rows.height = 0 then ⟨0, 40, 0, 40⟩ else meetingAll p.rows.frame p.side other

theorem meets_of_blockers {other : Nat} (h : (p.blockers other).Has r c) (corner : p.Has i j) :
    Meets other r c p.side i j := by
  rw [blockers, if_neg (Nat.ne_zero_of_lt corner.lt_height)] at h
  have := meets_of_meetingAll corner.in_frame h
  simp only [Meets] at *; omega

def game (misere : Bool) : Game Corners where
  move p q := ∃ r c, p.Has r c ∧ p.child r c = q
  ending _ := noMove misere

instance (misere : Bool) : (game misere).Ends := by
  refine ⟨fun p => p.rows.height, ?_⟩
  rintro p _ ⟨r, c, corner, rfl⟩
  have : (p.child r c).rows.height ≤ p.eroded.rows.height := Rows.height_ofFn ..
  have : p.eroded.rows.height ≤ p.rows.height - 1 := Rows.height_ofFn ..
  have := corner.lt_height
  show (p.child r c).rows.height < p.rows.height
  omega

def hasFinish (p : Corners) : Bool := p.rows.meets (p.eroded.blockers p.side)

/-- A move that meets every place for the next square ends the game. -/
theorem finish_sound (misere : Bool) (h : p.hasFinish = true) :
    ∃ q, (game misere).move p q ∧ (game misere).Over q := by
  obtain ⟨r, c, corner, blocks⟩ := Rows.exists_of_meets h
  refine ⟨_, ⟨r, c, corner, rfl⟩, fun _ ⟨i, j, left, _⟩ => ?_⟩
  exact (has_child.1 left).2 (meets_of_blockers blocks (has_child.1 left).1)

end Corners
end Squares
