import Checker.Rules
import Games.Circle.Relabelling
import Games.Circle.Ring
import Games.Circle.Trimming

/-! # The hooks of circle, as `docs/lemmas/circle.md` gives them -/

open Parser

namespace Circle

inductive Position where
  | unwritten (size : Nat)
  | written (s : Structure)
  deriving DecidableEq

/-- Takes the next byte only if it passes. -/
@[inline] def byteIf (passes : Nat → Bool) : Parser (Option Nat) := fun data i =>
  if i < data.size && passes (data.get! i).toNat then .ok (some (data.get! i).toNat) (i + 1) else .ok none i

def readJoint (present : Bool) : Parser Nat :=
  if present then do
    let joint ← byte
    if 0 < joint ∧ joint < 63 then pure joint else reject "a joint is out of range"
  else pure 0

def readSegments : Parser (List Segment) := do
  let segment : Parser Segment := do
    let code ← byte
    return ⟨code % 64, ← readJoint (code / 64 % 2 == 1), ← readJoint (code / 128 == 1)⟩
  let list := (← many segment (← byte)).toList
  if list.foldl (· + ·.length + 1) 0 ≤ 42 then pure list
  else reject "the segments do not fit the largest ring"

def read : Parser Position := do
  match ← byteIf (128 ≤ ·) with
  | some code =>
    if 128 < code ∧ code ≤ 128 + 41 then pure (.unwritten (code - 128))
    else reject "the size of the ring is out of range"
  | none =>
    let s : Structure := ⟨← readSegments, ← readSegments⟩
    if s.reduced = s then pure (.written s) else reject "the structure of a ring is not reduced"

def hashSegments (hash : UInt64) (list : List Segment) : UInt64 :=
  list.foldl (fun h s =>
    (h ^^^ h >>> 29 ^^^ (4096 * s.length + 64 * s.first + s.last).toUInt64) * 0x9e3779b97f4a7c15) hash

def moves : Position → List Position
  | .unwritten size => (List.range size).map fun x => .written (.opening size (x + 1))
  | .written s => s.choices.map fun m => .written (s.after m)

/-- The move of this index, for which the others are not played. -/
def move? (index : Nat) : Position → Option Position
  | .unwritten size => (moves (.unwritten size))[index]?
  | .written s => s.choices[index]?.map fun m => .written (s.after m)

def same : Position → Parser Position
  | .unwritten size => pure (.unwritten size)
  | .written s => do
    let trim ← byteIf fun code => code == 255 && !s.arcs.isEmpty
    return .written (← (if trim.isSome then s.trimmed else s).relabelled)

/-- An unwritten ring is played by the literal rules, and a structure by its clashes. -/
def either (misere : Bool) : Game (Ring ⊕ List (Place × Place)) where
  move
    | .inl p, .inl q => (game misere).move p q
    | .inr p, .inr q => (clashGame Adjacent Adjacent misere).move p q
    | _, _ => False
  ending _ := noMove misere

variable {misere : Bool}

instance : (either misere).Ends := by
  have ⟨f, hf⟩ := Game.Ends.rank (G := game misere)
  have ⟨g, hg⟩ := Game.Ends.rank (G := clashGame Adjacent Adjacent misere)
  exact ⟨Sum.elim f g, fun | .inl _, .inl _, h => hf _ _ h | .inr _, .inr _, h => hg _ _ h⟩

def Position.view : Position → Ring ⊕ List (Place × Place)
  | .unwritten size => .inl (List.replicate size 0)
  | .written s => .inr s.allMoves

theorem value_inl (ring : Ring) :
    (either misere).value (.impartial misere) (.inl ring) = (game misere).value (.impartial misere) ring :=
  .symm <| Game.value_map Sum.inl (fun _ _ => rfl) (by rintro _ (_ | _) <;> simp [either]) ring

theorem value_inr (p : List (Place × Place)) :
    (either misere).value (.impartial misere) (.inr p) = worth Adjacent Adjacent misere p :=
  .symm <| Game.value_map Sum.inr (fun _ _ => rfl) (by rintro _ (_ | _) <;> simp [either]) p

theorem value_written (s : Structure) :
    (either misere).value (.impartial misere) (Position.written s).view = s.value misere := value_inr _

