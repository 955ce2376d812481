import Games.Sets.Board

/-! # The game on sets of bits is the literal game -/

namespace Sets
open Cells

def Move.of (m : SetGame.Move) : Move :=
  ⟨ofList m.take, ofList m.block, m.turn, m.player, m.after.map ofList⟩

/-- Every move takes a cell, so that play ends. -/
abbrev Takes (literal : SetGame.Board) : Prop := ∀ m ∈ literal.moves, m.take ≠ []

def Board.of (literal : SetGame.Board) (takes : Takes literal) (cellCount : Nat) (misere : Bool) :
    Board :=
  let moves := literal.moves.map Move.of
  let keepFree := literal.keepFree.map ofList
  let ownToWin := literal.ownToWin.map ofList
  let ownToLose := literal.ownToLose.map ofList
  { cellCount, moves, keepFree, ownToWin, ownToLose
    noMove := if literal.noMoveDraws then .draw else _root_.noMove misere
    takes := List.forall_mem_map.2 fun m mem =>
      (List.exists_mem_of_ne_nil _ (takes m mem)).imp fun _ => mem_ofList.2
    kept := gather keepFree (fun _ => true) id
    owned := gather (ownToWin ++ ownToLose) (fun _ => true) id
    awaited := gather moves (fun _ => true) (·.after.getD ∅)
    lastTurn := (moves.filterMap (·.turn)).max?.getD 0
    hasTurn := moves.any (·.turn.isSome)
    hasPlayer := moves.any (·.player.isSome)
    hasAfter := moves.any (·.after.isSome)
    in_kept := fun s mem _ h => mem_gather.2 ⟨s, mem, rfl, h⟩
    in_owned := fun s mem _ h => mem_gather.2 ⟨s, mem, rfl, h⟩
    turns := fun m mem _ e => ⟨List.any_eq_true.2 ⟨m, mem, by simp [e]⟩,
      List.le_max?_getD_of_mem (List.mem_filterMap.2 ⟨m, mem, e⟩)⟩
    players := fun m mem _ e => List.any_eq_true.2 ⟨m, mem, by simp [e]⟩
    afters := fun m mem _ e => ⟨List.any_eq_true.2 ⟨m, mem, by simp [e]⟩,
      fun _ h => mem_gather.2 ⟨m, mem, rfl, by simpa [e] using h⟩⟩ }

def Board.position (b : Board) (p : SetGame.Position) : Position :=
  ⟨ofList p.free, ∅, ofList p.mine, ofList p.theirs, ofList p.myPrevious, ofList p.theirPrevious,
    p.turn, b.verdict (ofList p.theirs)⟩

variable {literal : SetGame.Board} {takes : Takes literal} {cellCount : Nat} {misere : Bool}
  {p : SetGame.Position} {m : SetGame.Move}

theorem literal_ends (takes : Takes literal) : (SetGame.game literal misere).Ends :=
  ⟨fun p => p.free.length, by
    rintro p _ ⟨m, mem, legal, rfl⟩
    obtain ⟨c, taken⟩ := List.exists_mem_of_ne_nil _ (takes m mem)
    exact List.length_filter_lt_length_iff_exists.2 ⟨c, legal.2.1 taken, by simp [taken]⟩⟩

theorem ofList_subset {x y : List Nat} : ofList x ⊆ ofList y ↔ x ⊆ y := by
  simp only [subset_def, mem_ofList]; rfl

theorem includesAny_ofList {owned : List Nat} {sets : List (List Nat)} :
    (ofList owned).includesAny (sets.map ofList) ↔ ∃ set ∈ sets, set ⊆ owned := by
  induction sets <;> simp [includesAny, ofList_subset, *]

theorem literal_ended : literal.ended p =
    ((Board.of literal takes cellCount misere).position p).ended.map
      fun won => if won then .win else .loss := by
  simp only [SetGame.Board.ended, Board.position, Board.verdict, Board.of, includesAny_ofList]
  split
  · rfl
  · split <;> rfl

theorem literal_ending : (SetGame.game literal misere).ending p =
    let b := Board.of literal takes cellCount misere; b.ending (b.position p).ended := by
  extract_lets b
  change (literal.ended p).getD b.noMove = _
  rw [show literal.ended p = (b.position p).ended.map _ from literal_ended]
  by_cases grundy : b.scoring = .grundy
  · simp [Board.position, Board.verdict, Board.of_grundy grundy, includesAny, Board.ending]
  · cases (b.position p).ended <;> simp [Board.ending, grundy]

theorem literal_legal : literal.Legal p m ↔
    let b := Board.of literal takes cellCount misere; b.Legal (b.position p) (.of m) := by
  simp only [SetGame.Board.Legal, ← Board.isLegal_iff, Board.isLegal, Bool.and_eq_true,
    Board.keeps_iff, Option.isNone_iff_eq_none, Option.map_eq_none_iff,
    literal_ended (takes := takes) (cellCount := cellCount) (misere := misere)]
  generalize ((Board.of literal takes cellCount misere).position p).ended = ended
  simp [Board.position, Board.of, Move.of, ofList_subset, Meets, SetGame.Position.play,
    Option.all_eq_true, and_assoc, and_left_comm (a := m.take ⊆ p.free)]

theorem position_play (b : Board) : b.position (p.play m) = b.play (b.position p) (.of m) := by
  have owned : ofList (p.mine ++ m.take) = ofList p.mine ∪ ofList m.take := by ext; simp
  simp [Board.position, Board.play, SetGame.Position.play, Move.of, owned, Cells.ext_iff]

theorem literal_value (s : Scoring) : (SetGame.game literal misere).value s p =
    let b := Board.of literal takes cellCount misere; b.game.value s (b.position p) := by
  have := literal_ends (misere := misere) takes
  refine Game.value_map _ (fun _ _ => literal_ending) (fun p q => ⟨?_, ?_⟩) p
  · rintro ⟨_, image, legal, rfl⟩
    obtain ⟨m, mem, rfl⟩ := List.mem_map.1 image
    exact ⟨_, ⟨m, mem, literal_legal.2 legal, rfl⟩, position_play _⟩
  · rintro ⟨_, ⟨m, mem, legal, rfl⟩, rfl⟩
    exact ⟨_, List.mem_map_of_mem mem, literal_legal.1 legal, position_play _⟩

end Sets
