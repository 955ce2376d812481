import Checker.Rules
import Games.Snake.Bound
import Games.Snake.SafePath

/-! # The hooks of snake, as `docs/lemmas/snake.md` gives them -/

open Parser

namespace Snake

structure Board where
  free : Rows
  mover : Cell
  other : Cell
  deriving DecidableEq

namespace Board
variable {misere : Bool} {p : Board}

def view (p : Board) : Position := ⟨listed p.free, p.mover, p.other⟩

noncomputable abbrev value (misere : Bool) (p : Board) : Int := (game misere).value .winLoss p.view

def child (p : Board) (direction : Nat) : Option Board :=
  (step p.mover direction).bind fun c =>
    if has p.free c then some ⟨erase p.free c, p.other, c⟩ else none

theorem value_stepTo (c : Cell) :
    (game misere).value .winLoss (p.view.stepTo c) = value misere ⟨erase p.free c, p.other, c⟩ :=
  value_congr rfl rfl fun _ => by simp only [mem_stepTo, view, mem_listed, has_erase]

theorem child_legal {direction : Nat} {q : Board} (h : p.child direction = some q) :
    ∃ child, (game misere).move p.view child ∧ (game misere).value .winLoss child = q.value misere := by
  simp only [child, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨c, stepped, free, rfl⟩ := h
  exact ⟨_, ⟨c, mem_listed.2 free, beside_of_step stepped, rfl⟩, value_stepTo c⟩

/-- The heads, and the free cells that they can reach. -/
def live (p : Board) : Parser {live : Rows //
    has live p.mover = true ∧ has live p.other = true ∧ Closed (has live ·) (· ∈ p.view.free)} :=
  match flooded (ofList [p.mover, p.other]) p.free 256 with
  | none => reject "the board is too large"
  | some ⟨live, heads, closed⟩ => pure ⟨live, heads _ (has_ofList.2 (.head _)),
      heads _ (has_ofList.2 (.tail _ (.head _))),
      fun a b inside beside free => closed a b inside beside (mem_listed.1 free)⟩

def freeIn (p : Board) (live : Rows) : Rows := live.diff (live.diff p.free)

theorem has_freeIn {live : Rows} {c : Cell} :
    has (p.freeIn live) c = true ↔ has live c = true ∧ c ∈ p.view.free := by
  simp only [freeIn, view, mem_listed, has_iff, Rows.has_diff]; grind

def same (p : Board) : Parser Board := do
  let symmetry ← byte
  let _ ← require (symmetry < 8) "there is no such symmetry"
  let live ← p.live
  let box := live.1.frame
  return ⟨turnAll box symmetry (p.freeIn live), turn box symmetry p.mover, turn box symmetry p.other⟩

theorem same_sound : p.same.Ensures (·.value misere = p.value misere) :=
  .skip fun symmetry => .skip fun _ => .skip fun ⟨live, mover, other, closed⟩ => .pure <| .symm <|
    Image.value_eq (rigid_turn live symmetry) ⟨⟨mover, rfl⟩, ⟨other, rfl⟩, closed, fun b => by
      refine mem_listed.trans (has_turnAll.trans (exists_congr fun a => ?_))
      rw [has_freeIn, and_assoc]
      exact and_iff_right_of_imp fun h => (has_iff.1 h.1).in_frame⟩

def pairing (p : Board) : Parser (PLift ((game false).Lost p.view)) := do
  let symmetry ← byte
  let _ ← require (symmetry < 8) "there is no such symmetry"
  let ⟨live, mover, _, closed⟩ ← p.live
  let box := live.frame
  let free := p.freeIn live
  let image (c : Cell) := ((turn box symmetry c).1 + box.top, (turn box symmetry c).2 + box.left)
  let ⟨heads⟩ ← require (image p.mover = p.other ∧ image p.other = p.mover)
    "the symmetry does not swap the heads"
  let ⟨pairs⟩ ← require (∀ c ∈ listed free, has free (image c) ∧ image c ≠ c ∧ image (image c) = c)
    "the symmetry does not pair the free cells"
  return ⟨lost_of_pairing (f := image) (live := (has live ·))
    (fun a b ha hb => by
      rw [← (rigid_turn live symmetry a b ha hb).1, ← (rigid_turn live symmetry a b ha hb).2]
      simp only [image, box, Beside, Prod.ext_iff]; omega)
    closed ⟨mover, heads.1⟩ fun c isFree inside =>
      have paired := pairs c (mem_listed.2 (has_freeIn.2 ⟨inside, isFree⟩))
      ⟨(has_freeIn.1 paired.1).2, paired.2⟩⟩

/-- The path is that of the player who is not to move. -/
def outlasted (p : Board) (directions : List Nat) : Parser (PLift ((game false).Lost p.view)) :=
  match followed : follow p.free (ofList [p.mover]) false p.other.1 p.other.2 directions with
  | none => reject "the path leaves the free cells, or the opponent can reach it in time"
  | some rest => do
    let ⟨painted⟩ ← require (has p.free p.mover ≠ true) "a head is on a free cell"
    let ⟨limited⟩ ← require (isLimited rest p.mover directions.length) "the path is too short"
    return ⟨Ahead.lost (p := p.view) (ahead_of_follow followed nofun)
      (has_ofList.2 (.head _)) (mt mem_listed.1 painted)
      (fun _ => mem_listed.1) (fun _ free _ => mem_listed.2 free)
      (fun path h => limited_of_isLimited limited path (h.mono fun _ => And.right)) (Nat.le_refl _)⟩

theorem value_eq_zero : (game false).Lost p.view ↔ p.value false = 0 :=
  Game.lost_iff_value (s := .winLoss) fun _ _ => nofun

/-- Reads a safe path or a pairing. A winner who is to move takes the first step of the path. -/
def winner (p : Board) (won : Bool) : Parser (PLift (p.value false ≠ 0 ↔ won = true)) := do
  let length ← below 226
  let directions : Parser (List Nat) := do
    let data ← packed (2 * length)
    return (List.range length).map fun i => (data.get! (i / 4)).toNat >>> (2 * (i % 4)) % 4
  match verdict : won with
  | false =>
    let ⟨lost⟩ ← (if length = 225 then p.pairing else directions >>= p.outlasted)
    return ⟨iff_of_false (not_not_intro (value_eq_zero.1 lost)) (by simp [verdict])⟩
  | true =>
    let _ ← require (length < 225) "a pairing proves only a loss"
    let first :: directions ← directions | reject "the path is too short"
    match moved : p.child first with
    | none => reject "the path leaves the free cells"
    | some q =>
      let ⟨lost⟩ ← q.outlasted directions
      return ⟨by
        obtain ⟨child, move, equal⟩ := child_legal (misere := false) moved
        have := ((game false).solves .winLoss p.view).2.2
          (.inl ⟨child, move, equal.trans (value_eq_zero.1 lost)⟩)
        simp [value, this, verdict]⟩

def read : Parser Board := do
  let cell : Parser Cell := do
    let code ← byte
    if code / 16 < 15 ∧ code % 16 < 15 then pure (code / 16, code % 16)
    else reject "a cell is off the board"
  let mover ← cell
  let other ← cell
  let size ← byte
  let (height, width) := (size / 16, size % 16)
  let data ← packed (height * width)
  let free := Rows.ofFn height fun r => bitsAt data (r * width) width
  let _ ← require (free.height = height ∧ width = if height = 0 then 0 else free.frame.right)
    "a statement is not in its one encoding"
  let _ ← require (mover ≠ other ∧ !has free mover ∧ !has free other)
    "each head needs a painted cell of its own"
  return ⟨free, mover, other⟩

end Board

def rules (misere : Bool) : Rules Board where
  scoring := .winLoss
  read := Board.read
  hash p := p.free.hash + (256 * Search.index p.mover + Search.index p.other).toUInt64
  moves p := [0, 1, 2, 3].filterMap p.child
  ending _ := noMove misere
  same := Board.same
  lemma t :=
    if misere = false ∧ t.goal = 0 then do let _ ← t.position.winner t.won; return []
    else reject "the lemmas only name the winner of normal play"

theorem rules_lists (misere : Bool) : (rules misere).Lists (game misere) Board.view where
  ends := inferInstance
  ending _ _ := rfl
  legal _ _ listed := have ⟨_, _, h⟩ := List.mem_filterMap.1 listed; Board.child_legal h
  complete := by
    rintro p _ ⟨c, free, beside, rfl⟩
    have ⟨direction, mem, stepped⟩ := Beside.exists_step (a := p.mover) beside
    exact ⟨_, List.mem_filterMap.2 ⟨direction, mem,
      by simp [Board.child, stepped, mem_listed.1 free]⟩, Board.value_stepTo c⟩

theorem rules_sound (misere : Bool) : (rules misere).Sound (game misere) Board.view where
  toLists := rules_lists misere
  play := (rules_lists misere).play_by_index
  finish _ := (rules_lists misere).finish_by_search
  same _ := Board.same_sound
  parts := nofun
  bounds := nofun
  lemma t _ := .ite
    (by rintro ⟨rfl, goal⟩
        exact .skip fun verdict => .pure fun _ => by rw [Statement.Holds, goal]; exact verdict.down)
    fun _ => .reject

end Snake