def pairing : (p : Position) → Parser (PLift ((either false).value (.impartial false) p.view = 0))
  | .unwritten size => do
    let ⟨even⟩ ← require (size % 2 = 0) "the ring is odd"
    return ⟨(value_inl _).trans (value_even even)⟩
  | .written s => do
    let ⟨lost⟩ ← s.trimmed.pairing
    return ⟨by rw [value_written, ← lost, Structure.value_trimmed]⟩

def rules (misere : Bool) : Rules Position where
  scoring := .impartial misere
  read
  hash
    | .unwritten size => size.toUInt64
    | .written s => hashSegments (hashSegments 1 s.arcs + 1) s.intervals
  moves
  ending _ := noMove misere
  play p := do
    match move? (← number) p with
    | some q => pure q
    | none => reject "the move is illegal"
  finish
    | .unwritten size => !misere && size == 1
    | .written s => !misere && s.hasFinish
  same
  lemma t :=
    if misere = false ∧ t.goal = 0 ∧ t.won = false then do let _ ← pairing t.position; return []
    else reject "a pairing proves only a loss in normal play"

theorem rules_lists (misere : Bool) : (rules misere).Lists (either misere) Position.view where
  ends := inferInstance
  ending _ _ := rfl
  legal p _ listed := by
    cases p with
    | unwritten size =>
      obtain ⟨x, lt, rfl⟩ := List.mem_map.1 listed
      rw [List.mem_range] at lt
      exact ⟨.inl _, ⟨0, x + 1, by unfold Allows; grind, rfl⟩, (value_inl _).trans
        ((value_written _).trans (Structure.value_opening (by omega) (by omega))).symm⟩
    | written s =>
      obtain ⟨m, mem, rfl⟩ := List.mem_map.1 listed
      have fits := Structure.fits_of_choice mem
      exact ⟨.inr _, ⟨m, Structure.mem_allMoves.2 fits, rfl⟩,
        (value_inr _).trans ((value_written _).trans (Structure.value_after fits)).symm⟩
  complete
    | .unwritten size, .inl _, move => by
      obtain ⟨cell, x, ⟨empty, low, high, -⟩, rfl⟩ := move
      obtain ⟨x, rfl⟩ := Nat.exists_eq_add_of_le' low
      exact ⟨_, List.mem_map.2 ⟨x, by grind, rfl⟩, (value_inl _).trans
        ((value_written _).trans (Structure.value_opening (by grind) (by omega))).symm⟩
    | .written s, .inr _, move => by
      obtain ⟨m, mem, rfl⟩ := move
      have fits := Structure.mem_allMoves.1 mem
      have ⟨v, listed, equal⟩ := Structure.exists_choice (misere := misere) fits
      exact ⟨_, List.mem_map_of_mem listed, (value_inr _).trans
        ((Structure.value_after fits).symm.trans (equal.trans (value_written _).symm))⟩

theorem rules_sound (misere : Bool) : (rules misere).Sound (either misere) Position.view where
  toLists := rules_lists misere
  play p := .skip fun index => by
    split
    next q e =>
      refine .pure ((rules_lists misere).legal p q (List.mem_of_getElem? (i := index) ?_))
      cases p
      · exact e
      · exact List.getElem?_map.trans e
    next => exact .reject
  finish _ p found := by
    cases p <;> simp only [rules, Bool.and_eq_true, Bool.not_eq_true', beq_iff_eq] at found
    · obtain ⟨rfl, rfl⟩ := found
      exact (rules_lists false).finish_by_search _ (by decide)
    · obtain ⟨rfl, found⟩ := found
      have ⟨m, mem, all⟩ := List.any_eq_true.1 found
      exact ⟨.inr _, ⟨m, mem, rfl⟩, (value_inr _).trans (worth_over fun v h =>
        (mem_left.1 h).2 (of_decide_eq_true (List.all_eq_true.1 all v (mem_left.1 h).1)))⟩
  same
    | .unwritten _ => .pure rfl
    | .written s => .skip fun trim => .bind (Structure.relabelled_sound (misere := misere)) fun t equal =>
      .pure <| (value_written t).trans <| .trans (by rw [equal]; split <;> simp only [Structure.value_trimmed])
        (value_written s).symm
  parts _ _ := by simp [rules, xorAll]
  bounds race := by cases misere <;> cases race
  lemma t _ := .ite
    (by rintro ⟨rfl, goal, verdict⟩
        exact .skip fun lost => .pure fun _ => by
          rw [Statement.Holds, goal, verdict]; exact iff_of_false (not_not_intro lost.down) nofun)
    fun _ => .reject

end Circle
