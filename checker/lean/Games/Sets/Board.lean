import Games.Sets.Cells
import Statement.SetGame
import Theory.Outcome
import Theory.Transfer

/-! # The game that the lemmas are about: the rules on sets of bits, with spare cells -/

namespace Sets
open SetGame (Player mover)

structure Move where
  (take block : Cells)
  turn : Option Nat
  player : Option Player
  after : Option Cells
  deriving DecidableEq

structure Board where
  cellCount : Nat
  moves : List Move
  (keepFree ownToWin ownToLose : List Cells)
  noMove : Result
  takes : ∀ m ∈ moves, ∃ c, c ∈ m.take
  /-- The cells of the `keep_free` sets, of the owning sets, and of every `after`. -/
  (kept owned awaited : Cells)
  lastTurn : Nat
  (hasTurn hasPlayer hasAfter : Bool)
  in_kept : ∀ s ∈ keepFree, s ⊆ kept
  in_owned : ∀ s ∈ ownToWin ++ ownToLose, s ⊆ owned
  turns : ∀ m ∈ moves, ∀ t, m.turn = some t → hasTurn ∧ t ≤ lastTurn
  players : ∀ m ∈ moves, ∀ x, m.player = some x → hasPlayer
  afters : ∀ m ∈ moves, ∀ a, m.after = some a → hasAfter ∧ a ⊆ awaited

structure Position where
  free : Cells
  /-- These count as free in a `keep_free` set, and nowhere else. -/
  spare : Cells
  (mine theirs myPrevious theirPrevious : Cells)
  turn : Nat
  /-- Whether the player to move has won, if an owning set has ended the game. -/
  ended : Option Bool
  deriving DecidableEq

@[inline] def Move.removed (m : Move) : Cells := m.take ∪ m.block

@[simp, grind =] theorem Move.mem_removed {m : Move} {c : Nat} :
    c ∈ m.removed ↔ c ∈ m.take ∨ c ∈ m.block := Cells.mem_union

/-- Its cells are free, and its turn is not past. -/
@[inline] def Move.isOpen (m : Move) (p : Position) : Bool :=
  m.turn.all (p.turn ≤ ·) && decide (m.take ⊆ p.free)

theorem Move.isOpen_iff {m : Move} {p : Position} :
    m.isOpen p ↔ (∀ t, m.turn = some t → p.turn ≤ t) ∧ m.take ⊆ p.free := by
  simp [isOpen, Option.all_eq_true]

theorem Move.isOpen_earlier {m : Move} {p q : Position} (h : m.isOpen q) (turn : p.turn ≤ q.turn)
    (free : q.free ⊆ p.free) : m.isOpen p :=
  have ⟨due, within⟩ := isOpen_iff.1 h
  isOpen_iff.2 ⟨fun t e => Nat.le_trans turn (due t e), fun c h => free c (within c h)⟩

namespace Board
variable (b : Board)

@[inline] def keeps (p : Position) (m : Move) : Bool :=
  b.keepFree.isEmpty || (p.free \ m.removed ∪ p.spare).meetsAll b.keepFree

theorem keeps_iff {b : Board} {p : Position} {m : Move} :
    b.keeps p m ↔ ∀ s ∈ b.keepFree, s.Meets (p.free \ m.removed ∪ p.spare) := by
  simp +contextual [keeps]

structure Legal (p : Position) (m : Move) : Prop where
  going : p.ended = none
  turn : ∀ t, m.turn = some t → t = p.turn
  player : ∀ x, m.player = some x → x = mover p.turn
  after : ∀ a, m.after = some a → a.Meets p.myPrevious
  free : m.take ⊆ p.free
  keeps : ∀ s ∈ b.keepFree, s.Meets (p.free \ m.removed ∪ p.spare)

@[inline] def isLegal (p : Position) (m : Move) : Bool :=
  p.ended.isNone && m.turn.all (· = p.turn) && m.player.all (· = mover p.turn) &&
    m.after.all (·.Meets p.myPrevious) && decide (m.take ⊆ p.free) && b.keeps p m

theorem isLegal_iff {b : Board} {p : Position} {m : Move} : b.isLegal p m ↔ b.Legal p m := by
  simp only [isLegal, Bool.and_eq_true, Option.all_eq_true, decide_eq_true_eq, keeps_iff,
    Option.isNone_iff_eq_none, and_assoc]
  exact ⟨fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩, fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩⟩

theorem Legal.isOpen {b : Board} {p : Position} {m : Move} (h : b.Legal p m) : m.isOpen p :=
  Move.isOpen_iff.2 ⟨fun t e => Nat.le_of_eq (h.turn t e).symm, h.free⟩

/-- Whether the opponent of a player who owns these cells has won, if that ends the game. -/
@[inline] def verdict (owned : Cells) : Option Bool :=
  if owned.includesAny b.ownToLose then some true
  else if owned.includesAny b.ownToWin then some false
  else none

@[inline] def play (p : Position) (m : Move) : Position where
  free := p.free \ m.removed
  spare := p.spare
  mine := p.theirs
  theirs := p.mine ∪ m.take
  myPrevious := p.theirPrevious
  theirPrevious := m.take
  turn := p.turn + 1
  ended := b.verdict (p.mine ∪ m.take)

def scoring : Scoring :=
  if b.noMove = .draw then .race
  else if b.noMove = .loss ∧ !b.hasPlayer ∧ !b.hasAfter ∧ b.ownToWin.isEmpty ∧ b.ownToLose.isEmpty
  then .grundy
  else .winLoss

theorem of_grundy {b : Board} (h : b.scoring = .grundy) : b.noMove = .loss ∧ b.hasPlayer = false ∧
    b.hasAfter = false ∧ b.ownToWin = [] ∧ b.ownToLose = [] := by
  grind [scoring]

theorem race_iff {b : Board} : b.scoring = .race ↔ b.noMove = .draw := by
  grind [scoring]

/-- Under Grundy scoring there is no owning set, so `ended` means nothing. -/
def ending : Option Bool → Result
  | none => b.noMove
  | some won => if won ∧ b.scoring ≠ .grundy then .win else .loss

def game : Game Position where
  move p q := ∃ m ∈ b.moves, b.Legal p m ∧ q = b.play p m
  ending p := b.ending p.ended

instance : b.game.Ends := ⟨fun p => p.free.bits, by
  rintro p _ ⟨m, mem, legal, rfl⟩
  obtain ⟨c, taken⟩ := b.takes m mem
  exact Cells.bits_diff_lt ⟨c, legal.free c taken, Move.mem_removed.2 (.inl taken)⟩⟩

theorem admits (ended : Option Bool) : b.scoring.Admits (b.ending ended) := by
  have := @race_iff b
  have := @of_grundy b
  cases h : b.scoring <;> cases ended <;> simp only [Scoring.Admits, ending] <;> grind

theorem over_of_ended {b : Board} {p : Position} (h : p.ended ≠ none) : b.game.Over p :=
  fun _ ⟨_, _, legal, _⟩ => h legal.going

end Board
end Sets
