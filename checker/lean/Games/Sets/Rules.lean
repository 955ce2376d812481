import Checker.Rules
import Games.Sets.Bounds
import Games.Sets.Pairing
import Games.Sets.Parts
import Games.Sets.Witness

/-! # The hooks of set games, as `docs/lemmas/set-games.md` gives them -/

open Parser

namespace Sets
variable {b : Board}

/-- So many bytes, the lowest first. -/
def readBits : Nat → Parser Nat
  | 0 => pure 0
  | count + 1 => do
    let low ← byte
    return low + (← readBits count) * 256

/-- A number in its one encoding. -/
def readShortest : Parser Nat := do
  let start ← get
  let n ← number
  let stop ← get
  if stop = start + 1 ∨ (← read).get! (stop - 1) ≠ 0 then pure n
  else reject "a statement is not in its one encoding"

/-- So many cells in rising order, from `least` on. -/
def readListed (cellCount least : Nat) (cells : Cells) : Nat → Parser Cells
  | 0 => pure cells
  | count + 1 => do
    let cell ← readShortest
    let _ ← require (least ≤ cell ∧ cell < cellCount) "cells are out of range or out of order"
    readListed cellCount (cell + 1) (cells ∪ .single cell) count

def readPosition (b : Board) : Parser Position := do
  let set (isPresent : Bool) : Parser Cells :=
    if isPresent then .mk <$> readBits ((b.cellCount + 7) / 8) else pure ∅
  let previous : Parser Cells :=
    if b.hasAfter then readShortest >>= readListed b.cellCount 0 ∅ else pure ∅
  let free ← set true
  let spare ← set (b.kept ≠ ∅)
  let mine ← set (b.owned ≠ ∅)
  let theirs ← set (b.owned ≠ ∅)
  let ended ← (if b.owned ≠ ∅ then byte else pure 0)
  let myPrevious ← previous
  let theirPrevious ← previous
  let turn ← (if b.hasTurn || b.hasPlayer then readShortest else pure 1)
  let p : Position := { free, spare, mine, theirs, myPrevious, theirPrevious, turn,
                        ended := if ended = 0 then none else some (ended = 2) }
  let mover := mine ∪ myPrevious
  let other := theirs ∪ theirPrevious
  if free.bits >>> b.cellCount = 0 ∧ spare ⊆ b.kept ∧ ¬ free.Meets (spare ∪ mover ∪ other) ∧
      ¬ mover.Meets other ∧ 0 < turn ∧ ended < 3 ∧ b.forget p = p then pure p
  else reject "not a position of this board"

def Board.children (b : Board) (p : Position) : List Position :=
  b.moves.filterMap fun m => if b.isLegal p m then some (b.forget (b.play p m)) else none

theorem Board.mem_children {p q : Position} :
    q ∈ b.children p ↔ ∃ m ∈ b.moves, b.Legal p m ∧ b.forget (b.play p m) = q := by
  simp [children, isLegal_iff]

def Board.finishes (b : Board) (p : Position) : Bool :=
  b.moves.any fun m => b.isLegal p m &&
    let q := b.play p m
    b.scoring.endValue (b.ending q.ended) = 0 && !b.moves.any (b.isLegal q)

def readMove (b : Board) (numbered : Array Move) (p : Position) : Parser Position := do
  match numbered[← number]?.filter (b.isLegal p) with
  | some m => pure (b.forget (b.play p m))
  | none => reject "the move is illegal"

def readSame (witnesses : Witnesses b false) (p : Position) : Parser Position := do
  let kind ← byte
  if kind = 0 then pure (b.reduced p) else do
    let σ ← witnesses.read kind
    pure (σ.position (b.reduced p))

def readPairing (witnesses : Witnesses b true) (t : Statement Position) :
    Parser (List (Statement Position)) := do
  let σ ← byte >>= witnesses.read
  if (t.goal = 0 ∧ t.won = false) ∧ σ.IsPairing ∧ σ.Pairs t.position then pure []
  else reject "the permutation is no pairing that proves this"

def rules (b : Board) (layout : Option SetGame.Layout) : Rules Position where
  scoring := b.scoring
  read := readPosition b
  hash p := mixHash (mixHash (hash p.free) (hash p.spare + 3 * hash p.mine + p.turn.toUInt64))
    (mixHash (hash p.myPrevious) (hash p.theirPrevious + 3 * hash p.theirs))
  moves := b.children
  ending p := b.ending p.ended
  play := readMove b b.moves.toArray
  finish := b.finishes
  same := readSame (.of b layout false)
  parts p := (b.parts p, 0)
  bounds := b.bounds
  lemma := readPairing (.of b layout true)

theorem rules_sound (b : Board) (layout : Option SetGame.Layout) :
    (rules b layout).Sound b.game id where
  ends := inferInstance
  ending _ _ := rfl
  legal p _ listed := by
    obtain ⟨m, mem, legal, rfl⟩ := Board.mem_children.1 listed
    exact ⟨_, ⟨m, mem, legal, rfl⟩, Board.value_forget.symm⟩
  complete := by
    rintro p _ ⟨m, mem, legal, rfl⟩
    exact ⟨_, Board.mem_children.2 ⟨m, mem, legal, rfl⟩, Board.value_forget.symm⟩
  play p := by
    refine .skip fun index => ?_
    split
    next m e =>
      have ⟨listed, legal⟩ := Option.filter_eq_some_iff.1 e
      exact .pure ⟨_, ⟨m, by simpa using Array.mem_of_getElem? listed, Board.isLegal_iff.1 legal,
        rfl⟩, Board.value_forget.symm⟩
    next => exact .reject
  finish _ p found := by
    obtain ⟨m, mem, found⟩ := List.any_eq_true.1 found
    simp only [Bool.and_eq_true, decide_eq_true_eq, Bool.not_eq_true', List.any_eq_false,
      Board.isLegal_iff] at found
    exact ⟨_, ⟨m, mem, found.1, rfl⟩,
      (Game.value_over (G := b.game) fun _ ⟨n, mem, legal, _⟩ => found.2.2 n mem legal).trans
        found.2.1⟩
  same _ := .skip fun _ => .ite (fun _ => .pure Board.value_reduced) fun _ =>
    .skip fun σ => .pure (σ.value.trans Board.value_reduced)
  parts _ p := by
    refine (Board.grundy_parts p).trans ((Nat.xor_zero _).trans ?_).symm
    change xorAll _ (b.parts p) = _
    induction b.parts p <;> simp_all [xorAll]
  bounds := Board.bounds_sound
  lemma t _ := by
    refine .skip fun σ => .ite (fun ⟨⟨goal, loss⟩, pairing, pairs⟩ => .pure fun _ => ?_)
      fun _ => .reject
    have lost := (Game.lost_iff_value (G := b.game) fun p _ => b.admits p.ended).1
      (pairs.lost pairing)
    have plain : b.scoring ≠ .race := by simp [Board.race_iff, pairing.1]
    change b.scoring.Reaches (b.game.value b.scoring t.position) t.goal ↔ _
    rw [lost, goal, loss]
    revert plain; cases b.scoring <;> simp [Scoring.Reaches, Scoring.lossValue]

end Sets
