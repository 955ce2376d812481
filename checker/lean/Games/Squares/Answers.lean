import Checker.Parser
import Games.Squares.Erosion

/-! # Lists of answers: a strategy in which one reply answers a rectangle of moves -/

open Parser

namespace Squares

structure Square where
  (side row column : Nat)
  side_pos : 0 < side := by omega

/-- The square of a reply to a move in `p`. -/
def Corners.reply (p : Corners) (row column : Nat) : Square := { side := p.side + 1, row, column }

variable {p q after inner : Corners} {X : Nat → Nat → Prop} {zone zone' : List Square}
  {r c a b : Nat}

/-- `q` is `p` without the corners whose squares meet the cells `X`. -/
def Less (p : Corners) (X : Nat → Nat → Prop) (q : Corners) : Prop :=
  q.side = p.side ∧ ∀ r c, q.Has r c ↔ p.Has r c ∧ Misses X p.side r c

theorem Less.child (h : Less p X q) (r c : Nat) :
    Less p.eroded (fun a b => X a b ∨ InSquare p.side r c a b) (q.child r c) := by
  refine ⟨congrArg (· + 1) h.1, fun i j => ?_⟩
  simp only [Corners.has_child, Corners.has_eroded, h.1, h.2,
    show p.eroded.side = p.side + 1 from rfl, misses_drawn p.side_pos (Nat.succ_pos p.side),
    misses_succ (X := X) p.side_pos]
  grind

def Spares (X : Nat → Nat → Prop) (zone : List Square) : Prop :=
  ∀ z ∈ zone, Misses X z.side z.row z.column

/-- The position is lost, whatever is taken from it outside the zone. -/
def Refutes (p : Corners) (zone : List Square) : Prop :=
  ∀ X q, Spares X zone → Less p X q → (Corners.game false).Lost q

/-- The move leaves a win, whatever is taken outside the zone. -/
def Answered (p : Corners) (zone : List Square) (r c : Nat) : Prop :=
  ∀ X q, Spares X zone → Less p X q → (Corners.game false).Won (q.child r c)

theorem Answered.mono (h : Answered p zone r c) (subset : ∀ z ∈ zone, z ∈ zone') :
    Answered p zone' r c := fun X q spares => h X q fun z mem => spares z (subset z mem)

theorem refutes_of_answered (h : ∀ r c, p.Has r c → Answered p zone r c) : Refutes p zone :=
  fun X q spares less => ⟨fun _ => rfl, fun _ ⟨r, c, corner, e⟩ =>
    e ▸ h r c ((less.2 r c).1 corner).1 X q spares less⟩

/-- `inner` need agree with what the reply leaves only where the move does not reach. -/
theorem answered_of_reply (reply : p.eroded.Has a b) (refutes : Refutes inner zone)
    (side : inner.side = p.side + 2)
    (agrees : ∀ i j, ¬ Meets p.side r c (p.side + 2) i j →
      (inner.Has i j ↔ (p.eroded.child a b).Has i j))
    (apart : ∀ z ∈ p.reply a b :: zone, ¬ Meets z.side z.row z.column p.side r c) :
    Answered p (p.reply a b :: zone) r c := by
  intro X q spares less
  have spares' : Spares (fun i j => X i j ∨ InSquare p.side r c i j) (p.reply a b :: zone) := by
    refine fun z mem => (misses_drawn p.side_pos z.side_pos).2 ⟨spares z mem, ?_⟩
    have := apart z mem
    simp only [Meets] at this ⊢; omega
  have ⟨first, others⟩ := List.forall_mem_cons.1 spares'
  have once := less.child r c
  refine .move ⟨a, b, (once.2 a b).2 ⟨reply, first⟩, rfl⟩ (refutes _ _ others ⟨?_, fun i j => ?_⟩)
  · rw [side, Corners.side_child, Corners.side_child, less.1]
  · have agrees := agrees i j
    rw [Corners.has_child] at agrees
    rw [(once.child a b).2, side, show p.eroded.eroded.side = p.side + 2 from rfl,
      misses_drawn p.eroded.side_pos (by omega), misses_drawn p.side_pos (by omega)]
    rw [show p.eroded.side + 1 = p.side + 2 from rfl] at agrees
    grind

def Corners.readCorner (p : Corners) : Parser {corner : Nat × Nat // p.Has corner.1 corner.2} := do
  let r ← byte
  let c ← byte
  if h : p.Has r c then pure ⟨(r, c), h⟩ else reject "the move is illegal"

/-- The corners whose squares of this side meet no square of the zone. -/
def clearOf (side : Nat) (rows : Rows) : List Square → Rows
  | [] => rows
  | z :: zone => clearOf side (rows.without (meeting z.side z.row z.column side)) zone

theorem of_clearOf {side : Nat} {rows : Rows} (h : (clearOf side rows zone).Has r c) :
    rows.Has r c ∧ ∀ z ∈ zone, ¬ Meets z.side z.row z.column side r c := by
  induction zone generalizing rows with
  | nil => exact ⟨h, nofun⟩
  | cons z zone ih =>
    have ⟨left, others⟩ := ih h
    rw [Rows.has_without, has_meeting] at left
    exact ⟨left.1, List.forall_mem_cons.2 ⟨left.2, others⟩⟩

/-- An answer covers the moves in its box that meet no square of its zone. -/
structure Answer (p : Corners) where
  box : Box
  zone : List Square
  covers : ∀ r c, box.Has r c → (∀ z ∈ zone, ¬ Meets z.side z.row z.column p.side r c) →
    Answered p zone r c

def Answer.last (reply : p.eroded.Has a b) (after : Corners) (e : after = p.eroded.child a b) :
    Answer p where
  box := after.blockers p.side
  zone := [p.reply a b]
  covers r c inside := by
    subst e
    have none : ∀ i j, ¬ Rows.Has ⟨#[]⟩ i j := fun _ _ h => Nat.not_lt_zero _ h.lt_height
    exact answered_of_reply (inner := ⟨p.side + 2, ⟨#[]⟩, by omega⟩) reply
      (refutes_of_answered fun i j h => (none i j h).elim) rfl
      fun i j apart => iff_of_false (none i j) fun h => apart (Corners.meets_of_blockers inside h)

def Answer.further (reply : p.eroded.Has a b) (box : Box) (zone : List Square)
    (refutes : Refutes ((p.eroded.child a b).without (meetingAll box p.side (p.side + 2))) zone) :
    Answer p where
  box
  zone := p.reply a b :: zone
  covers _ _ inside := answered_of_reply reply refutes rfl fun _ _ apart =>
    Rows.has_without.trans (and_iff_left fun h => apart (meets_of_meetingAll inside h))

/-- Reads a list of answers, and gives all its replies. -/
abbrev ListReader := (p : Corners) → Parser {zone // Refutes p zone}

/-- `replies` and `later` are the position eroded once and twice. -/
def readAnswer (list : ListReader) (p replies later : Corners) (once : replies = p.eroded)
    (twice : later = p.eroded.eroded) (isLast : Bool) : Parser (Answer p) := do
  let ⟨(a, b), reply⟩ ← replies.readCorner
  let after := later.avoiding a b
  if isLast then return .last (once ▸ reply) after (by subst twice; rfl)
  let top ← below 40
  let bottom ← below 40
  let left ← below 40
  let right ← below 40
  let box : Box := ⟨top, bottom + 1, left, right + 1⟩
  let ⟨zone, refutes⟩ ← list (after.without (meetingAll box p.side (p.side + 2)))
  return .further (a := a) (b := b) (once ▸ reply) box zone (by subst twice; exact refutes)

def readAnswers (p : Corners) (answer : Bool → Parser (Answer p)) (unanswered : Rows)
    (zone : List Square) (sofar : ∀ r c, p.Has r c → unanswered.Has r c ∨ Answered p zone r c) :
    Nat → Parser {zone // Refutes p zone}
  | 0 => reject "the bytes stop too soon"
  | most + 1 => do
    let kind ← below 3
    if kind = 0 then
      let ⟨empty⟩ ← require (unanswered.height = 0) "a move has no answer"
      return ⟨zone, refutes_of_answered fun r c corner =>
        (sofar r c corner).resolve_left fun h => Nat.ne_zero_of_lt h.lt_height empty⟩
    let next ← answer (kind = 1)
    let covered := clearOf p.side (unanswered.within next.box) next.zone
    readAnswers p answer (unanswered.diff covered) (next.zone ++ zone) (fun r c corner => by
      obtain waiting | done := sofar r c corner
      · by_cases h : covered.Has r c
        · have ⟨inside, apart⟩ := of_clearOf h
          exact .inr ((next.covers r c (Rows.has_within.1 inside).2 apart).mono
            fun _ => List.mem_append_left _)
        · exact .inl (Rows.has_diff.2 ⟨waiting, h⟩)
      · exact .inr (done.mono fun _ => List.mem_append_right _)) most

/-- The number bounds the nesting. Each level needs a larger square that fits. -/
def readList : Nat → ListReader
  | 0, _ => reject "the move is illegal"
  | depth + 1, p => do
    let replies := p.eroded
    readAnswers p (readAnswer (readList depth) p replies replies.eroded rfl rfl) p.rows []
      (fun _ _ => .inl) (← remaining)

theorem Refutes.lost (h : Refutes p zone) : (Corners.game false).Lost p :=
  h (fun _ _ => False) p (fun _ _ _ _ _ => id)
    ⟨rfl, fun _ _ => (and_iff_left fun _ _ _ => id).symm⟩

end Squares
